"""Move a site through time, running its clock on the way. A pytest plugin."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from games import tasks
from games.models import Cover, Hand, Heartbeat, Seat, Vacation
from mailroom import tasks as mail_tasks
from mailroom.models import OutgoingMail
from notifications import tasks as notification_tasks
from notifications.models import Delivery


class Calendar:
    """Time that stands still until told, and then stops wherever the site has work to do."""

    def __init__(self, traveller, worker):
        self._traveller, self._worker = traveller, worker

    def wait(self, **span):
        self.wait_until(timezone.now() + timedelta(**span))
        self._move_to(timezone.now())
        self.tick()

    def wait_until(self, end):
        hands = Hand.objects.filter(awaited=True).values_list("due_at").exclude(due_at=None)
        mails = OutgoingMail.objects.filter(status="waiting").values_list("due_at")
        others = Delivery.objects.filter(status="waiting").values_list("due_at")
        starts = [
            m.objects.filter(applied=False).values_list("starts_at") for m in (Vacation, Cover)
        ]
        ends = Seat.objects.exclude(covered_until=None).order_by().values_list("covered_until")
        first_due = hands.union(mails, others, *starts, ends, all=True).order_by("due_at")[:1]
        while due := list(first_due.all()):
            if (when := max(due[0][0], timezone.now() + timedelta(seconds=15))) > end:
                break
            self._move_to(when)
            self.tick()
        self._traveller.move_to(end)

    def _move_to(self, when):
        self._traveller.move_to(when)
        # The real clock has ticked all the while, with nothing to do.
        Heartbeat(pk=1, at=when).save()

    def skip(self, **span):
        """The site is down for so long, and has not yet started again."""
        self._traveller.shift(timedelta(**span))

    def tick(self):
        tasks.clock()
        mail_tasks.send()
        notification_tasks.send()
        self._worker.run()


MONDAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def calendar(worker):
    """Starts at noon UTC on a Monday. Name it first, so that games are made in its time."""
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield Calendar(traveller, worker)
