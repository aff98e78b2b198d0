"""The scheduler behind `rally clock`: it queues each sweep task every few seconds.

It counts seconds as they pass, so setting the system clock neither stops nor hurries it.
"""

import time
from logging import getLogger
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import connection

from rally.celery import QUEUES, SWEEPS, TIDY

logger = getLogger(__name__)

TIDY_SECONDS = 6 * 3600
# Soon, for a laptop that is never on for long, but after the work that waited for the start.
FIRST_TIDY_SECONDS = 60
# When the system clock jumps further ahead than this, these tasks wait as long for it to return.
# They start tournaments, end rounds and delete records by the date, which cannot be undone.
JUMP_SECONDS = 600
BY_THE_DATE = ("tournaments.sweep", "ratings.sweep", TIDY)


def seconds_passed() -> float:
    """Since some fixed moment. It includes a laptop's sleep, where the system can tell."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Clock:
    """Keeps nothing on disk, and adds no sweep to a queue that nobody is taking from."""

    def __init__(self, app: Celery) -> None:
        self.app = app
        self._lengths: dict[str, int] = {}
        self._tidy_at = seconds_passed() + FIRST_TIDY_SECONDS
        self._offset = time.time() - seconds_passed()
        self._jumped_at: float | None = None

    def run(self) -> None:
        while True:
            self.tick()
            time.sleep(settings.RALLY_SWEEP_SECONDS)

    def tick(self) -> None:
        for task in self.due():
            try:
                self.wake(task)
            except Exception as error:
                # Each broker has errors of its own, and the next tick tries again.
                logger.warning("Could not wake %s: %s", task, error)
            else:
                _record_heartbeat()

    def due(self) -> list[str]:
        now, tasks = seconds_passed(), list(SWEEPS)
        if self._is_ahead(now):
            return [task for task in tasks if task not in BY_THE_DATE]
        if now >= self._tidy_at:
            self._tidy_at = now + TIDY_SECONDS
            tasks.append(TIDY)
        return tasks

    def wake(self, task: str) -> None:
        queue = next(name for name, tasks in QUEUES.items() if task in tasks)
        with self.app.connection_for_write() as broker:
            channel: Any = broker.default_channel
            length = channel.queue_declare(queue).message_count
            # A busy queue may never be empty, but only one with a consumer gets shorter.
            sharing = len(set(SWEEPS) & set(QUEUES[queue]))
            # Tidying is too rare to pile up, or to be skipped.
            if task == TIDY or length < max(sharing, self._lengths.get(task, 0)):
                self.app.send_task(task, connection=broker)
            self._lengths[task] = length

    def _is_ahead(self, now: float) -> bool:
        """Whether the system clock has jumped, and not yet stood long enough to be believed."""
        if (offset := time.time() - now) - self._offset > JUMP_SECONDS:
            self._jumped_at = now if self._jumped_at is None else self._jumped_at
            if now - self._jumped_at < JUMP_SECONDS:
                return True
        self._offset, self._jumped_at = offset, None
        return False


def _record_heartbeat() -> None:
    # Where processes are spawned and not forked, this module is imported before Django is set up.
    from operations import heartbeats

    heartbeats.record(heartbeats.CLOCK)
    # The next heartbeat must not meet a connection that died meanwhile.
    connection.close()
