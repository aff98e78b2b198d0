"""A table stops its clock, for as long as every person at it agrees."""

from datetime import datetime

from accounts.hours import Hours
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines.core.phrases import count, listed
from games.errors import RequestError
from games.models import Game, Seat
from games.models.game import PAUSE_ASKED_FOR
from games.notices import notify
from games.pace import DAY, whole_minute
from games.play import chat, control, deadlines
from games.play.locking import locked

DEFAULT_DAYS = 7
MAX_DAYS = 30


def ask(game: Game, player: Player, days: int | None, now: datetime) -> str:
    """Propose a pause, or agree to one. The shortest that anyone asked for is taken."""
    if days is not None and not 0 < days <= MAX_DAYS:
        raise RequestError(f"A pause can last from 1 to {MAX_DAYS} days.")
    with locked(game.pk) as game:
        seat = control.seat_in_play(game, player)
        control.check_casual_game(game, "pause it")
        if seat.bot:
            raise RequestError("A bot is playing your seat, so the table does not wait for you.")
        if game.is_paused(now) and game.paused_until:
            return f"{game} is paused until {Hours.of(player).in_words(game.paused_until, now)}."
        others = [s for s in game.seats.select_related("player") if s.person and s != seat]
        asked = [s.pause_days for s in (seat, *others) if s.wants_pause(now)]
        seat.pause_days = min(*asked, days or MAX_DAYS) if asked else days or DEFAULT_DAYS
        seat.pause_asked_at = now
        seat.save(update_fields=["pause_days", "pause_asked_at"])
        length = count(seat.pause_days, "day")
        if not (undecided := [s for s in others if not s.wants_pause(now)]):
            return _begin(game, player, seat.pause_days, now)
        if not asked:
            _propose(game, player, seat.pause_days, undecided, now)
        names = listed(s.player.name for s in undecided if s.player)
        return f"{game} will pause for {length} once {names} agree{'s' * (len(undecided) == 1)}."


def resume(game: Game, player: Player, now: datetime) -> str:
    """Any one player can end a pause, or turn down a request for one."""
    with locked(game.pk) as game:
        if control.seat_in_play(game, player).bot:
            raise RequestError("A bot is playing your seat. Take it back first.")
        control.check_casual_game(game, "end a pause")
        if game.is_paused(now):
            _pause_until(game, now, Announcement(Kind.RESUMED, player), now)
            announcement = Announcement(Kind.DEADLINES_RUN, player)
            notify.notice_to_others(game, player, f"resumed:{now:%F %H}", announcement)
            return f"{game} is running again, and every deadline starts afresh."
        if game.seats.filter(pause_asked_at__gt=now - PAUSE_ASKED_FOR).update(pause_asked_at=None):
            chat.announce(game, announcement := Announcement(Kind.PAUSE_REFUSED, player), now)
            notify.notice_to_others(game, player, f"no-pause:{now:%F}", announcement)
            return f"{game} will not pause."
        raise RequestError(f"{game} is not paused.")


def _propose(game: Game, player: Player, days: int, undecided: list[Seat], now: datetime) -> None:
    chat.announce(game, Announcement(Kind.PAUSE_ASKED, player, days=days), now)
    question = Announcement(Kind.PAUSE_QUESTION, player, days=days)
    for seat in undecided:
        if seat.player:
            # The date in the cause limits each player to one such mail a day.
            notify.notice(seat.player, game, f"pause:{now:%F}", question)


def _begin(game: Game, player: Player, days: int, now: datetime) -> str:
    until = whole_minute(now + days * DAY)
    _pause_until(game, until, announcement := Announcement(Kind.PAUSED, days=days), now)
    notify.notice_to_others(game, player, f"paused:{now:%F %H}", announcement)
    return (
        f"{game} is paused until {Hours.of(player).in_words(until, now)}. "
        "Moves can still be made, and anyone at the table can resume it."
    )


def _pause_until(game: Game, until: datetime, announcement: Announcement, now: datetime) -> None:
    game.seats.update(pause_asked_at=None)
    chat.announce(game, announcement, now)
    deadlines.pause_until(game, until, now)
