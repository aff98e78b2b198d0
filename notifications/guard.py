"""The one way out to an address that a user gave: a webhook, a chat app or a push service.

Such an address is untrusted, so only public HTTPS hosts are reached, unless RALLY_WEBHOOK_HOSTS
names the host. It is also a secret, so no error here repeats it. That is why this uses
`http.client`, which logs nothing, follows no redirect and takes no proxy from the environment.
"""

import http.client
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from enum import StrEnum
from functools import cache
from typing import Any
from urllib.parse import quote, urlsplit

import certifi
import idna
from django.conf import settings

from mailroom.network import is_this_machine

SECONDS = 10.0  # For a whole request, from looking up the host to the answer's last byte.
CHECK_SECONDS = 3.0  # Somebody is waiting for a form's answer.
CONNECT_SECONDS = 4.0  # For each of a host's addresses, so that a dead one leaves time for another.
LONGEST_URL = 2000
LONGEST_ANSWER = 16_384
LONGEST_WAIT = 24 * 3600.0

_GLOBAL_IPV6 = ipaddress.IPv6Network("2000::/3")
_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")
# Some releases of Python call these public. The last is the platform's own address on Azure.
_NOT_PUBLIC = [
    ipaddress.ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "168.63.129.16/32")
]


class Cause(StrEnum):
    MALFORMED = "malformed"
    HAS_LOGIN = "has_login"
    NOT_HTTPS = "not_https"
    PRIVATE = "private"
    REDIRECT = "redirect"
    NOT_FOUND = "not_found"
    NO_CONNECTION = "no_connection"
    BAD_CERTIFICATE = "bad_certificate"
    TIMED_OUT = "timed_out"


SENTENCES = {
    Cause.MALFORMED: "That is not a web address. Copy the whole of it, starting with https://.",
    Cause.HAS_LOGIN: (
        "That address has a name or password before its host. Use one that has its secret "
        "after the host."
    ),
    Cause.NOT_HTTPS: (
        "That address is not encrypted. Use one that starts with https://, or ask whoever runs "
        "this site to add its host to RALLY_WEBHOOK_HOSTS."
    ),
    Cause.PRIVATE: (
        "That address leads to a private network. Use a public one, or ask whoever runs this "
        "site to add its host to RALLY_WEBHOOK_HOSTS."
    ),
    Cause.REDIRECT: (
        "That address redirects to another, and redirects are not followed. Use the address "
        "that it leads to."
    ),
    Cause.NOT_FOUND: "That address's host could not be found. Check its spelling.",
    Cause.NO_CONNECTION: "That address's server could not be reached. Check that it is running.",
    Cause.BAD_CERTIFICATE: (
        "That address's server has a certificate that could not be verified. Ask whoever runs "
        "it to renew it."
    ),
    Cause.TIMED_OUT: "That address's server took too long to answer. Check that it is running.",
}


class Failure(Exception):
    """Its text is fit to show and to log."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(SENTENCES[cause])
        self.cause = cause


class Refused(Failure):
    """The address is not allowed, so trying again is no use."""


class Unreachable(Failure):
    """No answer came. One may come later."""


@dataclass(frozen=True)
class Answer:
    status: int
    retry_after: float | None  # Seconds.
    body: bytes = field(repr=False)  # Cut short. It may quote the address, so never show or log it.


@dataclass(frozen=True, repr=False)
class _Target:
    host: str
    port: int
    path: str
    tls: bool
    exempt: bool


def check(url: str) -> None:
    """Raise `Refused` for an address that `post` would refuse now. Call it outside a transaction.

    A host that cannot be looked up passes, since `post` checks again at every connection.
    """
    with suppress(Unreachable):
        _addresses(_target(url), time.monotonic() + CHECK_SECONDS)


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Answer:
    """Raises `Refused` or `Unreachable`. Any status but a redirect is an answer."""
    target, deadline = _target(url), time.monotonic() + SECONDS
    addresses = _addresses(target, deadline)
    try:
        with _connect(addresses, deadline) as sock, _cut_off(sock, deadline):
            answer = _exchange(sock, target, body, headers)
    except ssl.SSLCertVerificationError:
        cause = Cause.BAD_CERTIFICATE
    except (OSError, http.client.HTTPException, ValueError) as error:
        is_late = isinstance(error, TimeoutError) or time.monotonic() >= deadline
        cause = Cause.TIMED_OUT if is_late else Cause.NO_CONNECTION
    else:
        if 300 <= answer.status < 400:
            raise Refused(Cause.REDIRECT)
        return answer
    # Raised out here so that it carries no earlier error, whose text may quote the address.
    raise Unreachable(cause)


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip in _NAT64:  # How a machine with only IPv6 reaches an IPv4 host.
            return is_public(str(ipaddress.IPv4Address(ip.packed[-4:])))
        if ip not in _GLOBAL_IPV6:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in _NOT_PUBLIC)


def _target(url: str) -> _Target:
    target = None
    with suppress(ValueError):
        target = _parse(url)
    if target is None:
        raise Refused(Cause.MALFORMED)
    if not target.exempt and is_this_machine(target.host):
        raise Refused(Cause.PRIVATE)
    if not target.exempt and not target.tls:
        raise Refused(Cause.NOT_HTTPS)
    return target


def _parse(url: str) -> _Target | None:
    if len(url) > LONGEST_URL or not url.isprintable() or " " in url or "\\" in url:
        return None
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        return None
    if parts.username is not None:
        raise Refused(Cause.HAS_LOGIN)
    host = parts.hostname.removesuffix(".")
    if not host.isascii():
        host = idna.encode(host, uts46=True).decode()
    host.encode("idna")  # Raises for an empty or overlong label, as the lookup would.
    tls = parts.scheme == "https"
    port = parts.port or (443 if tls else 80)
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    exempt = not {(host, None), (host, port)}.isdisjoint(settings.RALLY_WEBHOOK_HOSTS)
    return _Target(host, port, quote(path, safe="%/?:@!$&'()*+,;=[]"), tls, exempt)


def _addresses(target: _Target, deadline: float) -> list[Any]:
    """Looked up once and then connected to by number, so the name cannot change in between."""
    found: Future[list[Any]] = Future()

    def look_up() -> None:
        try:
            found.set_result(socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM))
        except (OSError, ValueError):
            found.set_result([])

    # A lookup takes no time limit, so a slow one is left behind to end by itself.
    threading.Thread(target=look_up, name="lookup", daemon=True).start()
    addresses = []
    with suppress(TimeoutError):
        addresses = found.result(_left(deadline))
    if not addresses:
        raise Unreachable(Cause.NOT_FOUND if found.done() else Cause.TIMED_OUT)
    if not target.exempt and not all(is_public(address[0]) for *_, address in addresses):
        raise Refused(Cause.PRIVATE)
    return addresses


def _connect(addresses: list[Any], deadline: float) -> socket.socket:
    *others, last = addresses
    for address in others:
        with suppress(OSError):
            return _open(address, min(CONNECT_SECONDS, _left(deadline)))
    return _open(last, _left(deadline))


def _open(found: Any, seconds: float) -> socket.socket:
    family, kind, protocol, _, address = found
    sock = socket.socket(family, kind, protocol)
    try:
        sock.settimeout(seconds)
        sock.connect(address)
    except BaseException:
        sock.close()
        raise
    sock.settimeout(SECONDS)
    return sock


@contextmanager
def _cut_off(sock: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's own timeout is for each read, which a server could stretch a byte at a time."""

    def cut() -> None:
        with suppress(OSError):
            twin.shutdown(socket.SHUT_RDWR)

    with sock.dup() as twin:  # TLS takes the first one over.
        timer = threading.Timer(_left(deadline), cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _exchange(
    sock: socket.socket, target: _Target, body: bytes, headers: Mapping[str, str]
) -> Answer:
    with closing(http.client.HTTPConnection(target.host, target.port)) as connection:
        connection.auto_open = 0  # It must never make a connection of its own.
        connection.sock = sock
        if target.tls:
            connection.default_port = http.client.HTTPS_PORT
            connection.sock = tls_context().wrap_socket(sock, server_hostname=target.host)
        ours = {"User-Agent": "RallyPost", "Connection": "close"}
        connection.request("POST", target.path, body, {**headers, **ours})
        with connection.getresponse() as response:
            start = b""
            # The status says whether the message arrived, so a broken body must not repeat it.
            with suppress(OSError, http.client.HTTPException):
                start = _read_start(response)
            return Answer(response.status, _seconds(response.getheader("Retry-After", "")), start)


def _read_start(response: http.client.HTTPResponse) -> bytes:
    # Into a buffer, because `read(n)` reads without end from a chunk whose size is negative.
    buffer = bytearray(LONGEST_ANSWER)
    return bytes(buffer[: max(0, response.readinto(buffer))])


@cache
def tls_context() -> ssl.SSLContext:
    """The system's authorities, which may include a club's own, and certifi's as well."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _seconds(retry_after: str) -> float | None:
    """The header is a number of seconds, or a date."""
    try:
        seconds = float(retry_after)
    except ValueError:
        try:
            seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
        except (ValueError, OverflowError):
            return None
    return min(seconds, LONGEST_WAIT) if seconds >= 0 else None


def _left(deadline: float) -> float:
    return max(0.001, deadline - time.monotonic())
