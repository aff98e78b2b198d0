"""A page's CSRF token, masked as Django does it but from one call for randomness.

Django makes a call for each letter, and at each another thread may take the interpreter.
"""

import secrets

from django.http import HttpRequest
from django.middleware.csrf import CSRF_ALLOWED_CHARS, get_token
from django.utils.functional import SimpleLazyObject

_PLACES = {letter: place for place, letter in enumerate(CSRF_ALLOWED_CHARS)}


def context(request: HttpRequest) -> dict[str, object]:
    return {"csrf_token": SimpleLazyObject(lambda: _token(request))}


def _token(request: HttpRequest) -> str:
    if not (secret := request.META.get("CSRF_COOKIE")):
        return get_token(request)
    request.META["CSRF_COOKIE_NEEDS_UPDATE"] = True
    mask = list(secrets.token_bytes(len(secret)))
    cipher = [_PLACES[letter] + shift for letter, shift in zip(secret, mask, strict=True)]
    return "".join([CSRF_ALLOWED_CHARS[n % len(_PLACES)] for n in mask + cipher])
