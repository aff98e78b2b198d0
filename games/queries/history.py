"""What has happened in a game, told from its stored events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

import msgspec
from django.db.models import Max

from accounts.models import Player
from games import stored
from games.engines import registry
from games.engines.core import snapshots
from games.engines.core.contract import Result, Title
from games.engines.core.events import SCORED, Event, seen_by
from games.engines.core.record import RECORD_FORMAT, Record, RecordedPhase
from games.engines.core.turn import AcceptedLine
from games.models import Channel, Game, Order, Phase, Remark, Seat
from games.queries import sql
from games.queries.names import names_with_levels
from games.queries.outcome import AppliedLine

CHAT_SHOWN = 30
CHAPTERS_SHOWN = 10
TURNS_SHOWN = 40  # in a game that goes turn by turn: about two rounds


class LogLine(NamedTuple):
    """An event in words, for one viewer."""

    text: str
    detail: bool  # left out of the headlines
    mine: bool


class CoveredTurn(NamedTuple):
    phase: int
    label: str
    steps: list[str]


@dataclass(frozen=True)
class Chapter:
    """What happened in one phase or round."""

    label: str
    told: list[LogLine]
    in_turns: bool = False  # the seats acted one at a time, so the order matters

    @cached_property
    def headlines(self) -> list[str]:
        return [told.text for told in self.told if not told.detail]

    @property
    def headlines_and_mine(self) -> list[tuple[str, bool]]:
        """Each headline, and whether it is the viewer's. In a simultaneous phase, theirs lead."""
        lines = [(told.text, told.mine) for told in self.told if not told.detail]
        return lines if self.in_turns else sorted(lines, key=lambda line: not line[1])


@dataclass(frozen=True)
class ChatLine:
    name: str  # empty in an announcement
    text: str
    at: datetime
    id: int
    mine: bool
    profile: int | None  # the speaker's id, if their page is open


def describe_events(
    game: Game, events: Iterable[Event], names: Sequence[str], me: int | None
) -> list[LogLine]:
    """One phase's events."""
    engine = stored.engine(game)
    told = [(e.seat, said) for e in seen_by(events, me) if (said := engine.tell(e, names, me))]
    if told and registry.find(game.title).in_turns:
        mover, opening = told[0]
        # A turn made only of details would seem to have been skipped.
        if all(said.detail for seat, said in told if seat == mover):
            told[0] = (mover, opening._replace(detail=False))
    return [LogLine(*said, mine=me is not None and seat == me) for seat, said in told]


def describe_steps(
    game: Game, steps: Iterable[AcceptedLine], names: Sequence[str], me: int
) -> list[AppliedLine]:
    """Each order line of a turn, with sentences on what it did."""
    return [
        AppliedLine(step.line, [line.text for line in lines], step.replaced)
        for step in steps
        for lines in [describe_events(game, step.events, names, me)]
    ]


def last_turn(game: Game, viewer: Seat | None) -> int:
    """The number of the last phase before this one that asked anything of the viewer.

    A queued or covered turn asked nothing: the viewer did not see what led up to it.
    """
    if viewer is None:
        return game.phase_number - 1
    earlier = viewer.hands.filter(must_act=True, phase__number__lt=game.phase_number)
    asked = earlier.exclude(order__channel__in=(Channel.QUEUE, Channel.COVER))
    last = asked.aggregate(last=Max("phase__number"))["last"] or 0
    return max(last, game.phase_number - TURNS_SHOWN)


def turns_covered(seat: Seat) -> int:
    """How many turns a covering bot has made since the last that the player was asked for."""
    orders = Order.objects.filter(hand__seat=seat)
    asked = orders.exclude(channel__in=(Channel.QUEUE, Channel.COVER))
    last = asked.aggregate(last=Max("hand__phase__number"))["last"] or 0
    return orders.filter(channel=Channel.COVER, hand__phase__number__gt=last).count()


def covered_turns(seat: Seat, phases: range) -> list[CoveredTurn]:
    """The seat's turns in these phases that a covering bot finished, oldest first."""
    orders = Order.objects.filter(
        hand__seat=seat,
        channel=Channel.COVER,
        hand__phase__number__gte=phases.start,
        hand__phase__number__lt=phases.stop,
    ).order_by("hand__phase__number")
    rows = orders.values_list("hand__phase__number", "hand__phase__label_phrase", "steps")
    return [CoveredTurn(number, seat.game.in_words(label), steps) for number, label, steps in rows]


def since_last_turn(game: Game, viewer: Seat | None) -> list[Phase]:
    """Up to the current phase. Whoever only watches has no turn, and gets the phase before it."""
    current = game.phase_number
    if viewer is None or (viewer.bot and not viewer.away_since):
        return list(game.phases.filter(number__range=(current - 1, current)).order_by("number"))
    oldest = current - phases_shown(registry.find(game.title))
    return sql.phases_since_played(game, viewer, oldest=oldest)


def phases_shown(title: Title) -> int:
    return TURNS_SHOWN if title.in_turns else CHAPTERS_SHOWN


def chapters(
    game: Game, viewer: Seat | None, names: Sequence[str], phases: Iterable[Phase]
) -> list[Chapter]:
    """One for each resolved phase, or in a game that goes turn by turn, for each round."""
    past = [p for p in phases if p.events is not None and p.number < game.phase_number]
    me = viewer.number if viewer else None
    if not registry.find(game.title).in_turns:
        return [
            Chapter(game.in_words(p.label_phrase), _describe_phases(game, [p], names, me))
            for p in past
        ]
    return [
        Chapter(round_name(number), _describe_phases(game, turns, names, me), in_turns=True)
        for number, turns in groupby(past, lambda phase: round_of(game, phase))
    ]


def round_of(game: Game, phase: Phase) -> int:
    return stored.engine(game).moment(stored.shared_state(game, phase)).round


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Setting up"


def _describe_phases(
    game: Game, phases: Iterable[Phase], names: Sequence[str], me: int | None
) -> list[LogLine]:
    """Without the score sheet, which is shown with the result."""
    told = []
    for phase in phases:
        events = snapshots.load_events(bytes(phase.events or b""))
        told += describe_events(game, (e for e in events if e.kind != SCORED), names, me)
    return told


def recap(game: Game, viewer: Seat, names: Sequence[str], first: int) -> list[str]:
    """A few lines on what has happened from the phase `first` on."""
    return stored.engine(game).recap(_events_from(game, viewer, first), names, viewer.number)


def recap_game(game: Game, viewer: Seat, names: Sequence[str]) -> list[str]:
    return stored.engine(game).recap_game(_events_from(game, viewer, 1), names, viewer.number)


def recap_round(game: Game, names: Sequence[str], number: int, *, before: int) -> list[str]:
    """For a spectator. The round ended as the phase `before` opened."""
    earlier = game.phases.filter(number__lt=before)
    phases = takewhile(lambda phase: round_of(game, phase) == number, earlier.order_by("-number"))
    events = [seen_by(snapshots.load_events(bytes(phase.events or b"")), None) for phase in phases]
    return stored.engine(game).recap(events[::-1], names, None)


def _events_from(game: Game, viewer: Seat, first: int) -> list[list[Event]]:
    resolved = game.phases.filter(number__gte=first, number__lt=game.phase_number)
    return [
        seen_by(snapshots.load_events(bytes(events or b"")), viewer.number)
        for events in resolved.order_by("number").values_list("events", flat=True)
    ]


def chat(
    game: Game, names: Sequence[str], reader: Player, *, spoken_only: bool = False
) -> list[ChatLine]:
    visible = game.remarks.visible_to(reader)
    visible = visible.spoken() if spoken_only else visible
    remarks = visible.select_related("seat", "speaker", "about", "other").order_by("-pk")
    return [chat_line(remark, names, reader) for remark in reversed(list(remarks[:CHAT_SHOWN]))]


def chat_line(remark: Remark, names: Sequence[str], reader: Player | None) -> ChatLine:
    mine = reader is not None and remark.speaker_id == reader.pk
    words = remark.in_words(reader)
    profile = remark.speaker_id if remark.speaker and remark.speaker.is_active else None
    return ChatLine(_speaker(remark, names), words, remark.said_at, remark.pk, mine, profile)


def _speaker(remark: Remark, names: Sequence[str]) -> str:
    if remark.seat is None:
        return ""
    if remark.speaker_id == remark.seat.player_id:
        return names[remark.seat.number]
    return remark.speaker.name if remark.speaker else "A former player"


def record(game: Game) -> Record | None:
    """The whole game, secrets and all; None until it is over."""
    if game.status != Game.Status.FINISHED:
        return None
    phases = {
        phase.number: RecordedPhase(phase.label, {}, snapshots.load_events(bytes(phase.events)))
        for phase in game.phases.defer("state").order_by("number")
        if phase.events is not None
    }
    orders = Order.objects.filter(hand__phase__game=game).order_by("hand__seat__number")
    columns = ("hand__phase__number", "hand__seat__number", "steps")
    for number, seat, steps in orders.values_list(*columns):
        phases[number].orders[seat] = steps
    return Record(
        format=RECORD_FORMAT,
        name=game.name,
        title=game.title,
        rules_version=game.rules_version,
        options=game.options,
        seats=names_with_levels(list(game.seats.select_related("player"))),
        seed=game.seed,
        seed_hash=game.seed_hash,
        content=msgspec.json.decode(bytes(game.content.document)),
        content_hash=game.content_id,
        phases=list(phases.values()),
        result=msgspec.convert(game.result_in_words(as_played=True), Result),
        early_orders=game.early_orders_by_seat,
    )
