"""All that a game's page reads for its visitor."""

from typing import Any, NamedTuple

from django.db.models import Exists, QuerySet, Subquery

from accounts.models import Player
from games import stored
from games.models import Game, Hand, Note, Remark, Seat
from games.queries import access, history
from games.queries.polling import count_of
from games.queries.table import TableView, of_hands
from mailroom.models import Trouble


class Visit(NamedTuple):
    table: TableView
    chapters: list[history.Chapter]  # since they last looked
    newcomer: bool  # they have yet to finish a game of this title
    elsewhere: int  # how many other games wait on them
    note: str | None
    has_mail_trouble: bool
    remarks: int  # in the game


def is_newcomer(game: Game, player: Player) -> bool:
    return not _finished(game.title, player.pk).exists()


def visit(game: Game, seat: Seat | None, player: Player) -> Visit:
    """To a game that has begun."""
    facts = _facts(game.pk, game.title, player.pk, player.email.lower())
    phases = history.since_last_look(game, seat)
    hands = _hands(game.pk, game.phase_number)
    *past, present = sorted(phases, key=lambda phase: phase.number)
    present.game = game
    seen = of_hands(game, seat, stored.seated(present, list(hands)), past[0] if past else None)
    return Visit(seen, history.chapters(game, seat, seen.names, past), *facts.get())


def _finished(title: str, player_id: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=player_id, game__title=title)
    return seats.filter(game__status=Game.Status.FINISHED)


def _hands(game_id: int, number: int) -> QuerySet[Hand]:
    """Only what a table shows. Reading any other column would cost a query."""
    seat = ("number", "bot", "invited", "resigned", "pause_asked_at", "queue")
    player = ("name", "time_zone", "quiet_from", "quiet_until")
    return stored.hands_of(game_id, number).only(
        *("must_act", "awaited", "deadline", "reminder"),
        *(f"seat__{name}" for name in seat),
        *(f"seat__player__{name}" for name in player),
        *(f"order__{name}" for name in ("steps", "turn_state", "checkpoint", "fixed", "revision")),
    )


def _facts(game_id: int, title: str, player_id: int, address: str) -> QuerySet[Game, Any]:
    awaited = access.awaited_hands(player_id).exclude(seat__game=game_id)
    return Game.objects.filter(pk=game_id).values_list(
        ~Exists(_finished(title, player_id)),
        count_of(awaited),
        Subquery(Note.objects.filter(player=player_id, game=game_id).values("text")),
        Exists(Trouble.objects.filter(address=address)),
        count_of(Remark.objects.filter(game=game_id)),
    )
