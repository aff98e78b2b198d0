"""Reading the subscription that a browser sends. All of it is untrusted."""

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec

from accounts.models import Player
from notifications import guard
from notifications.destinations import DestinationError, count_lookup

_UNREADABLE = "This browser sent a subscription that we cannot read. Try another browser."
# The first match counts, since each browser also names those that it grew from.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "SamsungBrowser": "Samsung Internet"} | {
    name: name for name in ("Firefox", "Chrome", "Safari")
}
_SYSTEMS = {"CrOS": "ChromeOS", "Macintosh": "Mac"} | {
    name: name for name in ("Android", "Windows", "Linux")
}


@dataclass(frozen=True, repr=False)
class Subscription:
    endpoint: str
    keys: dict[str, str]

    @property
    def digest(self) -> str:
        """Names it without giving it away. static/js/app/subscription.js works out the same."""
        return hashlib.sha256(self.endpoint.encode()).hexdigest()


def read(player: Player, fields: Mapping[str, object]) -> Subscription:
    """This looks up the endpoint's host, so call it outside a transaction."""
    endpoint, point, secret = (str(fields.get(name, "")) for name in ("endpoint", "p256dh", "auth"))
    if not _are_keys(point, secret):
        raise DestinationError(_UNREADABLE)
    count_lookup(player)
    try:
        guard.check(endpoint)
    except guard.Refused as refusal:
        raise DestinationError(f"This browser’s push service cannot be used. {refusal}") from None
    if ":" in (urlsplit(endpoint).hostname or ""):  # py-vapid cannot sign for an IPv6 address.
        raise DestinationError(_UNREADABLE)
    return Subscription(endpoint, {"p256dh": point, "auth": secret})


def label(user_agent: str) -> str:
    """Such as "Chrome on Android", to tell one of a player's devices from another."""
    for device in ("iPhone", "iPad"):
        if device in user_agent:
            return device
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), "")
    return f"{browser} on {system}" if system else browser


def _are_keys(point: str, secret: str) -> bool:
    """An uncompressed point of P-256, and 16 bytes (RFC 8291)."""
    try:
        raw_point, raw_secret = _decoded(point), _decoded(secret)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw_point)
    except ValueError:
        return False
    return (len(raw_point), len(raw_secret)) == (65, 16)


def _decoded(text: str) -> bytes:
    return base64.b64decode(text + "=" * (-len(text) % 4), altchars="-_", validate=True)
