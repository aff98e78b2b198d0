"""Run a form's view the first time that it is sent, and give any repeat the same response."""

import logging
import time
from collections.abc import Callable

from django.contrib import messages
from django.contrib.messages.storage.fallback import FallbackStorage
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone

from operations.resubmission import fingerprint, seen_cookie
from operations.resubmission.store import Slot

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 30.0
_POLL_SECONDS = 0.05


class CountOnce:
    """Comes before the session, CSRF and message middleware, so that it repeats their cookies.

    After a double tap a browser keeps only the second answer, which may have to sign it in.
    """

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        secret = fingerprint.compute(request)
        response = self._once(request, Slot(secret)) if secret else self._respond(request)
        seen_cookie.note_page(request, response)
        return response

    def _once(self, request: HttpRequest, slot: Slot) -> HttpResponse:
        gives_up = time.monotonic() + PATIENCE_SECONDS
        while not slot.claim(timezone.now(), seen_up_to=seen_cookie.seen_up_to(request)):
            if answer := slot.answer():
                # Anyone else meets the CSRF check and the view, as if nothing had been kept.
                return answer.response() if answer.is_for(request) else self._respond(request)
            if time.monotonic() >= gives_up:
                return HttpResponse(render_to_string("still_working.html"), status=409)
            time.sleep(_POLL_SECONDS)
        response = self._respond(request)
        try:
            if response.streaming or _was_refused(request, response):
                slot.release()
            else:
                seen_cookie.note_answer(request, response, slot.claimed_at)
                slot.keep(request, response)
        except DatabaseError:
            # The form has had its effect, so its sender must not be told that it failed.
            logger.exception("The answer to a form at %s was not kept", request.path)
        return response


class LevelRecordingStorage(FallbackStorage):
    """Notes what a request added. Iterating would consume its messages, and add earlier ones."""

    levels_added: frozenset[int] = frozenset()

    def add(self, level: int, message: str, extra_tags: str | None = "") -> None:
        self.levels_added |= {level}
        super().add(level, message, extra_tags)


def _was_refused(request: HttpRequest, response: HttpResponse) -> bool:
    """Then nothing was done, and sending the form again must try again."""
    levels = getattr(messages.get_messages(request), "levels_added", None)
    return response.status_code >= 400 or levels == {messages.ERROR}
