"""The visitor's IP address, which rate limits count by when nobody is signed in."""

import re
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest

# Some proxies add the visitor's port.
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def network(request: HttpRequest) -> str:
    """The visitor's IP address, or with IPv6 its /64, since one home has all of those."""
    address = _address(request)
    if not isinstance(address, IPv6Address):
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def forwarded_for(request: HttpRequest) -> list[str]:
    """Each proxy appends its caller's address. The visitor could have forged any earlier entry."""
    entries = request.headers.get("X-Forwarded-For", "").split(",")
    return [entry.strip() for entry in entries if entry.strip()]


def _address(request: HttpRequest) -> IPv4Address | IPv6Address:
    caller, entries = ip_address(request.META["REMOTE_ADDR"]), forwarded_for(request)
    # `rally.middleware.proxies` sets this when RALLY_PROXIES is not set.
    counter = getattr(request, "count_proxies", None)
    proxies = counter() if counter and entries else settings.RALLY_PROXIES
    if not 0 < proxies <= len(entries):
        return caller
    entry = entries[-proxies]
    ported = _WITH_PORT.fullmatch(entry)
    try:
        return ip_address(ported[1] or ported[2] if ported else entry)
    except ValueError:
        return caller
