"""Where players find the pages, and where the pages listen."""

import re
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from mailroom.network import is_loopback
from rally.config import environment

# `--share` is passed on in this variable, because child processes read their settings afresh.
SHARE = "RALLY_SHARE"


class Pages(NamedTuple):
    public_url: str  # empty if none was given
    host: str
    port: int
    shared: Literal["", "network", "proxy"] = ""

    @property
    def proxies(self) -> int:
        """How many are assumed until `rally.middleware.proxies` has counted them.

        An https address means a proxy, since the site has no TLS of its own. But a shared one may
        be a tunnel that only passes bytes on, and so lets a visitor write X-Forwarded-For.
        """
        return int(self.public_url.startswith("https:") and not self.shared)

    @property
    def may_be_proxied(self) -> bool:
        return bool(self.public_url) and self.shared != "network"


def pages(host: str, port: int) -> Pages:
    """Given RALLY_HOST and RALLY_PORT, or their defaults. One that was set always stands."""
    if not environment.text(SHARE):
        return Pages(environment.base_url("RALLY_BASE_URL"), host, port)
    shared = _shared_url()
    url = urlsplit(shared)
    port_was_set = bool(environment.text("RALLY_PORT"))
    if url.scheme == "https" or (port_was_set and port != (url.port or 80)):
        return Pages(_as_origin(shared), host, port, "proxy")
    if not environment.text("RALLY_HOST"):
        name = url.hostname or ""
        # Every interface, since a name or a router's address does not say which is meant.
        host = name if is_loopback(name) else "::" if ":" in name else "0.0.0.0"
    public_url = _as_origin(shared if url.port else f"{shared}:{port}")
    return Pages(public_url, host, url.port or port, "network")


def _shared_url() -> str:
    try:
        url = environment.base_url(SHARE)
    except ImproperlyConfigured:
        url = ""
    name = urlsplit(url).hostname or ""
    if name in environment.EVERY_INTERFACE or not re.fullmatch(r"[a-z\d.:-]+", name):
        raise ImproperlyConfigured(
            "--share needs the address that friends will open, with no path: this machine's on "
            "your network, such as http://192.168.1.20:8000, or a tunnel's, such as "
            "https://rally.example.org."
        )
    return url.removesuffix(":")


def _as_origin(url: str) -> str:
    """Browsers leave the usual port out of an Origin header, which must match exactly."""
    return url.removesuffix(":443" if url.startswith("https:") else ":80")
