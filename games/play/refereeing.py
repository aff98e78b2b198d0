"""What a tournament's organiser can do to one of its games. None of it shows them a secret."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from accounts.models import Player
from games import bot_levels, enqueue
from games.announcements import Announcement, Kind
from games.errors import RequestError
from games.models import Game, Hand, MovedBy
from games.notices import notify
from games.pace import whole_minute
from games.play import absences, chat, control, deadlines
from games.play.locking import locked


def announce(game: Game, announcement: Announcement, now: datetime) -> None:
    with locked(game.pk) as game:
        chat.announce(game, announcement, now)


def nudge(game: Game, by: Player, now: datetime, words: str = "") -> int:
    """Returns how many people were nudged."""
    with locked(game.pk) as game:
        awaited = [(hand, hand.seat.player) for hand in _awaited(game) if hand.seat.player]
        for hand, player in awaited:
            notify.nudge(hand, player, by, now, words)
    return len(awaited)


def extend(game: Game, more: timedelta, now: datetime) -> None:
    with locked(game.pk) as game:
        for hand in _awaited(game):
            # If the deadline has passed, the extra time counts from now.
            overdue = max(now - (hand.deadline or now), timedelta(0))
            hand.extra_time += more + hand.extension
            hand.extra_time += timedelta(minutes=overdue // timedelta(minutes=1))
            hand.save(update_fields=["extra_time"])
        deadlines.recalculate(game, now, MovedBy.ORGANISER)


def pause(game: Game, until: datetime, now: datetime) -> None:
    """If `until` is not in the future, this ends the pause."""
    with locked(game.pk) as game:
        control.check_running(game)
        if until <= now and not game.is_paused(now):
            raise RequestError(f"{game} is not paused.")
        deadlines.pause_until(game, whole_minute(until) if until > now else now, now)


def force_turns(game: Game, phase: int | None, now: datetime) -> None:
    """Have the clock's stand-in play every awaited turn at once."""
    with locked(game.pk) as game:
        if phase not in (None, game.phase_number):
            raise RequestError("It has moved on since that page was shown.")
        for hand in _awaited(game):
            hand.reminder, hand.due_at = deadlines.FORCED, now
            hand.save(update_fields=["reminder", "due_at"])
        enqueue.clock()


def play_out(game: Game, now: datetime, announcement: Announcement) -> None:
    """Bots finish the game. Its remaining phases do not count towards anyone's reliability."""
    with locked(game.pk) as game:
        if game.status != Game.Status.RUNNING or game.played_out:
            return
        game.played_out = True
        game.save(update_fields=["played_out"])
        game.seats.filter(bot="").update(bot=bot_levels.STAND_IN, queue={})
        game.seats.update(invited="", covered_until=None, vacation_until=None)
        game.phases.filter(number=game.phase_number, closed_at=None).update(bots_due=True)
        chat.announce(game, announcement, now)
        deadlines.recalculate(game, now)
        enqueue.bots(game.pk)


def rule(game: Game, *, places: Sequence[int] = (), void: bool = False) -> None:
    """Correct the result with `places` by seat, or void it. With neither, it stands as played."""
    with locked(game.pk) as game:
        # As in the game's own result, 1, 1, 2 is 1, 1, 3.
        game.corrected_places = [1 + sum(p < own for p in places) for own in places] or None
        game.void, game.rulings = void, game.rulings + 1
        game.save(update_fields=["corrected_places", "void", "rulings"])


def detach_from_tournament(game: Game, now: datetime) -> None:
    """Its tournament is called off, and it goes on as an ordinary game."""
    with locked(game.pk) as game:
        game.tournament_name = game.tournament_url = ""
        game.aids = game.heeds_vacations = True
        game.save(update_fields=["tournament_name", "tournament_url", "aids", "heeds_vacations"])
        chat.announce(game, Announcement(Kind.TOURNAMENT_OFF), now)
        absences.apply(game, now)


def _awaited(game: Game) -> list[Hand]:
    control.check_running(game)
    if not (awaited := control.awaited_people(game)):
        raise RequestError(f"{game} is not waiting for any person.")
    return awaited
