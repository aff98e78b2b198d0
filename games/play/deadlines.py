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

# In a game with no deadlines, the pace for a turn that has lain too long, and for those after.
LAST_CALL_PACE = Pace(hours=72)
LAST_CALL_AFTER = timedelta(days=60)
# In `Hand.reminder`: the player reopened a sealed turn, so they know that it is due.
WAIVED = "waived"
# There too: an organiser has called for the stand-in now.
FORCED = "forced"
_MARGIN = timedelta(minutes=15)


def assign(game: Game, phase: Phase, hands: Sequence[Hand], now: datetime) -> None:
    """Change the hands in memory. Those already in get a deadline too, for an undo to find."""
    timed = (hand for hand in hands if game.pace or hand.deadline or hand.seat.misses_in_a_row)
    back = _vacation_ends(game, [hand for hand in timed if hand.must_act])
    for hand in hands:
        player, before = hand.seat.person, hand.deadline
        if player is None or not hand.must_act or game.solo:
            hand.deadline = hand.due_at = None
            continue
        if not (game.pace or hand.deadline or hand.seat.misses_in_a_row):
            hand.due_at = hand.asked_at + LAST_CALL_AFTER
            continue
        start = _start(game, hand, back)
        usual = max(filter(None, (phase.deadline, (game.pace or LAST_CALL_PACE).deadline(start))))
        deadline = game.pace.later(usual, hand.extra_time)
        if deadline + hand.extension != before:
            hand.deadline, hand.extension, hand.reminder = deadline, timedelta(0), ""
        if not hand.reminder:
            hand.due_at = _reminder_time(player, start, deadline, now)


def clock_start(game: Game, hand: Hand) -> datetime:
    """When the hand's time starts to count: after any vacation and any pause."""
    return _start(game, hand, _vacation_ends(game, [hand]))


def _start(game: Game, hand: Hand, back: dict[int | None, datetime]) -> datetime:
    return max(filter(None, (hand.asked_at, game.paused_until, back.get(hand.seat.player_id))))


def _vacation_ends(game: Game, hands: Sequence[Hand]) -> dict[int | None, datetime]:
    players = [hand.seat.player_id for hand in hands if hand.seat.player_id]
    if not (players and game.heeds_vacations):
        return {}
    vacations = Vacation.objects.filter(player__in=players)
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


def start_last_call(game: Game, hand: Hand, now: datetime) -> None:
    """Give a deadline to a turn in a game that has none. The caller holds the lock."""
    hand.asked_at, hand.deadline, hand.moved_by = (
        now,
        LAST_CALL_PACE.deadline(now),
        MovedBy.LAST_CALL,
    )
    hand.save(update_fields=["asked_at", "deadline", "moved_by"])
    recalculate(game, now)


def waive_reminder_if_sealed(hand: Hand, now: datetime) -> None:
    """A new pick can open a sealed turn again. It must not earn the time of a reminder."""
    if hand.deadline and not hand.reminder and is_sealed(hand, now):
        hand.reminder, hand.due_at = WAIVED, max(hand.deadline + GRACE, now + _MARGIN)


def _reminder_time(player: Player, start: datetime, deadline: datetime, now: datetime) -> datetime:
    hours = Hours.of(player)
    when = max(deadline - timedelta(hours=player.remind_hours), start + (deadline - start) / 2)
    earliest = start + _MARGIN
    if digest := timing.digest_in_time(player, start, deadline):
        earliest = digest + timedelta(hours=1)
    when, earliest = max(when, earliest, now), max(earliest, now)
    spell = hours.quiet_period(when)
    if spell is None or when < spell[0] - _MARGIN:
        return when
    before = (spell[0] - timing.TIME_TO_ACT, spell[0] - _MARGIN)
    return next((time for time in before if time >= earliest), hours.awake_from(when))
