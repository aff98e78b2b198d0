"""The row that says which request runs a form, and then holds its answer."""

import hashlib
import secrets
import zlib
from datetime import datetime, timedelta

import msgspec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from operations.models import Submission

KEPT_FOR = timedelta(hours=1)
# After this long with no answer, the process that took the form is presumed dead.
LEASE = timedelta(minutes=1)
_NONCE_BYTES = 12


class Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes
    # The sender's CSRF and session cookies, before this answer and after it.
    senders: list[list[str]]

    def is_for(self, request: HttpRequest) -> bool:
        return _sender(request.COOKIES) in self.senders

    def response(self) -> HttpResponse:
        location = self.headers.get("Location")
        response = HttpResponseRedirect(location) if location else HttpResponse(self.body)
        response.status_code = self.status
        for name, value in self.headers.items():
            response[name] = value
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class Slot:
    """One form's row. No transaction or lock is held while its view runs."""

    claimed_at: datetime

    def __init__(self, secret: bytes) -> None:
        # An answer may hold a hand or a new API token, so only the form itself can open it.
        self._cipher, self._key = AESGCM(secret), hashlib.sha256(secret).hexdigest()
        self._rows = Submission.objects.filter(key=self._key)
        self._encrypted = b""

    def claim(self, now: datetime, *, seen_up_to: datetime | None) -> bool:
        """Whether this request is the one to run the view. Of any that overlap, one is."""
        self.claimed_at, self._encrypted = now, b""
        if (row := self._rows.first()) is None:
            try:
                with transaction.atomic():
                    Submission.objects.create(key=self._key, at=now)
            except IntegrityError:
                return False
            return True
        expired = abs(now - row.at) > (KEPT_FOR if row.answer else LEASE)
        if expired or (row.answer and seen_up_to and seen_up_to >= row.at):
            return bool(self._rows.filter(at=row.at).update(at=now, answer=b""))
        self._encrypted = bytes(row.answer)
        return False

    def answer(self) -> Answer | None:
        """As the last refused claim found it. None while the first request is at work."""
        if not self._encrypted:
            return None
        nonce, data = self._encrypted[:_NONCE_BYTES], self._encrypted[_NONCE_BYTES:]
        packed = zlib.decompress(self._cipher.decrypt(nonce, data, None))
        return msgspec.msgpack.decode(packed, type=Answer)

    def keep(self, request: HttpRequest, response: HttpResponse) -> None:
        given = {name: cookie.value for name, cookie in response.cookies.items()}
        answer = Answer(
            status=response.status_code,
            headers=dict(response.headers),
            cookies=[cookie.OutputString() for cookie in response.cookies.values()],
            body=response.content,
            senders=[_sender(request.COOKIES), _sender(request.COOKIES | given)],
        )
        nonce = secrets.token_bytes(_NONCE_BYTES)
        packed = zlib.compress(msgspec.msgpack.encode(answer))
        encrypted = nonce + self._cipher.encrypt(nonce, packed, None)
        self._rows.filter(at=self.claimed_at).update(answer=encrypted)

    def release(self) -> None:
        self._rows.filter(at=self.claimed_at).delete()


def _sender(cookies: dict[str, str]) -> list[str]:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return [cookies.get(name, "") for name in names]
