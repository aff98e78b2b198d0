"""A cap on what a form can send. Django's own leaves out files."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

# Well over any one form's limit, so that a file a little too large gets that form's advice.
MEGABYTES = 10


class BodySize:
    """Comes before the CSRF check, which would write anyone's upload to disk, however large."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._respond(request)

    def process_view(self, request: HttpRequest, view: Any, *rest: Any) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= MEGABYTES * 1_000_000:
            return None
        if getattr(view, "csrf_exempt", False):
            return None  # Packs, the API and the mail webhooks have limits of their own.
        return render(request, "413.html", {"megabytes": MEGABYTES}, status=413)
