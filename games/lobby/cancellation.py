"""Call off a game that has not started."""

from datetime import datetime, timedelta

from accounts.models import Player
from games.announcements import Announcement, Kind
from games.errors import RequestError
from games.lobby import joining
from games.models import Game
from games.notices import notify
from games.play import calling_off
from games.play.locking import locked

OPEN_FOR = timedelta(days=14)


def cancel(game: Game, host: Player) -> None:
    with locked(game.pk) as game:
        joining.check_host(game, host)
        game.status = Game.Status.CANCELLED
        game.save(update_fields=["status"])
        news = Announcement(Kind.CANCELLED, game=game.name)
        notify.notice_to_others(game, host, "cancelled", news)


def call_off_by_staff(game: Game, now: datetime) -> None:
    with locked(game.pk) as game:
        if game.tournament_name:
            raise RequestError(
                f"{game} is part of {game.tournament_label}. Void its result from the event."
            )
        if game.status not in (Game.Status.OPEN, Game.Status.RUNNING):
            raise RequestError(f"{game} is over already.")
        calling_off.call_off(game, Announcement(Kind.CALLED_OFF_BY_STAFF, game=game.name), now)


def expire(game: Game) -> None:
    with locked(game.pk) as game:
        if game.status == Game.Status.OPEN:
            game.status = Game.Status.CANCELLED
            game.save(update_fields=["status"])
            news = Announcement(Kind.EXPIRED, game=game.name, days=OPEN_FOR.days)
            seated = (seat.player for seat in game.seats.select_related("player"))
            for player in filter(None, {game.host, *seated}):
                notify.notice(player, game, "expired", news)
