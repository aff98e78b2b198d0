"""Extend a deadline if its reminder is sent too late to act on."""

from datetime import datetime

from accounts.hours import Hours
from accounts.models import Player
from games.models import Hand, MovedBy
from games.pace import whole_minute
from games.queries import timing
from mailroom.models import OutgoingMail
from notifications import policy
from notifications.categories import Category


def extend_deadline(hand: Hand, player: Player, now: datetime) -> None:
    """Move the deadline if the hand's reminder has yet to reach anyone, and is too late."""
    if hand.deadline is None or not hand.reminder:
        return
    waiting = OutgoingMail.objects.filter(cause=hand.reminder, status=OutgoingMail.Status.WAITING)
    if (posted := waiting.values_list("created_at", flat=True).first()) is None:
        return
    held_up = now - posted > timing.USUAL_MAIL_DELAY
    later = whole_minute(timing.act_by(player, now))
    if (
        not (held_up or hand.deadline - now < timing.USUAL_MAIL_DELAY)
        or later - hand.deadline < timing.USUAL_MAIL_DELAY
        or not policy.is_mailed(player, Category.REMINDER)
        or policy.delivered_at(hand.reminder)
    ):
        return
    just_now = now - timing.USUAL_MAIL_DELAY
    slept = not held_up and Hours.of(player).awake_from(just_now) > just_now
    # No lock is held, so a vacation or a pause may have given the turn another deadline.
    unchanged = Hand.objects.filter(pk=hand.pk, deadline=hand.deadline, reminder=hand.reminder)
    unchanged.update(
        deadline=later,
        extension=hand.extension + (later - hand.deadline),
        moved_by=MovedBy.QUIET_HOURS if slept else MovedBy.LATE_REMINDER,
    )
    hand.refresh_from_db(fields=["deadline", "extension", "moved_by"])
