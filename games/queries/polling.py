"""Whether an open page is out of date.

Each poll sends the page's two version strings, and gets 204 if neither has changed. They show who
has submitted and who is here, and nothing else of a rival's turn.
"""

import json
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Game, Seat
from games.queries import queues, sql
from games.queries.table import TableView

HERE_FOR = timedelta(seconds=60)


class Versions(NamedTuple):
    turn: str  # changes with the phase, and with the viewer's own order, queue and hint
    others: str  # changes with who is awaited or here, with the chat, and with what is unread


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
    by_bot: bool = False  # so that a page notices when a substitute takes over from the bot


def others_here(seats: Iterable[Seat], viewer: Seat | None, now: datetime) -> frozenset[int]:
    """The numbers of the other seats whose players are at the table. Spectators are not told."""
    others = [seat for seat in seats if seat.pk != viewer.pk] if viewer else []
    return frozenset(s.number for s in others if s.seen_at and abs(now - s.seen_at) < HERE_FOR)


def lobby_versions(game: Game) -> Versions:
    """Each of a host's changes is announced, so the count of announcements stands for them."""
    filled = (bool(player or bot) for player, bot in game.seats.values_list("player", "bot"))
    seats = "".join(f"{each:d}" for each in filled)
    return Versions(f"0.{game.status}", f"{seats}.{game.remarks.filter(seat=None).count()}")


def page_versions(
    table: TableView, viewer: Seat | None, here: Collection[int], chat_version: int
) -> Versions:
    """Made from what the page shows, so that they can be no newer than the page."""
    hint = table.hint.status if table.hint else ""
    by_bot = bool(viewer and viewer.bot)
    own = _OwnTurn(bool(viewer) and not by_bot, table.revision, table.queue_version, hint, by_bot)
    awaited = [place.awaited for place in table.seats]
    return Versions(
        _turn(table.phase, table.set_aside, own), _others(awaited, here, chat_version, viewer)
    )


def poll(game_name: str, player_id: int, now: datetime) -> PollResult | None:
    """The versions that a page would have now, in one query. None until the game starts."""
    if not (seats := sql.polled_seats(game_name, player_id)):
        return None
    mine, own = next((seat for seat in seats if seat.player_id == player_id), None), _OwnTurn()
    if mine and mine.bot:
        own = _OwnTurn(queue=queues.version_of(mine.queue), by_bot=True)
    elif mine:
        hint = _hint_status(mine.advice) if mine.awaited else ""
        own = _OwnTurn(True, mine.revision, queues.version_of(mine.queue), hint)
    game, awaited = seats[0], [bool(seat.awaited) for seat in seats]
    versions = Versions(
        _turn(game.phase_number, bool(game.fault), own),
        _others(awaited, others_here(seats, mine, now), game.chat_version, mine),
    )
    return PollResult(versions, bool(game.public), mine and mine.pk, mine and mine.seen_at)


def _hint_status(advice: str | None) -> str:
    if advice is None:
        return ""
    return str(json.loads(advice)["status"]) if advice else "thinking"


def _turn(phase: int, set_aside: bool, own: _OwnTurn) -> str:
    turn = f"{phase}.{own.revision}.{set_aside:d}.{own.playing:d}"
    return ".".join(filter(None, (turn, own.queue, own.hint, "bot" * own.by_bot)))


def _others(
    awaited: list[bool], here: Collection[int], chat_version: int, viewer: Seat | None
) -> str:
    seats = "".join(str(is_awaited + 2 * (n in here)) for n, is_awaited in enumerate(awaited))
    if viewer is None:
        return f"{seats}.{chat_version}"
    read = f"{viewer.news_read_to}.{viewer.chat_read_to}.{bool(viewer.away_since):d}"
    return f"{seats}.{chat_version}.{read}"
