"""Empty the outbox: claim a row, compose it, deliver it, and only then mark it."""

import logging
from datetime import timedelta

from django.core.mail import EmailMultiAlternatives
from django.db.models import QuerySet
from django.utils import timezone

from mailroom import (
    allowance,
    consent,
    copies,
    letters,
    outage,
    outbox,
    stamps,
    threads,
    transport,
    trouble,
    wake,
)
from mailroom.models import OutgoingMail

logger = logging.getLogger(__name__)
Status = OutgoingMail.Status

LEASE = timedelta(minutes=10)
FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(minutes=15)
MAX_FAILURES = 300  # About three days.
MAX_COMPOSER_FAILURES = 5
BATCH = 25


def send_due() -> None:
    if outage.is_pausing():
        return
    for _ in range(BATCH):
        row = _claim_next()
        if row is None:
            return
        try:
            _send(row)
        except transport.ServerUnavailable as failure:
            # No fault of this mail's, so it keeps its place in the queue.
            _if_still_ours(row).update(due_at=row.due_at, note=str(failure))
            outage.record(str(failure))
            return
        except transport.ServerRefusing as failure:
            # It steps back, in case it is the only mail that the server will not take.
            _back_off(row, str(failure))
            outage.record(str(failure))
            return
        except transport.Deferred as failure:
            _back_off(row, str(failure))
        except transport.Rejected as failure:
            trouble.bounced(row.to, str(failure))
            _set_aside(row, str(failure))
        except Exception as error:
            logger.exception("Could not deliver mail %s", row.pk)
            _back_off(row, f"Delivery raised {type(error).__name__}. See the worker's log.")
    # Go to the back of the queue, so that a long outbox does not keep replies waiting.
    wake.after_commit("mailroom.send")


def try_again(rows: QuerySet[OutgoingMail]) -> int:
    """Put mail that was set aside back in the outbox, and say how many."""
    count = rows.filter(status=Status.SET_ASIDE).update(
        status=Status.WAITING,
        due_at=timezone.now(),
        attempts=0,
        failures=0,
        composer_failures=0,
        finished_at=None,
    )
    wake.after_commit("mailroom.send")
    return count


def _claim_next() -> OutgoingMail | None:
    while True:
        now = timezone.now()
        due = OutgoingMail.objects.filter(status=Status.WAITING, due_at__lte=now)
        row = due.order_by("-urgent", "due_at", "pk").first()
        if row is None:
            return None
        if allowance.stops_the_queue_at(row):
            return None
        claim = {"attempts": row.attempts + 1, "due_at": now + LEASE, "backing_off": False}
        if _if_still_ours(row).update(**claim):
            row.attempts += 1
            return row


def _if_still_ours(row: OutgoingMail) -> QuerySet[OutgoingMail]:
    """The row, unless another worker has claimed it since we read it."""
    return OutgoingMail.objects.filter(pk=row.pk, status=Status.WAITING, attempts=row.attempts)


def _send(row: OutgoingMail) -> None:
    if transport.is_placeholder(row.to):
        _finish(row, Status.DROPPED, "The address is a placeholder.")
        return
    message = _compose(row)
    # A slow composer may have outlasted the lease, so renew it or give way.
    if message is not None and _if_still_ours(row).update(due_at=timezone.now() + LEASE):
        threads.remember(message, stamps.of(row))
        transport.deliver(message)
        _finish(row, Status.SENT)
        if outage.end() or row.failures:
            # The server is back, so nothing need sit out the rest of its wait.
            waiting = OutgoingMail.objects.filter(status=Status.WAITING, backing_off=True)
            waiting.update(due_at=timezone.now(), backing_off=False)
        copies.keep(message)
        if given := transport.providers_id(message):
            threads.remember(message, given)


def _compose(row: OutgoingMail) -> EmailMultiAlternatives | None:
    try:
        letter = outbox.compose(row)
        if letter is None:
            _finish(row, Status.DROPPED, "It no longer mattered.")
        elif consent.is_stopped(row.to, letter.topic):
            _finish(row, Status.DROPPED, f"The address has unsubscribed from {letter.topic}.")
        elif until := allowance.waits_until(row, letter.topic):
            _if_still_ours(row).update(due_at=until, note="It waits for the daily allowance.")
        else:
            return letters.build(letter, row)
    except outbox.Postpone as wish:
        _if_still_ours(row).update(due_at=wish.until)
    except Exception as error:
        logger.exception("Could not compose mail %s", row.pk)
        _compose_later(row, error)
    return None


def _finish(row: OutgoingMail, status: Status, note: str = "") -> None:
    _if_still_ours(row).update(status=status, facts={}, finished_at=timezone.now(), note=note)


def _back_off(row: OutgoingMail, note: str) -> None:
    failures = row.failures + 1
    _if_still_ours(row).update(failures=failures, backing_off=True)
    _retry_later(row, note, failures=failures, most=MAX_FAILURES)


def _compose_later(row: OutgoingMail, error: Exception) -> None:
    failures = row.composer_failures + 1
    _if_still_ours(row).update(composer_failures=failures)
    # Staff read the note, and the error's own words may hold a player's secrets.
    note = f"The composer raised {type(error).__name__}. See the worker's log."
    _retry_later(row, note, failures=failures, most=MAX_COMPOSER_FAILURES)


def _retry_later(row: OutgoingMail, note: str, *, failures: int, most: int) -> None:
    if failures >= most:
        _set_aside(row, note)
        return
    logger.warning("Mail %s will be tried again. %s", row.pk, note)
    delay = min(FIRST_RETRY * 2 ** min(failures - 1, 10), LONGEST_RETRY)
    _if_still_ours(row).update(due_at=timezone.now() + delay, note=note)


def _set_aside(row: OutgoingMail, note: str) -> None:
    logger.error("Mail %s is set aside. %s", row.pk, note)
    _if_still_ours(row).update(status=Status.SET_ASIDE, finished_at=timezone.now(), note=note)
