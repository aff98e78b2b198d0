"""Everything that the page of a started game reads, in three queries."""

from typing import NamedTuple

from accounts.models import Player
from games import stored
from games.models import Game, Seat
from games.queries import history, sql
from games.queries.table import TableView, table_from_hands


class GamePage(NamedTuple):
    table: TableView
    chapters: list[history.Chapter]  # what has happened since the viewer last looked
    recap: list[str]  # the same in a few lines, if the board asks for that
    extras: sql.PageExtras


def load(game: Game, seat: Seat | None, player: Player) -> GamePage:
    extras = sql.page_extras(game, player)
    *past, current = history.since_last_look(game, seat)
    current.game = game
    table = table_from_hands(game, seat, stored.hands(current), past[0] if past else None)
    chapters = history.chapters(game, seat, table.names, past)
    needs_recap = chapters and table.board and table.board.needs_recap
    recap = history.recap_phases(game, seat, table.names, past) if needs_recap else []
    return GamePage(table, chapters, recap, extras)
