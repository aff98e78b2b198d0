"""Two short marks that change whenever a page would. They show only who has submitted."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery, TextField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from games.models import Game, Hand, Hint, Remark, Seat
from games.queries.queues import mark_of
from games.queries.table import TableView


@dataclass(frozen=True)
class Pulse:
    turn: str  # the phase and the viewer's own order, queue and hint
    others: str  # who is awaited, and the chat

    @property
    def marks(self) -> tuple[str, str]:
        return self.turn, self.others


class Glance(NamedTuple):
    pulse: Pulse
    public: bool
    seat: int | None  # the viewer's, by its id
    seen_at: datetime | None


class _Own(NamedTuple):
    playing: bool = False
    revision: int = 0
    queue: str = ""
    hint: str = ""


class _Row(NamedTuple):
    seat: int
    number: int
    player: int | None
    bot: str
    seen_at: datetime | None
    queue: dict[str, object]
    awaited: bool
    revision: int
    hint: str | None
    phase: int
    fault: str
    public: bool
    remarks: int


def in_lobby(game: Game) -> Pulse:
    seats = game.seats.values_list("player", "bot")
    return Pulse(f"0.{game.status}", "".join(str(int(bool(who or bot))) for who, bot in seats))


def of(seen: TableView, viewer: Seat | None, remarks: int) -> Pulse:
    """From what the page shows, so that it can be no newer than the page."""
    hint = seen.hint.status if seen.hint else ""
    own = _Own(bool(viewer and not viewer.bot), seen.revision, seen.queue_mark, hint)
    return _pulse(seen.phase, seen.set_aside, own, [p.awaited for p in seen.places], remarks)


def glance(name: str, player_id: int) -> Glance | None:
    """For a poll, in one query. None unless the game has begun."""
    if not (rows := sorted(map(_Row._make, _now_in(name)), key=lambda row: row.number)):
        return None
    game, mine, own = rows[0], next((row for row in rows if row.player == player_id), None), _Own()
    if mine:
        hint = (mine.hint or "") if mine.awaited else ""
        own = _Own() if mine.bot else _Own(playing=True, revision=mine.revision, hint=hint)
        own = own._replace(queue=mark_of(mine.queue))
    pulse = _pulse(game.phase, bool(game.fault), own, [row.awaited for row in rows], game.remarks)
    return Glance(pulse, game.public, *((mine.seat, mine.seen_at) if mine else (None, None)))


def _pulse(phase: int, set_aside: bool, own: _Own, awaited: list[bool], remarks: int) -> Pulse:
    turn = f"{phase}.{own.revision}.{set_aside:d}.{own.playing:d}"
    return Pulse(
        turn=".".join(filter(None, (turn, own.queue, own.hint))),
        others=f"{''.join(f'{waits:d}' for waits in awaited)}.{remarks}",
    )


def _now_in(name: str) -> QuerySet[Hand, Any]:
    hint = Hint.objects.filter(hand=OuterRef("pk"), revision=OuterRef("revision"))
    status = Coalesce(KT("advice__status"), Value("thinking"), output_field=TextField())
    return (
        Hand.objects.filter(phase__game__name=name, phase__number=F("phase__game__phase_number"))
        .annotate(revision=Coalesce("order__revision", 0))
        .values_list(
            *("seat", "seat__number", "seat__player", "seat__bot", "seat__seen_at", "seat__queue"),
            *("awaited", "revision"),
            Subquery(hint.values_list(status)),
            *("phase__number", "phase__game__fault", "phase__game__public"),
            count_of(Remark.objects.filter(game=OuterRef("phase__game"))),
        )
    )


def count_of(rows: QuerySet[Any]) -> Subquery:
    """As a column of another query."""
    return Subquery(rows.values_list(Func("pk", function="COUNT", output_field=IntegerField())))
