"""Record what is owed, in the caller's transaction. A cause already recorded changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from mailroom import enqueue
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from notifications import policy
from notifications.models import Delivery, Destination, Notification

SEND = "notifications.send"


@dataclass(frozen=True, kw_only=True)
class Owed:
    """Something for a player or, with `group`, for a table's or an event's destinations."""

    kind: str
    cause: str
    facts: dict[str, Any] = field(default_factory=dict)
    player: Player | None = None
    group: str = ""
    not_before: datetime | None = None
    # Mail is for an address, which may have no account yet, and may carry more and leave later.
    mail_to: str = ""
    mail_facts: dict[str, Any] = field(default_factory=dict)
    mail_not_before: datetime | None = None


def record(*owed: Owed) -> None:
    """For those with no destination, this adds one query to their mail, and no row."""
    now = timezone.now()
    outbox.post_all([_mail(each, now) for each in owed if each.mail_to])
    players = {each.player.pk for each in owed if each.player}
    groups = {each.group for each in owed if each.group}
    if players or groups:
        theirs = Q(group="", owner__in=players) | Q(group__in=groups)
        working = Destination.objects.filter(theirs, stopped_at=None)
        found = list(working.only("owner", "group", "muted", "stopped_at").order_by())
        _store([(each, d) for each in owed for d in found if _takes(d, each)], now)


def record_for(destination: Destination, owed: Owed) -> None:
    """For this one destination, whatever it takes and even if it has stopped."""
    _store([(owed, destination)], timezone.now())


def _mail(owed: Owed, now: datetime) -> OutgoingMail:
    return OutgoingMail(
        kind=owed.kind,
        cause=owed.cause,
        to=owed.mail_to,
        facts=owed.facts | owed.mail_facts,
        due_at=owed.mail_not_before or now,
    )


def _takes(destination: Destination, owed: Owed) -> bool:
    if owed.group or destination.group:
        return owed.group == destination.group
    is_theirs = owed.player is not None and owed.player.pk == destination.owner_id
    return is_theirs and policy.takes(destination, owed.kind)


def _store(pairs: Sequence[tuple[Owed, Destination]], now: datetime) -> None:
    if not pairs:
        return
    notifications = [
        Notification(kind=o.kind, cause=o.cause, player=o.player, group=o.group, facts=o.facts)
        for o in {owed.cause: owed for owed, _ in pairs}.values()
    ]
    deliveries = [
        Delivery(notification_id=owed.cause, destination=destination, due_at=owed.not_before or now)
        for owed, destination in pairs
    ]
    with transaction.atomic(savepoint=False):
        Notification.objects.bulk_create(notifications, ignore_conflicts=True)
        Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)
    enqueue.after_commit(SEND)
