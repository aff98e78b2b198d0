"""Who becomes host when the host leaves. Each function's caller holds the lock."""

from datetime import datetime

from accounts.models import Player
from games.announcements import Announcement, Kind
from games.models import FormerSeat, Game, Seat
from games.notices import notify
from games.play import chat
from games.play.hosting import agreements


def heir(game: Game) -> Player | None:
    """The first other person who is still at the table."""
    others = game.seats.filter(player__is_active=True).exclude(player=game.host_id)
    seat = others.exclude(Seat.LEFT).select_related("player").first()
    return seat.player if seat else None


def hand_on(game: Game, leaver: Player, now: datetime) -> None:
    """If `leaver` is the host. With no heir, they stay so."""
    if game.host_id != leaver.pk or game.tournament_name or (successor := heir(game)) is None:
        return
    if (request := game.open_request(now)) and request.seat is None:
        agreements.drop(game, now)
    game.host = successor
    game.save(update_fields=["host"])
    game.seats.exclude(invited="").update(address_hidden=True)
    chat.announce(game, Announcement(Kind.NEW_HOST, successor), now)
    news = Announcement(Kind.YOU_HOST, leaver)
    notify.notice(successor, game, f"host:{leaver.pk}:{now:%F}", news)


def host_has_left(game: Game) -> bool:
    """Whether the host had a seat in this running game, and a bot or another person now has it."""
    if seat := game.seats.filter(player=game.host_id or 0).first():
        return seat.is_left
    return FormerSeat.objects.filter(seat__game=game, player=game.host_id or 0).exists()


def hand_on_if_left(game: Game, now: datetime) -> None:
    if game.host and host_has_left(game):
        hand_on(game, game.host, now)
