"""While the outgoing server takes nothing, the whole outbox waits and one mail at a time probes it.

So no mail is given up for an outage, and all of it goes as soon as a probe gets through. Some
servers accept mail and return it later. There, a probe succeeds only if it is not returned in time.
"""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from mailroom.models import Outage
from mailroom.notes import Kind, Note

logger = logging.getLogger(__name__)

FIRST_PROBE = timedelta(seconds=5)
LONGEST_PAUSE = timedelta(minutes=2)
# Longer, as each probe that comes back counts against the account and lands in its inbox.
FIRST_PAUSE_AFTER_REPORT = timedelta(minutes=15)
LONGEST_PAUSE_AFTER_REPORT = timedelta(hours=1)
WAIT_FOR_REPORT = timedelta(minutes=5)


def exists() -> bool:
    return Outage.objects.exists()


def is_pausing() -> bool:
    return Outage.objects.filter(due_at__gt=timezone.now()).exists()


def record(note: Note) -> None:
    outage, _ = Outage.objects.get_or_create(pk=1)
    _pause(outage, note, FIRST_PROBE, LONGEST_PAUSE)


def record_report(note: Note, *, sent_at: datetime) -> datetime:
    """For a mail that came back because the site may not send. Says when the pause ends."""
    outage, _ = Outage.objects.get_or_create(pk=1)
    # A whole batch comes back together. After the first, only a returned probe counts.
    if not outage.by_report or (outage.probed_at and sent_at >= outage.probed_at):
        Outage.objects.update(by_report=True)
        return _pause(outage, note, FIRST_PAUSE_AFTER_REPORT, LONGEST_PAUSE_AFTER_REPORT)
    return outage.due_at


def suspect(note: Note) -> None:
    """Tell the host, but pause nothing: the fault may yet lie with a few recipients."""
    Outage.objects.get_or_create(pk=1, defaults=Note(Kind.SEVERAL_FAIL, latest=note).fields())


def record_accepted(at: datetime) -> bool:
    """Note that the server took a mail, and say whether that ended an outage."""
    if (outage := Outage.objects.first()) is None:
        return False
    if not outage.by_report:
        return bool(Outage.objects.filter(by_report=False).delete()[0])
    wait = WAIT_FOR_REPORT + timedelta(seconds=settings.RALLY_IMAP_SECONDS)
    Outage.objects.filter(due_at__lte=at).update(probed_at=at, due_at=at + wait)
    return False


def end_if_probe_succeeded() -> None:
    over = Outage.objects.filter(probed_at__isnull=False, due_at__lte=timezone.now())
    if over.exists():
        over.delete()


def _pause(outage: Outage, note: Note, first: timedelta, longest: timedelta) -> datetime:
    pause = min(first * 2 ** min(outage.failures, 10), longest)
    logger.warning("No mail can be sent; trying again in %d s. %s", pause.total_seconds(), note)
    until = max(timezone.now() + pause, outage.due_at)
    Outage.objects.update(
        due_at=until, failures=outage.failures + 1, probed_at=None, **note.fields()
    )
    return until
