"""A turn that is not in: remind its player, wait out the deadline, then have a bot play it."""

from datetime import datetime, timedelta

from accounts.models import Player
from games import bot_levels
from games.announcements import Announcement, Kind
from games.engines.core.phrases import count
from games.models import Channel, Game, Hand
from games.notices import notify
from games.play import bots, chat, control, deadlines
from games.play.locking import locked
from games.queries import timing
from games.queries.outcome import Outcome
from mailroom.inbound import inbox
from notifications import policy

MISSES_TO_LOSE_A_SEAT = 3
_RECHECK_AFTER = timedelta(minutes=1)


def check_hand(game_id: int, hand_id: int, now: datetime) -> None:
    with locked(game_id) as game:
        if (hand := _advance(game, hand_id, now)) is None:
            return
    early = hand.reminder == deadlines.FORCED and hand.deadline is not None and hand.deadline > now
    channel = Channel.FORCED if early else Channel.DEADLINE
    if hand.seat.covered_until:
        channel = Channel.COVER
    message = bots.plan_turn(game, hand.phase, hand, bot_levels.STAND_IN, channel)
    # Check again: the player may have moved, or paused the game, while the bot was thinking.
    with locked(game_id) as game:
        if (hand := _advance(game, hand_id, now)) is None:
            return
        if bool(hand.seat.covered_until) != (channel == Channel.COVER):
            return
        if (outcome := bots.submit_turn(hand, message)).applied and channel != Channel.COVER:
            outcome.by_stand_in = True
            if early:
                outcome.notes.append("An organiser ended this phase early. It is not a miss.")
            elif _was_never_warned(hand, now):
                outcome.notes.append(
                    "The site could not send your reminder, so this is not a miss."
                )
            else:
                _count_miss(game, hand, outcome, now)
            if player := hand.seat.player:
                notify.receipt_without_reply(hand.seat, player, outcome, now)


def _advance(game: Game, hand_id: int, now: datetime) -> Hand | None:
    """Give the hand if its time is up. If not, send any reminder that is due and move `due_at`."""
    due = Hand.objects.filter(pk=hand_id, awaited=True, due_at__lte=now)
    if (hand := due.select_related("seat__player", "phase", "order").first()) is None:
        return None
    player, deadline = hand.seat.person, hand.deadline
    if player is None:
        hand.due_at = None
    elif hand.seat.covered_until:
        return hand
    elif deadline is None:
        deadlines.start_last_call(game, hand, now)
        return None
    elif not hand.reminder:
        hand.reminder = notify.reminder(hand, player, deadline)
        hand.due_at = max(deadline + timing.GRACE, now + _RECHECK_AFTER)
    elif (expiry := _expiry(hand, player, deadline, now)) > now:
        hand.due_at = expiry
    elif inbox.has_unread(hand.seat.targets, before=now) or not inbox.has_looked_since(expiry):
        hand.due_at = now + _RECHECK_AFTER
    else:
        return hand
    hand.save(update_fields=["reminder", "due_at"])
    return None


def _expiry(hand: Hand, player: Player, deadline: datetime, now: datetime) -> datetime:
    """When the stand-in may play: after the grace, and not before there was time to act."""
    # The grace runs from the original deadline, not from one extended for a late reminder.
    expiry = deadline - hand.extension + timing.GRACE
    if hand.reminder == deadlines.FORCED:
        return hand.asked_at
    if hand.reminder == deadlines.WAIVED:
        return expiry
    warned = policy.warned(hand.reminder, player, now)
    if warned.at is None:
        # A table must not wait for ever on a reminder that can never arrive.
        return max(expiry, deadline) if warned.failed else now + _RECHECK_AFTER
    told = policy.first_told(notify.turn_cause(hand.seat, player, hand.phase.number))
    # If the turn's own notice left late, add that delay, less what an outage has already added.
    held_up = (told or hand.asked_at) - hand.asked_at - hand.extra_time
    if held_up > timing.USUAL_MAIL_DELAY:
        expiry += held_up
    return max(expiry, deadline, timing.act_by(player, warned.at))


def _was_never_warned(hand: Hand, now: datetime) -> bool:
    if hand.reminder in (deadlines.WAIVED, deadlines.FORCED) or hand.seat.player is None:
        return False
    return policy.warned(hand.reminder, hand.seat.player, now).failed


def _count_miss(game: Game, hand: Hand, outcome: Outcome, now: datetime) -> None:
    seat, player = hand.seat, hand.seat.player
    assert player is not None
    seat.misses_in_a_row += 1
    if (left := MISSES_TO_LOSE_A_SEAT - seat.misses_in_a_row) > 0:
        seat.save(update_fields=["misses_in_a_row"])
        chat.announce(game, Announcement(Kind.MISSED, player, phase=hand.phase.label_phrase), now)
        advice = ' If you are away, reply "vacation 7 days" to stop your clock.'
        or_cover = ' To let a bot play for you with no more misses, reply "cover 7 days".'
        outcome.notes.append(
            f"After {count(left, 'more miss', 'more misses')} in a row, a bot takes your seat."
            + advice * game.heeds_vacations
            + or_cover * game.aids
        )
    else:
        announcement = Announcement(Kind.LOST_SEAT, player, turns=seat.misses_in_a_row)
        control.give_to_bot(game, seat, announcement, now)
