"""Everything that the page of a started game reads, in three queries."""

from datetime import datetime
from typing import NamedTuple

from accounts.models import Player
from games import stored
from games.models import Game, Phase, Seat
from games.queries import history, polling, sql
from games.queries.news import News
from games.queries.table import TableView, table_from_hands


class GamePage(NamedTuple):
    table: TableView
    news: News
    here: frozenset[int]  # the other seats whose players are at the table
    extras: sql.PageExtras

    @property
    def moves_on_soon(self) -> bool:
        """Only bots and people who are here are awaited, so the phase may turn at any moment."""
        awaited = self.table.awaited
        return bool(awaited) and all(seat.by_bot or seat.number in self.here for seat in awaited)


def load(game: Game, seat: Seat | None, player: Player, now: datetime) -> GamePage:
    extras = sql.page_extras(game, player, chat_read_to=seat.chat_read_to if seat else 0)
    *past, current = history.since_last_turn(game, seat)
    current.game = game
    hands, since = stored.hands(current), past[0] if past else None
    table = table_from_hands(game, seat, hands, since, looked_at=_last_looked_at(seat, past))
    here = polling.others_here((hand.seat for hand in hands), seat, now)
    return GamePage(table, News(game, seat, table.names, past), here, extras)


def _last_looked_at(seat: Seat | None, past: list[Phase]) -> int:
    """The number of the last of these phases that the player saw open, or else of the first."""
    when = seat and (seat.away_since or seat.seen_at)
    seen = [phase for phase in past if when and phase.opened_at <= when]
    return max((phase.number for phase in seen or past[:1]), default=0)
