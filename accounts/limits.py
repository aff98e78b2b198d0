"""Rate limits, counted in the database so that they hold across processes and without Redis.

docs/hosting/reference.md lists them all.
"""

import hashlib
import math
import threading
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import F
from django.utils import timezone

from accounts.models import RateWindow
from mailroom.clock_steps import MAX_SKEW

# A window that closes far too late was opened before the system clock was set back.
_IS_OPEN = "(w.closes > %(now)s AND w.closes <= %(latest)s)"
# One statement both checks and counts, so that racing callers cannot share the last use.
_COUNT = f"""
INSERT INTO accounts_ratewindow AS w (key, count, closes) VALUES (%(key)s, %(uses)s, %(closes)s)
ON CONFLICT (key) DO UPDATE SET
    count = CASE WHEN {_IS_OPEN} THEN w.count ELSE 0 END + %(uses)s,
    closes = CASE WHEN {_IS_OPEN} THEN w.closes ELSE %(closes)s END
WHERE NOT {_IS_OPEN} OR w.count + %(uses)s <= %(limit)s
"""


def allow(key: str, *, limit: int, per: timedelta, uses: int = 1) -> bool:
    """Count `uses` of `key`, unless that would pass `limit` since its window of `per` opened.

    The count belongs to the caller's transaction: work that is rolled back uses nothing up.
    """
    if uses > limit:
        return False
    now, adapt = timezone.now(), connection.ops.adapt_datetimefield_value
    times = {"now": adapt(now), "closes": adapt(now + per)}
    times["latest"] = adapt(now + per + MAX_SKEW)
    with connection.cursor() as cursor:
        cursor.execute(_COUNT, {"key": _digest(key, per), "uses": uses, "limit": limit, **times})
        return bool(cursor.rowcount)


def refund(key: str, *, per: timedelta) -> None:
    RateWindow.objects.filter(key=_digest(key, per), count__gt=0).update(count=F("count") - 1)


def seconds_left(key: str, *, per: timedelta) -> int:
    """How long a caller who was refused must wait."""
    return _seconds_until(_closes(key, per))


def delete_expired() -> None:
    RateWindow.objects.filter(closes__lte=timezone.now()).delete()


class BatchedLimit:
    """A limit on something too frequent for a database write each time.

    A process reserves a hundredth of the limit in the database, and spends it from memory. So
    the limit is never passed, and at worst falls short by what other processes hold unspent.
    """

    def __init__(self, per: timedelta) -> None:
        self._per = per
        self._lock = threading.Lock()
        self._reserved: dict[str, tuple[int, datetime]] = {}  # uses, and when they expire
        self._refused: dict[str, datetime] = {}  # until when, so that a flood writes nothing
        self._last_cleanup = timezone.now()

    def wait(self, key: str, *, limit: int) -> int:
        """Count one use and give 0, or else give the seconds until there is room."""
        now = timezone.now()
        with self._lock:
            uses, closes = self._reserved.get(key, (0, now))
            if uses and now < closes:
                self._reserved[key] = (uses - 1, closes)
                return 0
            if now < (until := self._refused.get(key, now)):
                return _seconds_until(until)
        batch = max(1, limit // 100)
        granted = allow(key, limit=limit, per=self._per, uses=batch)
        closes = _closes(key, self._per)
        with self._lock:
            self._drop_expired(now)
            if not granted:
                self._refused[key] = closes
                return _seconds_until(closes)
            # Another thread may have reserved some at the same time.
            theirs, until = self._reserved.get(key, (0, closes))
            self._reserved[key] = (batch - 1 + (theirs if until == closes else 0), closes)
        return 0

    def _drop_expired(self, now: datetime) -> None:
        if now - self._last_cleanup > self._per:
            self._reserved = {key: held for key, held in self._reserved.items() if now < held[1]}
            self._refused = {key: until for key, until in self._refused.items() if now < until}
            self._last_cleanup = now


def _closes(key: str, per: timedelta) -> datetime:
    window = RateWindow.objects.filter(key=_digest(key, per))
    return window.values_list("closes", flat=True).first() or timezone.now()


def _seconds_until(when: datetime) -> int:
    return max(1, math.ceil((when - timezone.now()).total_seconds()))


def _digest(key: str, per: timedelta) -> str:
    return hashlib.sha256(f"{per}:{key}".encode(errors="replace")).hexdigest()
