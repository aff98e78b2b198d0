"""What a game's page says of its visitor, apart from their seat."""

from typing import Any, NamedTuple

from django.db.models import Exists, Func, IntegerField, QuerySet, Subquery

from accounts.models import Player
from games.models import Game, Note, Seat
from games.reading import access
from rally_sql import prepared


class Visitor(NamedTuple):
    newcomer: bool  # they have yet to finish a game of this title
    elsewhere: int  # how many other games wait on them
    note: str


def at(game: Game, player: Player) -> Visitor:
    ((has_finished, elsewhere, note),) = _facts(game.pk, game.title, player.pk)
    return Visitor(not has_finished, elsewhere, note or "")


@prepared
def _facts(game_id: int, title: str, player_id: int) -> QuerySet[Game, Any]:
    seats = Seat.objects.filter(player=player_id, game__title=title)
    awaited = access.awaited_hands(player_id).exclude(seat__game=game_id)
    return Game.objects.filter(pk=game_id).values_list(
        Exists(seats.filter(game__status=Game.Status.FINISHED)),
        Subquery(awaited.values_list(Func("pk", function="COUNT", output_field=IntegerField()))),
        Subquery(Note.objects.filter(player=player_id, game=game_id).values("text")),
    )
