"""Who may call a game off, and when. `play.hosting.calling_off` does it."""

from datetime import datetime, timedelta

from accounts.models import Player
from games.announcements import Announcement, Kind
from games.errors import RequestError
from games.lobby import hosts
from games.models import Game
from games.models.agreement import Matter
from games.play.hosting import agreements, calling_off
from games.play.locking import locked
from games.queries.hosting import requests
from games.queries.names import seat_names

OPEN_FOR = timedelta(days=14)


def call_off(game: Game, player: Player, now: datetime) -> str:
    """At once if the host may decide alone, and otherwise once everyone agrees."""
    with locked(game.pk) as game:
        if _needs_agreement(game, player, now):
            return agreements.ask(game, player, Matter.CALL_OFF, now)
        calling_off.call_off(game, Announcement(Kind.CANCELLED, game=game.name), now, player)
    return calling_off.done(game)


def who_must_agree(game: Game, player: Player, now: datetime) -> list[str]:
    """The names of the others. Raises unless the player may ask."""
    if not _needs_agreement(game, player, now):
        return []
    seats = list(game.seats.select_related("player"))
    named = zip(seat_names(seats), seats, strict=True)
    return [name for name, s in named if s.has_a_say(Matter.CALL_OFF) and s.player != player]


def _needs_agreement(game: Game, player: Player, now: datetime) -> bool:
    """Raises unless the player may ask. Once the host has asked, anyone may ask too."""
    if (request := game.open_request(now)) and request.matter is Matter.CALL_OFF:
        return True
    hosts.check_may_ask(game, player, "call it off")
    if hosts.decides_alone(game, player):
        return False
    if starter := requests.absent_starter(list(game.seats.all())):
        raise RequestError(
            f"A substitute is playing for {starter.name}, whose result it is. "
            f"{starter.name} must take the seat back before {game} can be called off."
        )
    return True


def call_off_by_staff(game: Game, now: datetime) -> None:
    with locked(game.pk) as game:
        if game.tournament_name:
            raise RequestError(
                f"{game} is part of {game.tournament_label}. Void its result from the event."
            )
        if game.status not in Game.LIVE:
            raise RequestError(f"{game} is over already.")
        calling_off.call_off(game, Announcement(Kind.CALLED_OFF_BY_STAFF, game=game.name), now)


def expire(game: Game, now: datetime) -> None:
    with locked(game.pk) as game:
        if game.status == Game.Status.OPEN:
            news = Announcement(Kind.EXPIRED, game=game.name, days=OPEN_FOR.days)
            calling_off.call_off(game, news, now)
