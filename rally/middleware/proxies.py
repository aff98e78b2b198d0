"""Counts the proxies in front of the site, where RALLY_PROXIES does not give their number.

A browser writes no X-Forwarded-For. So in a request from staff, who can be trusted not to forge
one, each entry was added by a proxy. With none, the way in passes on whatever a visitor writes.
"""

import time
from collections.abc import Callable
from functools import partial
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from accounts import client_ip
from operations.identity.models import Identity

MOST = 9
_SECONDS_BETWEEN_WRITES = 60


class CountProxies:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.RALLY_COUNT_PROXIES:
            raise MiddlewareNotUsed
        self._respond = respond
        self._written, self._next_write = 0, 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A function, so that only the few requests that are limited by address pay for the query.
        request.count_proxies = partial(_count_for, request.META["REMOTE_ADDR"])  # type: ignore[attr-defined]
        response = self._respond(request)
        if request.user.is_staff and _came_by_the_public_address(request):
            self._record(min(len(client_ip.forwarded_for(request)), MOST))
        return response

    def _record(self, proxies: int) -> None:
        if proxies != self._written or time.monotonic() >= self._next_write:
            Identity.objects.update(proxies=proxies, proxied_url=settings.RALLY_BASE_URL)
            self._written, self._next_write = proxies, time.monotonic() + _SECONDS_BETWEEN_WRITES


def count() -> int:
    counted = Identity.objects.filter(proxied_url=settings.RALLY_BASE_URL)
    return int(next(iter(counted.values_list("proxies", flat=True)), settings.RALLY_PROXIES))


def _count_for(caller: str) -> int:
    """A caller with a public address may have gone round the proxy."""
    address = ip_address(caller)
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return 0 if (mapped or address).is_global else count()


def _came_by_the_public_address(request: HttpRequest) -> bool:
    """Some proxies replace the Host header, but they add an entry or leave the Referer alone."""
    base = settings.RALLY_BASE_URL
    return (
        bool(client_ip.forwarded_for(request))
        or request.get_host() == urlsplit(base).netloc
        or request.headers.get("Referer", "").startswith(f"{base}/")
    )
