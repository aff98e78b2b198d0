"""What makes two requests the same form.

Django masks the CSRF token differently each time it renders a page, so the token identifies one
rendering. Two requests are the same form if they have the same token, URL, fields and files.
"""

import hashlib
import json

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import Resolver404, resolve
from django.utils.crypto import salted_hmac

from games.engines.core import lines

# Each only sets a value, and its page may set the same one again without being reloaded.
IDEMPOTENT_ROUTES = {"guide", "note", "theme"}


def compute(request: HttpRequest) -> bytes | None:
    """A secret that only this form's sender can produce. None if nothing need be kept of it."""
    # Mail providers and API clients have no such cookie, and their bodies must be left unread.
    if request.method != "POST" or settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return None
    if not _is_small_enough(request):
        return None
    token = request.POST.get("csrfmiddlewaretoken", "")
    if len(token) != CSRF_TOKEN_LENGTH or _is_safe_to_repeat(request):
        return None
    form = [request.get_full_path(), sorted(request.POST.lists()), _files(request)]
    return salted_hmac("rally.resubmission.identity", json.dumps(form), algorithm="sha256").digest()


def _is_small_enough(request: HttpRequest) -> bool:
    """If not, `BodySize` refuses it further in."""
    length = request.META.get("CONTENT_LENGTH") or ""
    return length.isdecimal() and int(length) <= settings.RALLY_BODY_MEGABYTES * 1_000_000


def _is_safe_to_repeat(request: HttpRequest) -> bool:
    try:
        route = resolve(request.path_info).url_name
    except Resolver404:
        return True
    # Moves count once by their phase and revision, with no further query. Chat has neither.
    return route in IDEMPOTENT_ROUTES or (route == "orders" and not _has_chat(request))


def _has_chat(request: HttpRequest) -> bool:
    text = request.POST.get("text", request.POST.get("typed", ""))[: lines.MAX_CHARACTERS]
    typed = (lines.unbulleted(line) for line in text.splitlines())
    return "say" in request.POST or any(map(lines.is_speech, typed))


def _files(request: HttpRequest) -> list[tuple[str, str | None, str]]:
    found = []
    for field, files in request.FILES.lists():
        for file in files:
            digest = hashlib.sha256()
            for chunk in file.chunks():
                digest.update(chunk)
            file.seek(0)
            found.append((field, file.name, digest.hexdigest()))
    return found
