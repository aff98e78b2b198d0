"""Send what is due: claim a delivery, word it, send it, and only then mark it.

One thread does all the work on the database. Only the requests have threads of their own.
"""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts import limits
from mailroom.outbound.outbox import Postpone
from notifications import channels, destinations, kinds, policy
from notifications.contract import Send
from notifications.failures import Rejected
from notifications.models import Delivery, Destination
from notifications.outbound import results
from notifications.outbound.flights import Flights, as_failure

Status = Delivery.Status

# Longer than any flight. After it, the delivery of a killed worker is due again.
LEASE = timedelta(minutes=2)
# Requests for one player's own destinations, and as many again for the groups' that they gave.
REQUESTS_AN_HOUR = 600
# A notification that cannot be worded is tried again for this long.
FAULTS_FOR = timedelta(hours=1)

_HOUR = timedelta(hours=1)
_BATCH = 16
# While requests hang, new work is looked for this often.
_LOOK_AGAIN_SECONDS = 0.1


def send_due(is_stopping: Callable[[], bool] = lambda: False) -> None:
    """Returns when nothing is due and nothing is on its way."""
    flights = Flights()
    while (found := not is_stopping() and _start_some(flights)) or flights:
        for flight in flights.landed(wait=0 if found else _LOOK_AGAIN_SECONDS):
            results.record(flight.delivery, flight.destination, flight.failure)


def _start_some(flights: Flights) -> bool:
    """False if nothing that is due has room."""
    due = Delivery.objects.filter(status=Status.WAITING, due_at__lte=timezone.now())
    ready = due.exclude(flights.without_room()).select_related("destination").order_by("pk")
    batch = list(ready[:_BATCH])
    for delivery in batch:
        destination = delivery.destination
        if destination is None:
            results.finish(delivery, Status.DROPPED)
        elif flights.has_room(destination) and _claim(delivery):
            _start(delivery, destination, flights)
    return bool(batch)


def _claim(delivery: Delivery) -> bool:
    claim = {"attempts": delivery.attempts + 1, "due_at": timezone.now() + LEASE}
    claimed = results.if_still_claimed(delivery).update(**claim)
    delivery.attempts += 1
    return bool(claimed)


def _start(delivery: Delivery, destination: Destination, flights: Flights) -> None:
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
            flights.start(delivery, destination, send)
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
