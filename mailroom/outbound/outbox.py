"""Where other apps post mail, and say how each kind is composed."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from mailroom import enqueue
from mailroom.models import OutgoingMail
from mailroom.notes import Kind, Note
from mailroom.outbound.letters import Letter

Composer = Callable[[OutgoingMail], Letter | None]

GIVE_UP_AFTER = timedelta(days=3)
_FAILED_BY_US = Q(status=OutgoingMail.Status.SET_ASIDE, bounced=False)

_composers: dict[str, Composer] = {}


class Postpone(Exception):
    """Raised by a composer whose mail still matters, but must not leave before this time."""

    def __init__(self, until: datetime) -> None:
        self.until = until


def register(kind: str, composer: Composer) -> None:
    """The composer runs at sending, outside any transaction; None drops the mail."""
    _composers[kind] = composer


def post(
    *,
    kind: str,
    cause: str,
    to: str,
    facts: dict[str, Any],
    urgent: bool = False,
    not_before: datetime | None = None,
) -> None:
    """Record a mail in the caller's transaction. A cause already recorded changes nothing."""
    due_at = not_before or timezone.now()
    row = OutgoingMail(kind=kind, cause=cause, to=to, facts=facts, urgent=urgent, due_at=due_at)
    post_all([row])


def post_all(rows: list[OutgoingMail]) -> None:
    """The same for several mails, in one statement."""
    if rows:
        OutgoingMail.objects.bulk_create(rows, ignore_conflicts=True)
        enqueue.after_commit("mailroom.send")


def compose(row: OutgoingMail) -> Letter | None:
    if row.kind not in _composers:
        raise LookupError(
            f"No composer for {row.kind!r} mail. Call outbox.register in the app's ready()."
        )
    return _composers[row.kind](row)


def withdraw(kind: str, *wanted: tuple[str, str]) -> list[dict[str, Any] | None]:
    """Drop mails that are not yet due, and return their facts to be merged into other mail.

    Each is asked for by its address and the start of its cause.
    """
    now = timezone.now()
    waiting = _not_yet_tried(now).filter(kind=kind, to__in=[to for to, _ in wanted])
    rows = list(waiting.only("to", "cause", "facts"))
    return [
        _withdraw_latest([r for r in rows if r.to == to and r.cause.startswith(start)], now)
        for to, start in wanted
    ]


def _withdraw_latest(rows: list[OutgoingMail], now: datetime) -> dict[str, Any] | None:
    row = max(rows, key=lambda r: r.pk, default=None)
    taken = row and _not_yet_tried(now).filter(pk=row.pk).update(
        status=OutgoingMail.Status.DROPPED,
        facts={},
        finished_at=timezone.now(),
        **Note(Kind.MERGED).fields(),
    )
    return dict(row.facts) if row and taken else None


def send_now(cause: str) -> None:
    """Let a mail that was posted for later leave now."""
    now = timezone.now()
    if _not_yet_tried(now).filter(cause=cause).update(due_at=now):
        enqueue.after_commit("mailroom.send")


def finished_at(cause: str) -> datetime | None:
    """When the site had done its part: the mail was sent, was not wanted, or bounced.

    None while it waits, and also once it is set aside for a fault of the site's.
    """
    rows = OutgoingMail.objects.filter(cause=cause).exclude(_FAILED_BY_US)
    return rows.values_list("finished_at", flat=True).first()


def is_given_up(cause: str) -> bool:
    """Whether this one mail will not leave, and the host has had some days to fix that.

    An outage gives up no mail.
    """
    failed = OutgoingMail.objects.filter(_FAILED_BY_US, cause=cause)
    return failed.filter(created_at__lte=timezone.now() - GIVE_UP_AFTER).exists()


def _not_yet_tried(now: datetime) -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(
        status=OutgoingMail.Status.WAITING, attempts=0, due_at__gt=now
    )
