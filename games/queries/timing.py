"""How much time a player has: whether a turn can wait for their digest, or be taken back."""

from datetime import datetime, timedelta

from accounts import hours
from accounts.models import Player
from games.models import Hand

# How long after a deadline the stand-in waits.
GRACE = timedelta(hours=1)
# The least that a player is left after a reminder or a digest, outside their quiet hours.
TIME_TO_ACT = timedelta(hours=2)
# A mail that left later than this was held up by an outage, not by its ordinary delays.
USUAL_MAIL_DELAY = timedelta(minutes=15)


def act_by(player: Player, told_at: datetime) -> datetime:
    """When the player will have had `TIME_TO_ACT` outside their quiet hours."""
    return hours.Hours.of(player).after_waking(TIME_TO_ACT, told_at)


def is_sealed(hand: Hand, now: datetime) -> bool:
    """Whether a submitted turn is too near its deadline to be undone.

    An open turn is owed a reminder and time to act, so undoing it would stretch the deadline.
    """
    if hand.deadline is None or hand.seat.player is None:
        return False
    unwarned = not hand.reminder and act_by(hand.seat.player, now) > hand.deadline + GRACE
    return unwarned or now > hand.deadline


def next_digest(player: Player, after: datetime) -> datetime | None:
    if player.digest_at is None:
        return None
    return hours.next_time(player.digest_at, hours.zone(player.time_zone), after)


def digest_in_time(player: Player, after: datetime, deadline: datetime | None) -> datetime | None:
    """The next digest, if it leaves time to act before the deadline."""
    digest = next_digest(player, after)
    return None if digest and deadline and act_by(player, digest) > deadline else digest


def digest_setting(player: Player) -> str:
    """Kept with a planned digest, to tell at sending whether it has been moved."""
    return f"{player.digest_at} {player.time_zone}"
