"""Limits on a request's body. Django's own leave out files, and it reads no chunked body."""

from collections.abc import Callable
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin

from mailroom.inbound.request_body import BLOCK, blocks, is_chunked


class BufferChunkedBody:
    """A tunnel may pass a form on in chunks, and Django reads a body with no length as empty.

    This passes on a copy of the request that has a length, so it comes before other middleware.
    """

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not is_chunked(request) or not _django_reads_body(request):
            return self._respond(request)
        with SpooledTemporaryFile(max_size=BLOCK) as body:
            for block in blocks(request):
                body.write(block)
                if body.tell() > _most_bytes():
                    break  # `BodySize` refuses it.
            environ = request.META | {"wsgi.input": body, "CONTENT_LENGTH": str(body.tell())}
            body.seek(0)
            with closing(WSGIRequest(environ)) as buffered:
                return self._respond(buffered)


class BodySize(MiddlewareMixin):
    """Comes before the CSRF check, which would write anyone's upload to disk, however large."""

    def process_view(self, request: HttpRequest, view: Any, *rest: Any) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or ""
        if _reads_own_body(view) or not length.isdecimal() or int(length) <= _most_bytes():
            return None
        # Packs and the API have limits of their own, but a chunked body has been cut short.
        if getattr(view, "csrf_exempt", False) and "Transfer-Encoding" not in request.headers:
            return None
        return render(request, "413.html", {"megabytes": settings.RALLY_BODY_MEGABYTES}, status=413)


def _most_bytes() -> int:
    return settings.RALLY_BODY_MEGABYTES * 1_000_000


def _reads_own_body(view: object) -> bool:
    return getattr(view, "reads_own_body", False)


def _django_reads_body(request: HttpRequest) -> bool:
    try:
        return not _reads_own_body(resolve(request.path_info).func)
    except Resolver404:
        return False
