"""Take a player out of their games for good, when they are barred or delete their account."""

from datetime import datetime

from django.db.models import Q

from accounts import players
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.lobby import invitations, joining
from games.models import Game, Seat
from games.notices import notify
from games.play import control
from games.play.hosting import calling_off, succession
from games.play.locking import locked, set_aside_on_failure


def leave_all_games(player: Player, now: datetime) -> None:
    """Bots take their seats in running games, and others become host. It may run twice."""
    addresses = players.addresses(player)
    for game_id in sorted(games_to_leave(player, addresses)):
        with set_aside_on_failure(game_id), locked(game_id) as game:
            if game.status in Game.LIVE:
                leave_game(game, player, addresses, Announcement(Kind.SEAT_FREED), now)


def games_to_leave(player: Player, addresses: list[str]) -> set[int]:
    """With games that are over, if they still hold an invitation to the player or a lent seat."""
    running = Q(game__status=Game.Status.RUNNING, game__played_out=False, resigned=False)
    seats = Seat.objects.filter(
        Q(invited__in=addresses)
        | Q(owner=player)
        | Q(Q(game__status=Game.Status.OPEN) | running, player=player)
    )
    hosted = player.hosted_games.filter(status__in=Game.LIVE)
    return {*seats.values_list("game", flat=True), *hosted.values_list("pk", flat=True)}


def leave_game(
    game: Game, player: Player, addresses: list[str], freed: Announcement, now: datetime
) -> None:
    """`freed` tells the host of an open game that a seat is free. The caller holds the lock."""
    offers = list(game.seats.filter(invited__in=addresses))
    for offer in offers:
        invitations.withdraw(offer)
    control.give_up_lent_seat(game, player)
    seat = game.seats.filter(player=player).first()
    if game.status == Game.Status.RUNNING and seat:
        control.resign(game, player, now)
        game.refresh_from_db()
    if game.status in Game.LIVE:
        succession.hand_on(game, player, now)
    if game.status == Game.Status.OPEN:
        if seat:
            joining.vacate(seat)
        if game.host_id == player.pk:
            calling_off.call_off(game, Announcement(Kind.CANCELLED, game=game.name), now, player)
        elif game.host and (seat or offers):
            notify.notice(game.host, game, f"deleted:{player.pk}", freed)
