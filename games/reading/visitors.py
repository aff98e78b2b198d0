"""What a game's page says of its visitor, apart from their seat."""

from typing import Any, NamedTuple

from django.db.models import Exists, QuerySet, Subquery

from accounts.models import Player
from games.models import Game, Note, Remark, Seat
from games.reading import access
from mailroom.trouble import Trouble
from rally_sql import count_of, prepared


class Visitor(NamedTuple):
    newcomer: bool  # they have yet to finish a game of this title
    elsewhere: int  # how many other games wait on them
    note: str
    has_mail_trouble: bool
    remarks: int  # in the game


def is_newcomer(game: Game, player: Player) -> bool:
    return not _finished(game.title, player.pk).exists()


def _finished(title: str, player_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player_id, game__title=title)
    return seats.filter(game__status=Game.Status.FINISHED)


def at(game: Game, player: Player) -> Visitor:
    address = player.email.lower()
    ((has_finished, elsewhere, note, *rest),) = _facts(game.pk, game.title, player.pk, address)
    return Visitor(not has_finished, elsewhere, note or "", *rest)


@prepared
def _facts(game_id: int, title: str, player_id: int, address: str) -> QuerySet[Game, Any]:
    awaited = access.awaited_hands(player_id).exclude(seat__game=game_id)
    return Game.objects.filter(pk=game_id).values_list(
        Exists(_finished(title, player_id)),
        count_of(awaited),
        Subquery(Note.objects.filter(player=player_id, game=game_id).values("text")),
        Exists(Trouble.objects.filter(address=address)),
        count_of(Remark.objects.filter(game=game_id)),
    )
