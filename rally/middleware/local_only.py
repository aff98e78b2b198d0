"""Keeps Django's debug pages from anyone but a browser on this machine."""

import re
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.http.request import split_domain_port

from mailroom.network import is_loopback

# Headers that proxies and tunnels add, as WSGI names them.
_PROXY_HEADER = re.compile(r"HTTP_(VIA|.*FORWARDED.*|.*_IP|X_ORIGINAL_.*|(CF|TAILSCALE)_.*)")


class LocalOnly:
    """Comes first, since an error in any other middleware would show a debug page."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.DEBUG:
            raise MiddlewareNotUsed
        self._respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if _is_direct(request):
            return self._respond(request)
        return HttpResponseForbidden(
            "This site is in development mode, and answers only a browser on its own machine, "
            "with no proxy or tunnel between. Open the address that it printed, or restart it "
            "without --dev.\n",
            content_type="text/plain",
        )


def _is_direct(request: HttpRequest) -> bool:
    # Not `get_host`, which raises for a bad name, and so shows a debug page.
    host, port = split_domain_port(request.META.get("HTTP_HOST", ""))
    return (
        is_loopback(request.META.get("REMOTE_ADDR", ""))
        and is_loopback(host.strip("[]"))
        # A forwarded port arrives with the number that the visitor asked for.
        and (port or "80") == str(settings.RALLY_PORT)
        # By default nginx replaces the Host and adds no header, but it speaks HTTP/1.0.
        and request.META.get("SERVER_PROTOCOL") == "HTTP/1.1"
        and not any(map(_PROXY_HEADER.fullmatch, request.META))
    )
