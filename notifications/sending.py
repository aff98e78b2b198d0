"""Send what is due: claim a delivery, word it, send it, and only then mark it.

One thread does all the work on the database. Only the requests have threads of their own.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from accounts import limits
from mailroom.outbound.outbox import Postpone
from notifications import channels, destinations, kinds, policy
from notifications.contract import Send
from notifications.failures import Rejected
from notifications.models import Delivery, Destination
from notifications.outbound import results
from notifications.outbound.flights import SHARED_BY, Flight, Flights, Share, as_failure, shares_of

Status = Delivery.Status

# Longer than any flight. After it, the delivery of a killed worker is due again.
LEASE = timedelta(minutes=2)
# Requests for one player's own destinations, and as many again for the groups' that they gave.
REQUESTS_AN_HOUR = 600
# A notification that cannot be worded is tried again for this long.
FAULTS_FOR = timedelta(hours=1)

_HOUR = timedelta(hours=1)
# So many deliveries are read at a time, and again when they are this many seconds old. Each reading
# passes over all that wait for a hanging destination, so it must not happen for every few.
_READ, _READ_AGAIN_SECONDS = 200, 0.5
# So many are started before those that have ended are marked.
_STARTED_AT_ONCE = 8
# While requests hang, new work is looked for this often.
_LOOK_AGAIN_SECONDS = 0.1


class _Due(NamedTuple):
    pk: int
    attempts: int
    shares: list[Share]


def send_due(is_stopping: Callable[[], bool] = lambda: False) -> None:
    """Returns when nothing is due and nothing is on its way."""
    flights, read_at = Flights(), 0.0
    due: list[_Due] = []
    while True:
        if is_stopping():
            due = []
        elif not due or time.perf_counter() - read_at > _READ_AGAIN_SECONDS:
            due, read_at = _read_due(flights), time.perf_counter()
        if not (due or flights):
            return
        started = _start_some(due, flights)
        for flight in flights.landed(wait=0 if started else _LOOK_AGAIN_SECONDS):
            results.record(flight.delivery, flight.destination, flight.failure)


def _read_due(flights: Flights) -> list[_Due]:
    due = Delivery.objects.filter(status=Status.WAITING, due_at__lte=timezone.now())
    ready = due.exclude(flights.without_room()).order_by("pk")
    rows = ready.values_list("pk", "attempts", *SHARED_BY)[:_READ]
    return [_Due(pk, attempts, shares_of(*fields)) for pk, attempts, *fields in rows]


def _start_some(due: list[_Due], flights: Flights) -> int:
    """Take those that have room out of the list, and say how many."""
    taken = 0
    for each in list(due):
        if taken < _STARTED_AT_ONCE and flights.has_room(each.shares):
            taken += 1
            due.remove(each)
            if delivery := _claim(each.pk, each.attempts):
                _start(delivery, each.shares, flights)
    return taken


def _claim(pk: int, attempts: int) -> Delivery | None:
    """None if another worker was first."""
    row = Delivery.objects.filter(pk=pk, status=Status.WAITING)
    lease = {"attempts": attempts + 1, "due_at": timezone.now() + LEASE}
    if not row.filter(attempts=attempts).update(**lease):
        return None
    claimed = row.filter(attempts=attempts + 1)
    return next(iter(claimed.select_related("destination__owner", "notification__player")), None)


def _start(delivery: Delivery, shares: list[Share], flights: Flights) -> None:
    if (destination := delivery.destination) is None:
        results.finish(delivery, Status.DROPPED)
        return
    now = timezone.now()
    try:
        send = _prepare(delivery, destination, now)
    except Postpone as postponed:
        results.if_still_claimed(delivery).update(due_at=postponed.until)
    except Exception as error:
        failure = as_failure(error, delivery)
        if failure is error:
            results.record(delivery, destination, failure)
        # The fault is the site's, so it does not count against the destination. The lease is its
        # wait for another try.
        elif _is_test(delivery) or now - delivery.notification.created_at > FAULTS_FOR:
            results.finish(delivery, Status.FAILED, failure)
    else:
        if send:
            flights.start(Flight(delivery, destination), shares, send)
        else:
            results.finish(delivery, Status.DROPPED)


def _prepare(delivery: Delivery, destination: Destination, now: datetime) -> Send | None:
    """None if it is no longer wanted. It may postpone."""
    notification, is_test = delivery.notification, _is_test(delivery)
    if settings.RALLY_REHEARSAL:
        # A copy of a site holds its players' real addresses.
        if is_test:
            raise Rejected("rehearsal")
        return None
    if not is_test:
        if not (destination.owner.is_active and policy.takes(destination, notification.kind)):
            return None
        if destination.paused_until and destination.paused_until > now:
            raise Postpone(destination.paused_until)
    if (message := kinds.find(notification.kind).word(notification)) is None:
        return None
    if not is_test:
        policy.wait_for_quiet_hours(notification, now)
        _wait_for_rate_limit(destination, now)
    message = replace(message, kind=notification.kind, id=_message_id(delivery))
    return channels.by_name()[destination.channel].prepare(destination, message)


def _is_test(delivery: Delivery) -> bool:
    return delivery.notification.kind == destinations.TEST


def _wait_for_rate_limit(destination: Destination, now: datetime) -> None:
    key = f"notify:{'groups' if destination.group else 'own'}:{destination.owner_id}"
    if not limits.allow(key, limit=REQUESTS_AN_HOUR, per=_HOUR):
        raise Postpone(now + timedelta(seconds=limits.seconds_left(key, per=_HOUR)))


def _message_id(delivery: Delivery) -> str:
    """A cause may hold a seat's key, so it is never sent as it is."""
    named = f"{delivery.notification_id}\n{delivery.destination_id}"
    return hashlib.sha256(named.encode()).hexdigest()[:32]
