"""How the site is keeping up, for staff. It reads no hand, mail body, address or token."""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from celery import current_app
from django.conf import settings
from django.db.models import Count, Min, Q, QuerySet

from games.engines import registry
from games.models import Game, Hand, Heartbeat, Phase
from mailroom.models import IncomingMail, OutgoingMail
from notifications.models import Delivery
from rally.celery import QUEUES
from ratings import updates

logger = logging.getLogger(__name__)

LATE_SHOWN = 10
DAY, WEEK = timedelta(days=1), timedelta(days=7)


@dataclass(frozen=True)
class Lag:
    """Work that is due, and for how long its oldest piece has been."""

    what: str
    count: int
    wait: timedelta | None
    is_mail_to_send: bool

    @property
    def is_slow(self) -> bool:
        return self.wait is not None and self.wait > longest_normal_wait()


@dataclass(frozen=True)
class Traffic:
    what: str
    day: int
    week: int


def longest_normal_wait() -> timedelta:
    """Work whose task was lost waits for a sweep, and the clock's heartbeat may be 30 s old."""
    return timedelta(minutes=2, seconds=settings.RALLY_SWEEP_SECONDS)


def games_by_state() -> list[tuple[str, int]]:
    counts = dict(Game.objects.values_list("status").annotate(Count("pk")))
    return [(status.label, counts.get(status, 0)) for status in Game.Status]


def late_phases(now: datetime) -> tuple[int, list[dict[str, Any]]]:
    """How many phases wait on someone whose deadline has passed, and the latest of them."""
    hands = Hand.objects.filter(awaited=True, deadline__lt=now, seat__bot="")
    phases = hands.values(
        "phase__game", "phase__game__name", "phase__game__title", "phase__label_phrase"
    )
    late = phases.annotate(since=Min("deadline"), players=Count("pk")).order_by("since")
    rows: list[dict[str, Any]] = [dict(row) for row in late[:LATE_SHOWN]]
    for row in rows:
        title = registry.find(row["phase__game__title"])
        row["label"] = title.in_words(row["phase__label_phrase"])
        row["wait"] = now - row["since"]
    return late.count(), rows


def since_heartbeat(now: datetime) -> timedelta | None:
    beat = Heartbeat.objects.first()
    return now - beat.at if beat else None


def lags(now: datetime) -> list[Lag]:
    # What is set aside waits for a person, not for a worker.
    phases = Phase.objects.filter(game__fault="", closed_at__isnull=False, resolved_at=None)
    hands = Hand.objects.filter(awaited=True, seat__game__fault="")
    unsent = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING, due_at__lte=now)
    unread = IncomingMail.objects.filter(status=IncomingMail.Status.UNREAD)
    undelivered = Delivery.objects.filter(status=Delivery.Status.WAITING, due_at__lte=now)
    work: list[tuple[str, QuerySet[Any], str]] = [
        ("Phases to resolve", phases, "closed_at"),
        ("Bots' turns", hands.exclude(seat__bot=""), "asked_at"),
        ("Reminders and deadlines", hands.filter(due_at__lte=now), "due_at"),
        ("Mail to send", unsent, "due_at"),
        ("Notifications to send", undelivered, "due_at"),
        ("Replies to read", unread, "received_at"),
        ("Games to rate", updates.waiting(now), "finished_at"),
    ]
    found = []
    for what, rows, since in work:
        due = rows.aggregate(count=Count("pk"), oldest=Min(since))
        wait = due["oldest"] and now - due["oldest"]
        found.append(Lag(what, due["count"], wait, is_mail_to_send=rows is unsent))
    return found


def queue_lengths() -> dict[str, int] | None:
    """None if the broker does not answer. Its settings allow one short try."""
    try:
        with current_app.connection_for_write() as broker:
            channel: Any = broker.default_channel
            return {queue: channel.queue_declare(queue).message_count for queue in sorted(QUEUES)}
    except Exception as error:
        # Each broker has errors of its own, and this page is needed most when one is down.
        logger.warning("Could not read the queues: %s", error)
        return None


def mail_out(now: datetime) -> list[Traffic]:
    names = {"sent": "Sent", "dropped": "Dropped, no longer needed", "set_aside": "Set aside"}
    return _traffic(OutgoingMail.objects.all(), names, now)


def mail_in(now: datetime) -> list[Traffic]:
    names = {"read": "Read", "ignored": "Ignored", "set_aside": "Set aside"}
    return _traffic(IncomingMail.objects.all(), names, now)


def mail_held(now: datetime) -> int:
    """Waiting for its sending time, the allowance or another try."""
    return OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING, due_at__gt=now).count()


def _traffic(mail: QuerySet[Any], names: dict[str, str], now: datetime) -> list[Traffic]:
    recent = mail.filter(finished_at__gt=now - WEEK).values_list("status")
    rows = recent.annotate(day=Count("pk", filter=Q(finished_at__gt=now - DAY)), week=Count("pk"))
    counts = {status: (day, week) for status, day, week in rows}
    return [Traffic(name, *counts.get(status, (0, 0))) for status, name in names.items()]
