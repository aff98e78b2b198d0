"""The key by which push services know this site (RFC 8292).

It is kept in the database, so every process has the same one and every backup holds it.
"""

import base64
import time
from functools import lru_cache
from typing import cast
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from notifications.models import PushKey

_HOUR = 3600
_VALID_HOURS = 12  # A push service refuses more than 24.


def private_key() -> str:
    """Made by the first call, which is at the site's first start."""
    row = PushKey.objects.first()
    if row is None:
        row, _ = PushKey.objects.get_or_create(pk=1, defaults={"private_key": _generate()})
    return row.private_key


def public_key() -> str:
    """As a browser's `pushManager.subscribe` takes it."""
    key = serialization.load_pem_private_key(private_key().encode(), password=None).public_key()
    point = key.public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )
    return base64.urlsafe_b64encode(point).rstrip(b"=").decode()


def authorization(key: str, endpoint: str) -> str:
    """The same header for an hour, since Apple asks that a token be renewed no more often."""
    parts = urlsplit(endpoint)
    origin = f"{parts.scheme}://{parts.hostname}"
    if parts.port not in (None, 443 if parts.scheme == "https" else 80):
        origin += f":{parts.port}"
    expires = (int(time.time()) // _HOUR + _VALID_HOURS) * _HOUR
    return _signed(key, origin, _contact(), expires)


@lru_cache(maxsize=64)
def _signed(key: str, audience: str, contact: str, expires: int) -> str:
    from py_vapid import Vapid

    signer = Vapid.from_pem(key.encode())
    signer.conf["no-strict"] = True  # Its check of the contact refuses a host with no dot.
    return cast(
        str, signer.sign({"aud": audience, "sub": contact, "exp": expires})["Authorization"]
    )


def _contact() -> str:
    """Apple refuses a made-up domain, which is all that a site without mail has in its address."""
    site = urlsplit(settings.RALLY_BASE_URL)
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{settings.RALLY_REPLY_ADDRESS}"


def _generate() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()
