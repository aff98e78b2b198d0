"""Where other apps post mail, and say how each kind is composed."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.utils import timezone

from mailroom import wake
from mailroom.letters import Letter
from mailroom.models import OutgoingMail

Composer = Callable[[OutgoingMail], Letter | None]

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
    OutgoingMail.objects.bulk_create([row], ignore_conflicts=True)
    wake.after_commit("mailroom.send")


def compose(row: OutgoingMail) -> Letter | None:
    if row.kind not in _composers:
        raise LookupError(
            f"No composer for {row.kind!r} mail. Call outbox.register in the app's ready()."
        )
    return _composers[row.kind](row)


def withdraw(cause_prefix: str) -> dict[str, Any] | None:
    """Take back a mail that is not yet due, and give its facts, so that another can carry them."""
    untouched = OutgoingMail.objects.filter(
        status=OutgoingMail.Status.WAITING, attempts=0, due_at__gt=timezone.now()
    )
    row = max(untouched.filter(cause__startswith=cause_prefix), key=lambda r: r.pk, default=None)
    taken = row and untouched.filter(pk=row.pk).update(
        status=OutgoingMail.Status.DROPPED,
        facts={},
        finished_at=timezone.now(),
        note="Sent as part of another mail.",
    )
    return dict(row.facts) if row and taken else None


def hasten(cause: str) -> None:
    """Let a mail that was posted for later leave now."""
    now = timezone.now()
    untouched = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING, attempts=0)
    if untouched.filter(cause=cause, due_at__gt=now).update(due_at=now):
        wake.after_commit("mailroom.send")


def finished_at(cause: str) -> datetime | None:
    """When the mail was sent or given up; None while it waits."""
    return OutgoingMail.objects.filter(cause=cause).values_list("finished_at", flat=True).first()
