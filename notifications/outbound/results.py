"""Record how a try ended: mark the delivery, and back off from its destination or stop it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from notifications import destinations, own_kinds
from notifications.failures import Failure, Gone, Rejected, Stopped, TryLater
from notifications.models import Delivery, Destination

Status = Delivery.Status

FIRST_RETRY = timedelta(seconds=30)
LONGEST_RETRY = timedelta(minutes=15)
LONGEST_RETRY_AFTER = timedelta(days=1)
# A destination stops once it has failed so often, over so long, with no success between.
STOP_AFTER, STOP_AFTER_FAILURES = timedelta(days=3), 5


def if_still_claimed(delivery: Delivery) -> QuerySet[Delivery]:
    """Empty if the lease ran out, and another worker has claimed the row since."""
    return Delivery.objects.filter(
        pk=delivery.pk, attempts=delivery.attempts, status=Status.WAITING
    )


def finish(delivery: Delivery, status: Status, failure: Failure | None = None) -> None:
    if_still_claimed(delivery).update(status=status, finished_at=timezone.now(), **_why(failure))


@transaction.atomic
def record(delivery: Delivery, destination: Destination, failure: Failure | None) -> None:
    now, is_test = timezone.now(), delivery.notification.kind == destinations.TEST
    row = Destination.objects.filter(pk=destination.pk)
    if failure is None:
        finish(delivery, Status.SENT)
        row.update(last_sent_at=now, **destinations.WORKING)
        if destination.paused_until and destination.paused_until > now:
            _waiting(destination).filter(due_at=destination.paused_until).update(due_at=now)
    elif isinstance(failure, Stopped):
        finish(delivery, Status.FAILED, failure)
        _stop(destination, failure, now, tell=not is_test)
    elif is_test:
        finish(delivery, Status.FAILED, failure)
    else:
        _count_failure(delivery, destination, failure, now)


def _count_failure(
    delivery: Delivery, destination: Destination, failure: Failure, now: datetime
) -> None:
    since, failures = destination.failing_since or now, destination.failures + 1
    until = None
    if isinstance(failure, Rejected):
        finish(delivery, Status.FAILED, failure)
    else:
        until = now + _wait(failure, failures)
        if_still_claimed(delivery).update(due_at=until, **_why(failure))
    Destination.objects.filter(pk=destination.pk).update(
        failures=failures, failing_since=since, paused_until=until, **_why(failure)
    )
    if failures >= STOP_AFTER_FAILURES and now - since >= STOP_AFTER:
        _stop(destination, failure, now, tell=True)


def _wait(failure: Failure, failures: int) -> timedelta:
    if isinstance(failure, TryLater) and failure.after is not None:
        # It is obeyed, but one that is always short must not have us knock every second.
        least = min(timedelta(seconds=1) * 2 ** min(failures - 1, 10), LONGEST_RETRY)
        return min(max(failure.after, least), LONGEST_RETRY_AFTER)
    wait: timedelta = FIRST_RETRY * 2 ** min(failures - 1, 10)
    return min(wait, LONGEST_RETRY)


def _stop(destination: Destination, failure: Failure, now: datetime, *, tell: bool) -> None:
    row = Destination.objects.filter(pk=destination.pk)
    was_working = row.filter(stopped_at=None).update(stopped_at=now)
    erased: dict[str, object] = {"address": "", "keys": {}} if isinstance(failure, Gone) else {}
    row.update(paused_until=None, **_why(failure), **erased)
    _waiting(destination).update(status=Status.FAILED, finished_at=now, **_why(failure))
    if was_working and tell:
        own_kinds.tell_owner(destination, now)


def _waiting(destination: Destination) -> QuerySet[Delivery]:
    return Delivery.objects.filter(destination=destination, status=Status.WAITING)


def _why(failure: Failure | None) -> dict[str, object]:
    reason, blanks = (failure.reason, failure.blanks) if failure else ("", {})
    return {"reason": reason, "reason_blanks": blanks}
