"""Post through the guard, and turn what comes of it into a channel's `failures`."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

from notifications import guard
from notifications.failures import Rejected, Stopped, TryLater


def post(
    url: str, body: bytes, headers: Mapping[str, str], *, wait_in: Sequence[str] = ()
) -> guard.Answer:
    """Gives any answer that trying later would not change.

    `wait_in` is where a service puts the seconds to wait, if it does so in a JSON answer.
    """
    try:
        answer = guard.post(url, body, headers)
    except guard.Refused as refusal:
        raise Stopped(refusal.cause.value) from None
    except guard.Unreachable as failure:
        raise TryLater(failure.cause.value) from None
    if answer.status == 429:
        raise TryLater("busy", after=_wait(answer, wait_in))
    if answer.status >= 500 or answer.status in (408, 425):
        raise TryLater("server-error", after=_wait(answer, wait_in), status=answer.status)
    return answer


def post_json(url: str, document: object, *, wait_in: Sequence[str] = ()) -> guard.Answer:
    body = json.dumps(document, ensure_ascii=False).encode()
    return post(url, body, {"Content-Type": "application/json"}, wait_in=wait_in)


def expect_success(answer: guard.Answer) -> None:
    if answer.status in (404, 410):
        raise Stopped("unknown-address", status=answer.status)
    if answer.status in (401, 403, 405):
        raise Stopped("not-let-in", status=answer.status)
    if not 200 <= answer.status < 300:
        raise Rejected("refused", status=answer.status)


def field(answer: guard.Answer, *path: str) -> Any:
    """A value from a JSON answer, or None, whatever the server sent."""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        value = json.loads(answer.body)
        for name in path:
            value = value[name]
        return value
    return None


def _wait(answer: guard.Answer, path: Sequence[str]) -> timedelta | None:
    seconds, in_body = answer.retry_after or 0, path and field(answer, *path)
    if isinstance(in_body, int | float) and in_body > seconds:
        seconds = min(in_body, guard.LONGEST_WAIT)
    return timedelta(seconds=seconds) if seconds else None
