"""Rate limits that raise, so that pages, the API and mail can each show the refusal."""

from datetime import timedelta

from accounts import limits
from games.errors import RateLimited


def spend(key: str, *, limit: int, per: timedelta, refusal: str) -> None:
    if not limits.allow(key, limit=limit, per=per):
        raise RateLimited(refusal, limits.seconds_left(key, per=per))
