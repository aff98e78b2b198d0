"""When the site's mail allowance runs low, space out a player's turn mails and combine them.

One row's mail then carries the turns of others. Those rows are marked with its id, and are dropped
only once it has been sent. So a failed mail loses no turn, and no deadline starts to run before
the player has been told.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import QuerySet

from games.queries.outcome import Outcome
from mailroom.models import OutgoingMail
from mailroom.outbound import allowance, outbox
from mailroom.outbound.returned_mail import CARRIED_BY

Status = OutgoingMail.Status

NOTE = (
    "Mail is rationed for now: a clean turn gets no receipt, and new turns may come late "
    "and together. You lose no time by it, and the site is always up to date."
)
LONGEST_GAP = timedelta(hours=6)
LONGEST_GAP_FOR_REMINDER = timedelta(hours=1)
# The gap changes as others play, so a mail that waits is looked at again this often.
RECHECK_AFTER = timedelta(minutes=15)


def is_routine(outcome: Outcome) -> bool:
    """Whether its receipt can be skipped to save mail."""
    return outcome.is_routine and not outcome.by_stand_in


def unsent_turn_mails(row: OutgoingMail) -> list[OutgoingMail]:
    """The turn mails and reminders that this row's recipient has yet to get, oldest first."""
    rows = list(_waiting(row).order_by("pk"))
    told = _sent_among(other.facts.get(CARRIED_BY) for other in rows)
    return [other for other in rows if other.facts.get(CARRIED_BY) not in told]


def was_carried(row: OutgoingMail) -> bool:
    return CARRIED_BY in row.facts and bool(_sent_among([row.facts[CARRIED_BY]]))


def carry(row: OutgoingMail, others: Iterable[OutgoingMail]) -> None:
    for other in others:
        if other.pk != row.pk:
            _waiting(row).filter(pk=other.pk).update(facts=other.facts | {CARRIED_BY: row.pk})


def forget_carried(row: OutgoingMail) -> None:
    """An earlier try of this mail may have shown turns that this one will not."""
    if row.attempts > 1:
        for other in _waiting(row).filter(**{f"facts__{CARRIED_BY}": row.pk}):
            del other.facts[CARRIED_BY]
            _waiting(row).filter(pk=other.pk).update(facts=other.facts)


def wait_for_turn_mail(cause: str, now: datetime) -> None:
    """Postpone a reminder until its turn's mail is sent, since a delay there moves the deadline."""
    if allowance.budgets():
        waiting = OutgoingMail.objects.filter(cause=cause, status=Status.WAITING)
        if due := waiting.values_list("due_at", flat=True).first():
            raise outbox.Postpone(min(max(due, now) + timedelta(seconds=1), now + RECHECK_AFTER))


def wait_for_gap(row: OutgoingMail, now: datetime) -> None:
    """Postpone the row if its recipient's last turn mail was too recent."""
    if last := allowance.last_turn_mail(row.to):
        reminding = _waiting(row).filter(kind="reminder").exists()
        longest = LONGEST_GAP_FOR_REMINDER if reminding else LONGEST_GAP
        if (until := last + min(allowance.turn_mail_interval(row.to), longest)) > now:
            raise outbox.Postpone(min(until, now + RECHECK_AFTER))


def _waiting(row: OutgoingMail) -> QuerySet[OutgoingMail]:
    return OutgoingMail.objects.filter(
        status=Status.WAITING, to=row.to, kind__in=("turn", "reminder")
    )


def _sent_among(ids: Iterable[int | None]) -> set[int]:
    sent = OutgoingMail.objects.filter(pk__in=set(filter(None, ids)), status=Status.SENT)
    return set(sent.values_list("pk", flat=True))
