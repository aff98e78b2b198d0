"""Two short marks that change whenever a page would. They show only who has submitted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from zlib import crc32

from django.db.models import F, OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce

from games.models import Game, Hand, Hint, Remark, Seat
from rally_sql import count_of, prepared


@dataclass(frozen=True)
class Pulse:
    turn: str  # the phase and the viewer's own order, queue and hint
    others: str  # who is awaited, and the chat
    brisk: bool  # only bots, the resolver or a hint are awaited, so news is moments away
    remarks: int = 0

    @property
    def marks(self) -> tuple[str, str]:
        return self.turn, self.others


class Glance(NamedTuple):
    pulse: Pulse
    seat: int | None  # the viewer's, by its id
    seen_at: datetime | None


class _Row(NamedTuple):
    seat: int
    player: int | None
    bot: str
    seen_at: datetime | None
    queue: str
    awaited: bool
    revision: int
    hint: str | None
    phase: int
    status: str
    fault: str
    public: bool
    remarks: int


def take(game: Game, viewer: Seat | None) -> Pulse:
    if not game.phase_number:
        seats = game.seats.values_list("player", "bot")
        filled = "".join(str(int(bool(player or bot))) for player, bot in seats)
        return Pulse(f"0.{game.status}", filled, brisk=False)
    rows = list(map(_Row._make, _in_phase(game.pk, game.phase_number)))
    # The page is drawn from the game and seat as given, so its marks must be no newer than they.
    rows[0] = rows[0]._replace(fault=game.fault)
    mine = (row._replace(bot=viewer.bot) for row in rows if viewer and row.seat == viewer.pk)
    return _of(rows, next(mine, None))


def glance(name: str, player_id: int) -> Glance | None:
    """For a poll, in one query. None unless the game has begun and is listed or the player's."""
    rows = list(map(_Row._make, _now_in(name)))
    if mine := next((row for row in rows if row.player == player_id), None):
        return Glance(_of(rows, mine), mine.seat, mine.seen_at)
    return Glance(_of(rows, None), None, None) if rows and rows[0].public else None


def _of(rows: Sequence[_Row], mine: _Row | None) -> Pulse:
    game, hint = rows[0], mine.hint if mine and mine.awaited else None
    revision, playing = mine.revision if mine else 0, mine is not None and not mine.bot
    return Pulse(
        turn=f"{game.phase}.{revision}.{int(bool(game.fault))}.{int(playing)}"
        + (f".{crc32(mine.queue.encode())}" if mine and mine.queue != "{}" else "")
        + (f".{hint}" if hint else ""),
        others=f"{''.join(str(int(row.awaited)) for row in rows)}.{game.remarks}",
        brisk=game.status == Game.Status.RUNNING
        and not game.fault
        and (hint == "thinking" or all(row.bot or not row.awaited for row in rows)),
        remarks=game.remarks,
    )


@prepared
def _in_phase(game_id: int, number: int) -> QuerySet[Hand, Any]:
    return _rows(Hand.objects.filter(phase__game=game_id, phase__number=number))


@prepared
def _now_in(name: str) -> QuerySet[Hand, Any]:
    present = F("phase__game__phase_number")
    return _rows(Hand.objects.filter(phase__game__name=name, phase__number=present))


def _rows(hands: QuerySet[Hand]) -> QuerySet[Hand, Any]:
    hint = Hint.objects.filter(hand=OuterRef("pk"), revision=OuterRef("revision"))
    status = Coalesce(KT("advice__status"), Value("thinking"), output_field=TextField())
    remarks = Remark.objects.filter(game=OuterRef("phase__game"))
    return (
        hands.annotate(revision=Coalesce("order__revision", 0))
        .order_by("pk")
        .values_list(
            *("seat", "seat__player", "seat__bot", "seat__seen_at"),
            Cast("seat__queue", TextField()),
            *("awaited", "revision"),
            Subquery(hint.values_list(status)),
            *("phase__number", "phase__game__status", "phase__game__fault", "phase__game__public"),
            count_of(remarks),
        )
    )
