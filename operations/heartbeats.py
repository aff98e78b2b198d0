"""Heartbeats: rows that say when each part of the site was last seen working.

The clock sends each queue a task every sweep, and a worker records a heartbeat when it finishes
one. So a worker that is alive but takes no tasks records none.
"""

import logging
import threading
import time
from collections.abc import Callable, Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from mailroom.clock_steps import MAX_SKEW
from operations.models import ServiceHeartbeat
from rally.celery import QUEUES

logger = logging.getLogger(__name__)

CLOCK = "clock"
PARTS = (CLOCK, *QUEUES)
# These may have no work for hours, so they record their heartbeats on a timer.
WEB, RECEIVER = "pages", "mail receiver"
_LOOK_AGAIN_SECONDS = 0.2

_next_write: dict[str, float] = {}


def expected_parts() -> tuple[str, ...]:
    """With no Redis, the pages and the receiver run in the clock's process."""
    if not settings.REDIS_URL:
        return PARTS
    no_smtp_in = settings.RALLY_IMAP or settings.RALLY_MAIL_PROVIDER or settings.RALLY_LOCAL_MAILBOX
    return (*PARTS, WEB) if no_smtp_in else (*PARTS, WEB, RECEIVER)


def record(part: str) -> None:
    """Costs one small write now and then, however often it is called."""
    now = time.monotonic()
    if now < _next_write.get(part, now):
        return
    _next_write[part] = now + _seconds_between_writes()
    beat = ServiceHeartbeat(part=part, at=timezone.now())
    try:
        ServiceHeartbeat.objects.bulk_create(
            [beat], update_conflicts=True, unique_fields=["part"], update_fields=["at"]
        )
    except Exception as error:
        # The clock must go on whatever went wrong. The missing heartbeat is itself the alarm.
        logger.warning("Could not record that %s is running: %s", part, error)


def keep_recording(part: str, is_running: Callable[[], bool] = lambda: True) -> None:
    def beat() -> None:
        while is_running():
            record(part)
            connection.close()
            time.sleep(_seconds_between_writes())

    threading.Thread(target=beat, name=f"{part} heartbeat", daemon=True).start()


def latest() -> dict[str, datetime]:
    return dict(ServiceHeartbeat.objects.values_list("part", "at"))


def seen_since(when: datetime) -> set[str]:
    """A heartbeat in the future dates from before the system clock was set back."""
    return {part for part, at in latest().items() if when < at < timezone.now() + MAX_SKEW}


def usual_gap() -> timedelta:
    """The longest that an idle site goes between two heartbeats of one part."""
    return timedelta(seconds=settings.RALLY_SWEEP_SECONDS + _seconds_between_writes())


def wait_for_new(
    before: dict[str, datetime], parts: Collection[str], *, seconds: float, enough: int
) -> set[str]:
    """Wait until `enough` of the parts record a new heartbeat, and say which did.

    It looks for a change and not at the time, since hosts' clocks may differ.
    """
    deadline = time.monotonic() + seconds
    while True:
        alive = {part for part, at in latest().items() if part in parts and at != before.get(part)}
        if len(alive) >= enough or time.monotonic() >= deadline:
            return alive
        time.sleep(_LOOK_AGAIN_SECONDS)


def _seconds_between_writes() -> float:
    return min(max(1.0, 2 * float(settings.RALLY_SWEEP_SECONDS)), 8.0)
