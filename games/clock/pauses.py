"""A table stops its clock, for as long as every person at it agrees."""

from datetime import datetime

from msgspec.structs import replace

from accounts.hours import Hours
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.errors import RequestError
from games.models import Game
from games.models.agreement import Matter
from games.notices import notify
from games.play import chat, control, deadlines
from games.play.hosting import agreements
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
        if (request := game.open_request(now)) and request.matter is Matter.PAUSE:
            days = min(request.terms["days"], days or MAX_DAYS)
            agreements.store(game, replace(request, terms={"days": days}))
        return agreements.ask(game, player, Matter.PAUSE, now, days=days or DEFAULT_DAYS)


def resume(game: Game, player: Player, now: datetime) -> str:
    """Any one player can end a pause, or turn down a request for one."""
    with locked(game.pk) as game:
        if control.seat_in_play(game, player).bot:
            raise RequestError("A bot is playing your seat. Take it back first.")
        control.check_casual_game(game, "end a pause")
        if game.is_paused(now):
            chat.announce(game, Announcement(Kind.RESUMED, player), now)
            deadlines.pause_until(game, now, now)
            announcement = Announcement(Kind.DEADLINES_RUN, player)
            notify.notice_to_others(game, player, f"resumed:{now:%F %H}", announcement)
            return f"{game} is running again, and every deadline starts afresh."
        if (request := game.open_request(now)) and request.matter is Matter.PAUSE:
            return agreements.refuse(game, player, now)
        raise RequestError(f"{game} is not paused.")
