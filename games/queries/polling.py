"""Whether an open page is out of date.

Each poll sends the page's two version strings, and gets 204 if neither has changed. They show who
has submitted, and nothing else of a rival's turn.
"""

import json
from datetime import datetime
from typing import NamedTuple

from games.models import Game, Seat
from games.queries import queues, sql
from games.queries.table import TableView


class Versions(NamedTuple):
    turn: str  # changes with the phase, and with the viewer's own order, queue and hint
    others: str  # changes with who is awaited, and with the chat


class PollResult(NamedTuple):
    versions: Versions
    public: bool
    seat_id: int | None  # the viewer's
    seen_at: datetime | None


class _OwnTurn(NamedTuple):
    playing: bool = False
    revision: int = 0
    queue: str = ""
    hint: str = ""


def lobby_versions(game: Game) -> Versions:
    filled = (bool(player or bot) for player, bot in game.seats.values_list("player", "bot"))
    return Versions(f"0.{game.status}", "".join(f"{each:d}" for each in filled))


def page_versions(table: TableView, viewer: Seat | None, remark_count: int) -> Versions:
    """Made from what the page shows, so that they can be no newer than the page."""
    hint = table.hint.status if table.hint else ""
    own = _OwnTurn(bool(viewer and not viewer.bot), table.revision, table.queue_version, hint)
    awaited = [place.awaited for place in table.seats]
    return _versions(table.phase, table.set_aside, own, awaited, remark_count)


def poll(game_name: str, player_id: int) -> PollResult | None:
    """The versions that a page would have now, in one query. None until the game starts."""
    if not (seats := sql.polled_seats(game_name)):
        return None
    mine, own = next((seat for seat in seats if seat.player_id == player_id), None), _OwnTurn()
    if mine and mine.bot:
        own = _OwnTurn(queue=queues.version_of(mine.queue))
    elif mine:
        hint = _hint_status(mine.advice) if mine.awaited else ""
        own = _OwnTurn(True, mine.revision, queues.version_of(mine.queue), hint)
    game, awaited = seats[0], [bool(seat.awaited) for seat in seats]
    versions = _versions(game.phase_number, bool(game.fault), own, awaited, game.remark_count)
    return PollResult(versions, bool(game.public), mine and mine.pk, mine and mine.seen_at)


def _hint_status(advice: str | None) -> str:
    if advice is None:
        return ""
    return str(json.loads(advice)["status"]) if advice else "thinking"


def _versions(
    phase: int, set_aside: bool, own: _OwnTurn, awaited: list[bool], remark_count: int
) -> Versions:
    turn = f"{phase}.{own.revision}.{set_aside:d}.{own.playing:d}"
    return Versions(
        turn=".".join(filter(None, (turn, own.queue, own.hint))),
        others=f"{''.join(f'{each:d}' for each in awaited)}.{remark_count}",
    )
