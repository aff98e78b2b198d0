"""A push service on loopback, and the browsers behind it, written from RFCs 8030, 8291 and 8292.

It shares no code with the libraries that the site sends with. `script` and `always`, from
`internet.Server`, make it answer 429 or 5xx, or hang.
"""

import base64
import hashlib
import json
import re
import secrets
import time

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.internet import Reply, Server


def encoded(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def decoded(text):
    return base64.urlsafe_b64decode(text + "=" * (-len(text) % 4))


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _hkdf(salt, secret, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _point(private_key):
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return private_key.public_key().public_bytes(*form)


def decrypt(body, private_key, auth_secret):
    """RFC 8291 section 3.4, on the single record of RFC 8188 that a push may hold."""
    salt, record_size, key_length = body[:16], int.from_bytes(body[16:20]), body[20]
    sender, record = body[21 : 21 + key_length], body[21 + key_length :]
    assert len(record) <= record_size
    shared = private_key.exchange(ec.ECDH(), _public_key(sender))
    material = _hkdf(auth_secret, shared, b"WebPush: info\0" + _point(private_key) + sender, 32)
    key = _hkdf(salt, material, b"Content-Encoding: aes128gcm\0", 16)
    nonce = _hkdf(salt, material, b"Content-Encoding: nonce\0", 12)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def vapid_claims(authorization, site_key):
    """RFC 8292: the token's claims, or None unless the subscription's own key signed it."""
    found = re.fullmatch(r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)", authorization)
    if not found or found[4] != site_key or json.loads(decoded(found[1]))["alg"] != "ES256":
        return None
    pair = decoded(found[3])
    signature = encode_dss_signature(int.from_bytes(pair[:32]), int.from_bytes(pair[32:]))
    signed = f"{found[1]}.{found[2]}".encode()
    try:
        _public_key(decoded(site_key)).verify(signature, signed, ec.ECDSA(hashes.SHA256()))
    except InvalidSignature:
        return None
    return json.loads(decoded(found[2]))


class Device:
    """One browser's subscription. `accepted` has its requests. A status in `gone` ends it."""

    def __init__(self, endpoint, site_key):
        self.endpoint, self.site_key = endpoint, site_key
        self.accepted, self.gone = [], None
        self.digest = hashlib.sha256(endpoint.encode()).hexdigest()
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.keys = {"p256dh": encoded(_point(self._key)), "auth": encoded(self._secret)}
        self.fields = {"endpoint": endpoint, **self.keys}

    @property
    def messages(self):
        """What its service worker would be given."""
        return [json.loads(decrypt(push.body, self._key, self._secret)) for push in self.accepted]


class PushService(Server):
    def __init__(self):
        super().__init__()
        self._devices = {}

    def device(self, site_key):
        path = f"/send/{secrets.token_urlsafe(24)}"
        self._devices[path] = Device(self.origin + path, site_key)
        return self._devices[path]

    def subscribe(self, browser, **more):
        """Turn notifications on in a signed-in test client, as the page's script does."""
        device = self.device(browser.get("/push/").json()["key"])
        answer = browser.post("/push/subscribe/", device.fields | more)
        assert answer.status_code == 200, answer.content
        return device

    def answer(self, request):
        headers, device = request.headers, self._devices.get(request.path)
        if device is None or device.gone:
            return Reply(device.gone if device else 404)
        if "Authorization" not in headers:
            return Reply(401)
        claims = vapid_claims(headers["Authorization"], device.site_key)
        if not (
            claims and claims["aud"] == self.origin and 0 < claims["exp"] - time.time() <= 86400
        ):
            return Reply(403)
        if len(request.body) > 4096:
            return Reply(413)
        is_well_formed = (
            headers.get("TTL", "").isdigit()
            and headers["Content-Encoding"] == "aes128gcm"
            and headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
            and re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers.get("Topic", "none"))
        )
        if not is_well_formed:
            return Reply(400)
        device.accepted.append(request)
        return Reply(201, headers={"Location": f"{self.origin}/message/{secrets.token_hex(8)}"})


@pytest.fixture
def push_service(internet):
    return internet.host("push.example", PushService())
