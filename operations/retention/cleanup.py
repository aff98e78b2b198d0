"""Delete expired rows and old mail, one batch at a time."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import RateWindow
from games.models import Hand
from mailroom.inbound.mailbox import polling
from mailroom.models import IncomingMail, LocalMail, OutgoingMail, PolledMailbox, ReplyToken
from moderation.models import Report
from notifications.models import Delivery, Destination, Notification
from operations.models import Submission
from operations.resubmission.store import KEPT_FOR
from operations.retention import in_play

BATCH = 500
KEEP_NOTIFICATIONS = timedelta(days=30)
KEEP_REPORTS = timedelta(days=90)  # once they are dealt with
# A mailbox is searched by whole days, in its server's time zone.
_SEARCH_SLACK = timedelta(days=2)


class Cursor(NamedTuple):
    """How far a pass has come: which table, and the last id seen in it."""

    step: int = 0
    after: int = 0


def tidy(cursor: Cursor, now: datetime) -> Cursor | None:
    """Do one batch, and say where to go on; None when the pass is over."""
    expired: list[QuerySet[Any]] = [
        Session.objects.filter(expire_date__lt=now),
        RateWindow.objects.filter(closes__lt=now),
        Submission.objects.filter(at__lt=now - KEPT_FOR),
        _old_notifications(now),
        Report.objects.filter(closed_at__lt=now - KEEP_REPORTS),
        # Its address was erased when it stopped, and its owner has had time to see why.
        Destination.objects.filter(address="", stopped_at__lt=now - KEEP_NOTIFICATIONS),
    ]
    steps = [partial(_delete_some, rows) for rows in expired]
    if settings.RALLY_KEEP_MAIL_DAYS:
        old_mail = (_outgoing, _incoming, _local, _revoked_tokens)
        steps += [partial(step, cursor.after, now) for step in old_mail]
    if cursor.step >= len(steps):
        return None
    after = steps[cursor.step]()
    return Cursor(cursor.step + 1) if after is None else Cursor(cursor.step, after)


def _old_notifications(now: datetime) -> QuerySet[Notification]:
    """A reminder is kept while its turn is open, since it shows that the player was warned."""
    waiting = Delivery.objects.filter(status=Delivery.Status.WAITING).values("notification")
    warnings = Hand.objects.filter(awaited=True).values("reminder")
    old = Notification.objects.filter(created_at__lt=now - KEEP_NOTIFICATIONS)
    return old.exclude(cause__in=waiting).exclude(cause__in=warnings)


def _outgoing(after: int, now: datetime) -> int | None:
    done = (OutgoingMail.Status.SENT, OutgoingMail.Status.DROPPED)
    old = OutgoingMail.objects.filter(status__in=done, finished_at__lt=_cutoff(now))
    return _delete_unneeded(old, "created_at", after, now, in_play.outgoing)


def _incoming(after: int, now: datetime) -> int | None:
    cutoff = _cutoff(now)
    if account := settings.RALLY_IMAP:
        # A renumbered mailbox is read again from some way back, and must yield only repeats.
        polled = PolledMailbox.objects.filter(name=account.name).first()
        looked_at = (polled and polled.looked_at) or now
        cutoff = min(cutoff, looked_at - polling.FIRST_LOOK - _SEARCH_SLACK)
    done = (IncomingMail.Status.READ, IncomingMail.Status.IGNORED)
    old = IncomingMail.objects.filter(status__in=done, finished_at__lt=cutoff)
    return _delete_unneeded(old, "received_at", after, now, in_play.incoming)


def _local(after: int, now: datetime) -> int | None:
    old = LocalMail.objects.filter(created_at__lt=_cutoff(now))
    return _delete_unneeded(old, "created_at", after, now, in_play.local)


def _revoked_tokens(after: int, now: datetime) -> int | None:
    # Its replies would go with it.
    answered = Exists(IncomingMail.objects.filter(token=OuterRef("pk")))
    old = ReplyToken.objects.filter(~answered, revoked_at__lt=_cutoff(now))
    return _delete_unneeded(old, "created_at", after, now, lambda rows: set())


def _cutoff(now: datetime) -> datetime:
    return now - timedelta(days=settings.RALLY_KEEP_MAIL_DAYS)


def _delete_some(rows: QuerySet[Any]) -> int | None:
    batch = list(rows.values_list("pk", flat=True)[:BATCH])
    rows.filter(pk__in=batch).delete()
    return 0 if len(batch) == BATCH else None


def _delete_unneeded(
    old: QuerySet[Any],
    created_field: str,
    after: int,
    now: datetime,
    needed: Callable[[QuerySet[Any]], set[int]],
) -> int | None:
    """Go by id through all rows, so that a batch is bounded however many must be kept."""
    following = old.model.objects.filter(pk__gt=after).order_by("pk")
    window = dict(following.values_list("pk", created_field)[:BATCH])
    # Ids rise with time, so all that follows a young batch is young.
    if not window or min(window.values()) >= _cutoff(now):
        return None
    last: int = max(window)
    batch = old.filter(pk__gt=after, pk__lte=last)
    batch.exclude(pk__in=needed(batch)).delete()
    return last
