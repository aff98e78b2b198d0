"""A cap on what a form can send. Django's own leaves out files."""

import weakref
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mailroom.inbound.request_body import BLOCK, blocks, is_chunked

# Well over any one form's limit, so that a file a little too large gets that form's advice.
MEGABYTES = 10


class BodySize:
    """Comes before the CSRF check, which would write anyone's upload to disk, however large."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._respond(request)

    def process_view(self, request: HttpRequest, view: Any, *rest: Any) -> HttpResponse | None:
        if getattr(view, "reads_own_body", False):
            return None
        if is_chunked(request) and not measure(request):
            return _too_large(request)
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= MEGABYTES * 1_000_000:
            return None
        if getattr(view, "csrf_exempt", False):
            return None  # Packs and the API have limits of their own.
        return _too_large(request)


def measure(request: HttpRequest) -> bool:
    """Give a chunked body its length, without which Django reads it as empty. False if too long."""
    body = SpooledTemporaryFile(max_size=BLOCK)  # noqa: SIM115  It lasts as long as the request.
    for block in blocks(request):
        body.write(block)
        if body.tell() > MEGABYTES * 1_000_000:
            body.close()
            return False
    request.META["CONTENT_LENGTH"] = str(body.tell())
    body.seek(0)
    request._stream = body  # type: ignore[assignment]
    weakref.finalize(request, body.close)
    return True


def _too_large(request: HttpRequest) -> HttpResponse:
    return render(request, "413.html", {"megabytes": MEGABYTES}, status=413)
