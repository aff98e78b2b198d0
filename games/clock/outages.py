"""Notice that the site was down, and move every running deadline by as long.

A system clock that jumps ahead looks just the same, so the time is taken back if it returns.
"""

import logging
import math
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal

from accounts.hours import Hours
from accounts.models import Player
from games.models import Game, Hand, Heartbeat, MovedBy, Phase
from games.play import deadlines
from games.play.locking import locked
from games.queries import timing
from mailroom import clock_steps
from notifications import clock_steps as notification_times
from notifications import policy

logger = logging.getLogger(__name__)

# Sent with `span`: how long the site was down. It is negative when an outage is taken back.
time_lost = Signal()

# A shorter gap is a restart or a busy queue, which the grace after a deadline covers.
MIN_OUTAGE = timedelta(minutes=10)
# A gap may be the system clock jumping, so it is trusted only after running on for this long.
TRUST_TIME_AFTER = timedelta(minutes=30)
_MINUTE = timedelta(minutes=1)
_HEARTBEAT_EVERY = timedelta(seconds=30)
# A site that is only ever up in a player's quiet hours would owe them waking hours for ever.
_LONGEST_OWED = timedelta(days=3)


def record_heartbeat(now: datetime) -> bool:
    """Handle any gap since the last tick. True if the system clock can be trusted.

    Until it can, do nothing by it that cannot be undone.
    """
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0]
    if abs(gap := now - last.at) >= _HEARTBEAT_EVERY:
        # One transaction: a second clock waits here, and so sees no deadline before it has moved.
        with transaction.atomic():
            if Heartbeat.objects.filter(at=last.at).update(at=now):
                if gap > MIN_OUTAGE:
                    _handle_outage(last.at, now)
                elif gap < -_MINUTE:
                    _handle_clock_set_back(last, now)
    just_resumed = last.resumed_at is not None and now - last.resumed_at < TRUST_TIME_AFTER
    return abs(gap) <= MIN_OUTAGE and not just_resumed


def make_up_for_late_phases() -> None:
    """Extend the phases that were opened too late to be extended with the rest.

    A worker that is suspended in mid-task wakes up and opens its phase with the old time.
    """
    last = Heartbeat.objects.get(pk=1)
    if last.stopped_at is None or last.resumed_at is None:
        return
    asked = (last.stopped_at - MIN_OUTAGE, last.resumed_at - MIN_OUTAGE)
    for game in _timed_games(asked_at__range=asked, extra_time=timedelta(0)):
        if all(not hand.extra_time for hand in _timed_hands(game)):
            _extend_deadlines(game, last.stopped_at, last.resumed_at)


def _handle_outage(since: datetime, now: datetime) -> None:
    logger.warning("The clock stood still for %s. Deadlines move by as much.", now - since)
    make_up_for_late_phases()  # While the outage before this one is still on record.
    Heartbeat.objects.update(stopped_at=since, resumed_at=now)
    time_lost.send(None, span=now - since)
    for game in _timed_games():
        _extend_deadlines(game, since, now)


def _handle_clock_set_back(last: Heartbeat, now: datetime) -> None:
    logger.warning("The system clock went back by %s.", last.at - now)
    clock_steps.catch_up(now)
    notification_times.catch_up(now)
    if last.stopped_at and last.resumed_at and now < last.resumed_at:
        resumed = max(now, last.stopped_at)
        Heartbeat.objects.update(resumed_at=resumed)
        time_lost.send(None, span=resumed - last.resumed_at)
        for game in _timed_games():
            _undo_extension(game, last.stopped_at, last.resumed_at, now)


def _timed_games(**only: object) -> Iterator[Game]:
    """Each under its lock. `only` narrows the awaited hands that count."""
    timed = Hand.objects.filter(awaited=True, deadline__isnull=False, **only)
    for game_id in sorted(set(timed.values_list("seat__game", flat=True))):
        with locked(game_id) as game:
            yield game


def _timed_hands(game: Game) -> list[Hand]:
    hands = Hand.objects.filter(phase__game=game, phase__number=game.phase_number)
    return list(hands.exclude(deadline=None).select_related("seat__player"))


def _extend_deadlines(game: Game, since: datetime, now: datetime) -> None:
    """By the time in which nobody could play."""
    unreminded = []
    for hand in _timed_hands(game):
        player, lost = hand.seat.player, _time_lost(game, hand, since, now)
        if hand.deadline is None or player is None or lost is None:
            continue
        hand.extra_time += lost
        later = game.pace.later(hand.deadline - hand.extension, lost)
        if later + hand.extension != hand.deadline:
            hand.deadline, hand.moved_by = later + hand.extension, MovedBy.OUTAGE
        if hand.reminder:
            hand.due_at = max(later + timing.GRACE, _end_of_owed_hours(hand, player, since, now))
        elif hand.awaited and hand.deadline <= now:
            unreminded.append(hand.pk)
        hand.save(update_fields=["extra_time", "deadline", "moved_by", "due_at"])
    deadlines.recalculate(game, now, MovedBy.OUTAGE)
    # These reminders are overdue, so send them now, even in quiet hours.
    Hand.objects.filter(pk__in=unreminded).update(due_at=now)


def _time_lost(game: Game, hand: Hand, since: datetime, until: datetime) -> timedelta | None:
    """None if the hand's time had not begun to count."""
    if (start := max(since, deadlines.clock_start(game, hand, until))) >= until:
        return None
    return _MINUTE * math.ceil(game.pace.time_between(start, until) / _MINUTE)


def _end_of_owed_hours(hand: Hand, player: Player, since: datetime, now: datetime) -> datetime:
    """A reminded player is owed waking hours to act in. Those left at the outage start again."""
    reminded = policy.warned(hand.reminder, player, now).at
    if reminded and now - reminded > _LONGEST_OWED:
        return now
    hours, promised = Hours.of(player), hand.due_at or since
    if reminded:
        promised = max(promised, timing.act_by(player, reminded))
    owed = min(hours.waking_between(since, promised), timing.TIME_TO_ACT)
    return hours.after_waking(owed, now) if owed else now


def _undo_extension(game: Game, since: datetime, until: datetime, now: datetime) -> None:
    """Undo the part of an outage that lies after `now`, and so never happened."""
    for hand in _timed_hands(game):
        given, real = (_time_lost(game, hand, since, end) or timedelta(0) for end in (until, now))
        hand.extra_time = max(hand.extra_time - (given - real), timedelta(0))
        hand.asked_at = min(hand.asked_at, now)
        hand.save(update_fields=["extra_time", "asked_at"])
    opened_meanwhile = Phase.objects.filter(game=game, number=game.phase_number, opened_at__gt=now)
    opened_meanwhile.update(opened_at=now, deadline=game.pace.deadline(now))
    deadlines.recalculate(game, now, MovedBy.OUTAGE)
