"""Set each awaited hand's deadline, and when the clock must next look at it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Max

from accounts.hours import Hours
from accounts.models import Player
from games import stored
from games.models import Game, Hand, MovedBy, Phase, Vacation
from games.pace import Pace
from games.queries import timing
from games.queries.timing import GRACE, is_sealed

# In a game with no deadlines, a turn that has waited this long gets a "last call": a deadline at
# this pace. If the player misses it, their next turns get one too.
LAST_CALL_AFTER = timedelta(days=60)
LAST_CALL_PACE = Pace(hours=72)
# `Hand.reminder` usually names a notification. These two values mean that no reminder is owed.
WAIVED = "waived"  # the player reopened a sealed turn, so they know that it is due
FORCED = "forced"  # an organiser has had the stand-in play at once
_MARGIN = timedelta(minutes=15)


def assign(game: Game, phase: Phase, hands: Sequence[Hand], now: datetime) -> None:
    """Set `deadline` and `due_at` without saving. Submitted hands get them too, in case of undo."""
    timed = (hand for hand in hands if game.pace or hand.deadline or hand.seat.misses_in_a_row)
    back_at = vacation_ends(game, [hand for hand in timed if hand.must_act], now)
    for hand in hands:
        player, before = hand.seat.person, hand.deadline
        # A covered person is awaited only if nobody is playing. Only an event must go on then.
        waits = hand.seat.covered_until and not game.tournament_name
        if player is None or not hand.must_act or game.solo or waits:
            hand.deadline = hand.due_at = None
            continue
        if not (game.pace or hand.deadline or hand.seat.misses_in_a_row):
            hand.due_at = hand.asked_at + LAST_CALL_AFTER
            continue
        start = _start(game, hand, back_at)
        deadline = _deadline(game, hand, phase, start)
        if deadline + hand.extension != before:
            hand.deadline, hand.extension, hand.reminder = deadline, timedelta(0), ""
        if hand.seat.covered_until:
            hand.due_at = deadline
        elif not hand.reminder:
            hand.due_at = _reminder_time(player, start, deadline, now)


def _deadline(game: Game, hand: Hand, phase: Phase, start: datetime) -> datetime:
    pace, kept = game.pace, game.slowed_from
    if kept and (kept["phase"], kept["seat"]) == (phase.number, hand.seat.number):
        pace = Pace.from_json(kept["pace"])
    usual = max(filter(None, (phase.deadline, (pace or LAST_CALL_PACE).deadline(start))))
    return pace.later(usual, hand.extra_time)


def clock_start(game: Game, hand: Hand, now: datetime) -> datetime:
    """When the hand's time starts to count: after any vacation and any pause."""
    return _start(game, hand, vacation_ends(game, [hand], now))


def _start(game: Game, hand: Hand, back_at: dict[int | None, datetime]) -> datetime:
    return max(filter(None, (hand.asked_at, game.paused_until, back_at.get(hand.seat.player_id))))


def vacation_ends(game: Game, hands: Sequence[Hand], now: datetime) -> dict[int | None, datetime]:
    """By player, the end of the last vacation that has begun."""
    players = [hand.seat.player_id for hand in hands if hand.seat.player_id]
    if not (players and game.heeds_vacations):
        return {}
    vacations = Vacation.objects.filter(player__in=players, starts_at__lte=now)
    return dict(vacations.values_list("player").annotate(Max("ends_at")))


def recalculate(game: Game, now: datetime, why: MovedBy | None = None) -> None:
    """After a change of player, vacation, pause or preference. The caller holds the lock."""
    if game.status != Game.Status.RUNNING:
        return
    hands = stored.current_hands(game)
    before = [hand.deadline for hand in hands]
    assign(game, hands[0].phase, hands, now)
    for hand, deadline in zip(hands, before, strict=True):
        if why and hand.deadline != deadline:
            hand.moved_by = why
    Hand.objects.bulk_update(hands, ["deadline", "extension", "moved_by", "due_at", "reminder"])


def pause_until(game: Game, until: datetime, now: datetime) -> None:
    """Start a pause or, if `until` is now, end one. The caller holds the lock."""
    game.paused_until = until
    game.save(update_fields=["paused_until"])
    recalculate(game, now, MovedBy.PAUSE if until > now else MovedBy.RESUMING)


def change_pace(game: Game, pace: Pace, now: datetime, *, alone: Player | None = None) -> None:
    """No turn that has begun becomes due sooner. The caller holds the lock.

    `alone` is a host who slows the pace without asking the table. Their own turn gains no time.
    """
    is_faster = pace.is_ever_faster_than(game.pace, now)
    game.slowed_from = None
    if alone:
        own = game.seats.filter(player=alone).values_list("number", flat=True).first()
        game.slowed_from = {"pace": game.pace.as_json(), "phase": game.phase_number, "seat": own}
    game.deadline_hours, game.deadline_time = pace.hours, pace.daily_at
    game.time_zone, game.skip_weekends = pace.time_zone, pace.skip_weekends
    fields = ["deadline_hours", "deadline_time", "time_zone", "skip_weekends", "slowed_from"]
    game.save(update_fields=fields)
    if not (hands := stored.current_hands(game)):
        return
    phase = hands[0].phase
    if not pace:
        phase.deadline = None
        phase.hands.update(deadline=None, extension=timedelta(0), reminder="", moved_by="")
        # Or a player who has missed a turn would still be given deadlines.
        game.seats.update(misses_in_a_row=0)
    elif is_faster:
        phase.deadline = max(filter(None, (phase.deadline, pace.deadline(now))))
        # A pause, a vacation or a late arrival may have given a hand longer than the phase has.
        for hand in hands:
            due = _deadline(game, hand, phase, clock_start(game, hand, now))
            if hand.deadline and hand.deadline - hand.extension > due:
                hand.extra_time += hand.deadline - hand.extension - due
                hand.save(update_fields=["extra_time"])
    phase.save(update_fields=["deadline"])
    recalculate(game, now, MovedBy.PACE)


def start_last_call(game: Game, hand: Hand, now: datetime) -> None:
    """Give a deadline to a turn in a game that has none. The caller holds the lock."""
    hand.asked_at, hand.moved_by = now, MovedBy.LAST_CALL
    hand.deadline = LAST_CALL_PACE.deadline(now)
    hand.save(update_fields=["asked_at", "deadline", "moved_by"])
    recalculate(game, now)


def waive_reminder_if_sealed(hand: Hand, now: datetime) -> None:
    """A new pick can reopen a sealed turn, but must not earn the extra time of a reminder."""
    if hand.deadline and not hand.reminder and is_sealed(hand, now):
        hand.reminder, hand.due_at = WAIVED, max(hand.deadline + GRACE, now + _MARGIN)


def _reminder_time(player: Player, start: datetime, deadline: datetime, now: datetime) -> datetime:
    """The player's chosen hours before the deadline, but not in the first half of the turn.

    It comes after a digest that shows the turn, and is moved out of their quiet hours.
    """
    hours = Hours.of(player)
    when = max(deadline - timedelta(hours=player.remind_hours), start + (deadline - start) / 2)
    earliest = start + _MARGIN
    if digest := timing.digest_in_time(player, start, deadline):
        earliest = digest + timedelta(hours=1)
    when, earliest = max(when, earliest, now), max(earliest, now)
    quiet = hours.quiet_period(when)
    if quiet is None or when < quiet[0] - _MARGIN:
        return when
    before = (quiet[0] - timing.TIME_TO_ACT, quiet[0] - _MARGIN)
    return next((time for time in before if time >= earliest), hours.awake_from(when))
