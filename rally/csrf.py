"""A page's CSRF token, masked as Django does it but from one call for randomness.

Django makes a call for each letter, and at each another thread may take the interpreter.
"""

import secrets

from django.http import HttpRequest
from django.middleware.csrf import CSRF_ALLOWED_CHARS, get_token

_PLACES = {letter: place for place, letter in enumerate(CSRF_ALLOWED_CHARS)}


class _Token:
    def __init__(self, request: HttpRequest) -> None:
        self._request, self._text = request, ""

    def __str__(self) -> str:
        self._text = self._text or _masked(self._request)
        return self._text


def context(request: HttpRequest) -> dict[str, object]:
    return {"csrf_token": _Token(request)}


def _masked(request: HttpRequest) -> str:
    """A cookie that is there is not sent again: `stay_signed_in` renews it."""
    if not (secret := request.META.get("CSRF_COOKIE")):
        return get_token(request)
    mask = list(secrets.token_bytes(len(secret)))
    cipher = [_PLACES[letter] + shift for letter, shift in zip(secret, mask, strict=True)]
    return "".join([CSRF_ALLOWED_CHARS[n % len(_PLACES)] for n in mask + cipher])
