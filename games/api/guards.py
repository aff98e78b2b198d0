"""The API's authentication, its limits on calls and bodies, and its error responses."""

import json
import logging
import re
from datetime import timedelta
from itertools import islice
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError
from ninja.parser import Parser
from ninja.security import HttpBearer

from accounts import limits
from accounts.auth import api_tokens
from accounts.models import Player
from games.errors import RateLimited, RequestError
from games.models import Seat
from games.queries import access

logger = logging.getLogger(__name__)

calls = limits.BatchedLimit(timedelta(minutes=1))

# In one body. The largest that any call can use has under a hundred.
MAX_VALUES = 1000

_STRING_OR_MARK = re.compile(r'(")(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Seat | Player | None:
        """Gives the caller's seat if the route names a game that they play in."""
        name = request.resolver_match and request.resolver_match.kwargs.get("game_id")
        seat = access.seat_by_token(name, token) if name else None
        if (caller := seat or api_tokens.authenticate(token)) is None:
            return None
        limit = settings.RALLY_API_PER_MINUTE
        # By player, since anyone can make more tokens.
        player_id = seat.player_id if seat else caller.pk
        if limit and (seconds := calls.wait(f"api:{player_id}", limit=limit)):
            refusal = f"Nothing was done: you are over {limit:,} calls a minute. Wait {seconds} s."
            raise RateLimited(refusal, seconds)
        _count_values(request)
        return caller


def _count_values(request: HttpRequest) -> None:
    """Checked before parsing: a megabyte of tiny values takes seconds and gigabytes to validate."""
    if len(body := request.body) <= MAX_VALUES:
        return
    text = body.decode(json.detect_encoding(body), "replace")
    # Each value follows a comma or a bracket, and may be a string with a string for its key.
    marks = islice(_STRING_OR_MARK.finditer(text), 3 * MAX_VALUES + 3)
    values = [not mark[1] for mark in marks]
    if sum(values) > MAX_VALUES or len(values) == 3 * MAX_VALUES + 3:
        raise RequestError(f"A body is limited to {MAX_VALUES:,} values. Send fewer.")


class SurrogateSafeParser(Parser):
    """JSON can spell half of an emoji, which no database can store."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = super().parse_body(request)
        text, mended = _SURROGATE.subn("\ufffd", json.dumps(body, ensure_ascii=False))
        return json.loads(text) if mended else body


def add_error_handlers(api: NinjaAPI) -> None:
    api.add_exception_handler(AuthenticationError, _no_token)
    api.add_exception_handler(RequestDataTooBig, _too_large)
    api.add_exception_handler(RequestError, _refused)
    api.add_exception_handler(OperationalError, _no_database)
    api.add_exception_handler(InterfaceError, _no_database)


def _no_token(request: HttpRequest, error: Any) -> HttpResponse:
    detail = "Send 'Authorization: Bearer TOKEN', with a token from your profile page."
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and api_tokens.is_barred(token):
        detail = "That token's account is barred. Ask the people who run this site."
    elif scheme.lower() == "bearer" and token:
        detail = f"That token is unknown or revoked. {detail}"
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})


def _no_database(request: HttpRequest, error: Any) -> HttpResponse:
    logger.error("The database failed a call to %s", request.path, exc_info=error)
    detail = "The site's database did not answer. Try again soon, with the same Idempotency-Key."
    return JsonResponse({"detail": detail}, status=503, headers={"Retry-After": "10"})


def _too_large(request: HttpRequest, error: Any) -> HttpResponse:
    detail = f"A body is limited to {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes. Send less."
    return JsonResponse({"detail": detail}, status=413)


def _refused(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, RateLimited):
        wait = {"Retry-After": str(error.seconds)}
        return JsonResponse({"detail": str(error)}, status=429, headers=wait)
    return JsonResponse({"detail": str(error)}, status=422)
