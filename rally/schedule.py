"""The clock: Celery beat, waking each sweep at the start and every few seconds after."""

from datetime import UTC, datetime, timedelta
from logging import getLogger
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from django.conf import settings
from django.db import connection

from rally.celery import QUEUES, SWEEPS, TIDY

logger = getLogger(__name__)

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
TIDY_EVERY = timedelta(hours=6)
# Soon, for a laptop that is never on for long, but after the work that waited for the start.
FIRST_TIDY = timedelta(minutes=1)


class SweepScheduler(Scheduler):
    """Keeps nothing on disk, and adds no sweep to a queue that nobody is taking from."""

    def setup_schedule(self) -> None:
        self._lengths: dict[str, int] = {}
        every = settings.RALLY_SWEEP_SECONDS
        self.update_from_dict(
            {task: {"task": task, "schedule": every, "last_run_at": _LONG_AGO} for task in SWEEPS}
        )
        last_tidy = datetime.now(UTC) - TIDY_EVERY + FIRST_TIDY
        self.update_from_dict(
            {TIDY: {"task": TIDY, "schedule": TIDY_EVERY, "last_run_at": last_tidy}}
        )

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        try:
            self.wake(str(entry.task))
        except Exception as error:
            # Each broker has errors of its own, and the next tick tries again.
            logger.warning("Could not wake %s: %s", entry.task, error)
        else:
            _leave_a_sign()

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


def _leave_a_sign() -> None:
    # Where processes are spawned and not forked, this module is imported before Django is set up.
    from rally import life_signs

    life_signs.leave(life_signs.CLOCK)
    # The next sign must not meet a connection that died meanwhile.
    connection.close()
