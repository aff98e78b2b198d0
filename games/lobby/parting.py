"""Part two players who wait at one table, once one has blocked the other."""

from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.errors import RequestError
from games.lobby import joining, seating
from games.models import Game, Seat
from games.play.locking import locked
from games.queries import access


def part(player: Player, other: Player, **signal: Any) -> None:
    """Part the two in games that have yet to start. A host keeps their table."""
    shared = Game.objects.filter(status=Game.Status.OPEN, tournament_name="")
    for one in (player, other):
        theirs = Seat.objects.filter(player=one).values("game")
        shared = shared.filter(Q(host=one) | Q(pk__in=theirs))
    for game_id in list(shared.order_by("pk").values_list("pk", flat=True)):
        with locked(game_id) as game, suppress(RequestError):  # It may have just started.
            if game.host != player:
                joining.leave(game, player, timezone.now())
            elif seat := access.seat_of(game, other):
                seating.remove(game, player, seat.number, other.pk, timezone.now())
