"""What a failure to compose or deliver does to a mail, and to the whole outbox."""

import logging
from datetime import datetime, timedelta

from django.db.models import Max, Min, QuerySet
from django.utils import timezone

from mailroom.consent import bounce_status
from mailroom.models import OutgoingMail
from mailroom.notes import Kind, MailError, Note
from mailroom.outbound import outage, transport

logger = logging.getLogger(__name__)
Status = OutgoingMail.Status

FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(minutes=15)
MAX_FAILURES = 300  # About three days.
MAX_COMPOSER_FAILURES = 5
_DAY = timedelta(days=1)


def if_still_claimed(row: OutgoingMail) -> QuerySet[OutgoingMail]:
    """The row, unless another worker has claimed it, or it has come back, since we read it."""
    return OutgoingMail.objects.filter(pk=row.pk, status=Status.WAITING, attempts=row.attempts)


def after_delivery(row: OutgoingMail, failure: Exception) -> None:
    if isinstance(failure, MailError):
        note = failure.note
    else:
        logger.error("Could not deliver mail %s", row.pk, exc_info=failure)
        note = Note(Kind.DELIVERY_CRASHED, error=type(failure).__name__)
    if isinstance(failure, transport.ServerUnavailable):
        put_back(row, note)
        outage.record(note)
        return
    if isinstance(failure, transport.Rejected):
        bounce_status.record_bounce(row.to, note)
        _set_aside(row, note, bounced=True)
        return
    if_still_claimed(row).update(failing_since=row.failing_since or timezone.now())
    _record_any_outage(failure, note)
    # Back off even in an outage, in case this is the only mail that the server will not take.
    failures = row.failures + 1
    if nothing_leaves():
        failures = min(failures, MAX_FAILURES // 3)
    if_still_claimed(row).update(failures=failures, backing_off=True)
    _retry_later(row, note, failures=failures, limit=MAX_FAILURES)


def after_composing(row: OutgoingMail, error: Exception) -> None:
    failures = row.composer_failures + 1
    if_still_claimed(row).update(composer_failures=failures)
    # Staff read the note, and the error's message may hold a player's secrets.
    note = Note(Kind.COMPOSER_CRASHED, error=type(error).__name__)
    _retry_later(row, note, failures=failures, limit=MAX_COMPOSER_FAILURES)


def put_back(row: OutgoingMail, note: Note) -> None:
    """No fault of this mail's, so it keeps its place in the queue."""
    if_still_claimed(row).update(due_at=row.due_at, returnable=False, **note.fields())


def nothing_leaves() -> bool:
    """Whether an outage has let no mail out for a day. No mail is given up while that holds."""
    if not outage.exists():
        return False
    last = _last_sent()
    return last is None or timezone.now() - last > _DAY


def several_addresses_fail(*, for_at_least: timedelta = timedelta()) -> bool:
    """Whether mail to two addresses fails, with none sent to anyone since they began to."""
    failing = OutgoingMail.objects.filter(status=Status.WAITING, failing_since__isnull=False)
    began = failing.values("to").annotate(at=Min("failing_since"))
    began = began.filter(at__lte=timezone.now() - for_at_least)
    if last := _last_sent():
        began = began.filter(at__gt=last)
    return began[:2].count() == 2


def _record_any_outage(failure: Exception, note: Note) -> None:
    if isinstance(failure, transport.UnclearRefusal):
        if several_addresses_fail():
            outage.record(note)
    elif isinstance(failure, transport.ServerRefusing):
        outage.record(note)
    elif several_addresses_fail(for_at_least=LONGEST_RETRY):
        outage.suspect(note)


def _last_sent() -> datetime | None:
    sent = OutgoingMail.objects.filter(status=Status.SENT)
    last: datetime | None = sent.aggregate(at=Max("finished_at"))["at"]
    return last


def _retry_later(row: OutgoingMail, note: Note, *, failures: int, limit: int) -> None:
    if failures >= limit:
        _set_aside(row, note)
        return
    logger.warning("Mail %s will be tried again. %s", row.pk, note)
    delay = min(FIRST_RETRY * 2 ** min(failures - 1, 10), LONGEST_RETRY)
    if_still_claimed(row).update(due_at=timezone.now() + delay, returnable=False, **note.fields())


def _set_aside(row: OutgoingMail, note: Note, *, bounced: bool = False) -> None:
    logger.error("Mail %s is set aside. %s", row.pk, note)
    if_still_claimed(row).update(
        status=Status.SET_ASIDE,
        finished_at=timezone.now(),
        bounced=bounced,
        returnable=False,
        **note.fields(),
    )
