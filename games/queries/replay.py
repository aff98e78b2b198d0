"""A finished game with nothing hidden, from its stored phases. No order is played again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from games import stored
from games.engines import registry
from games.engines.core import snapshots
from games.engines.core.contract import Progress
from games.engines.core.events import Event, Told
from games.models import Channel, Game, Hand, Phase, Seat
from games.presenters.core.contract import Board
from games.presenters.core.view_model import ViewModel
from games.presenters.registry import presenter
from games.queries.history import Chapter, LogLine, round_name

_SENT = {
    Channel.MAIL: "by mail",
    Channel.API: "through the API",
    Channel.QUEUE: "ahead, as a queued turn",
    Channel.COVER: "by a bot, covering for its player",
    Channel.DEADLINE: "by the stand-in, at the deadline",
}


@dataclass(frozen=True)
class SeatTurn:
    """One seat's part in a step."""

    number: int
    name: str
    is_me: bool
    secrets: ViewModel | None  # as the phase opened, laid out by the title
    orders: list[str]
    acted: bool
    sent: str
    told: list[str]


@dataclass(frozen=True)
class ReplayStep:
    number: int
    chapter: Chapter
    parts: list[SeatTurn]
    board: Board  # as the phase left it


@dataclass(frozen=True)
class RoundEnd:
    """How things stood when a round ended. Round 0 is the start."""

    round: int
    step: int
    progress: Progress


@dataclass(frozen=True)
class RoundSteps:
    """A round's steps, each with its number and its name."""

    round: int
    steps: list[tuple[int, str]]

    @property
    def name(self) -> str:
        return round_name(self.round)

    @property
    def numbers(self) -> list[int]:
        return [number for number, _ in self.steps]


class Replay:
    def __init__(self, game: Game, viewer: Seat | None, names: Sequence[str]) -> None:
        if game.status != Game.Status.FINISHED:
            raise ValueError("A game that is not over still has secrets.")
        self._game, self._engine, self._names = game, stored.engine(game), names
        self._me = viewer.number if viewer else None
        title = registry.find(game.title)
        self._in_turns, self._presenter = title.in_turns, presenter(title, self._engine)
        # The last phase holds only the final state, so each step has a phase after it.
        self._phases = list(game.phases.order_by("number"))
        self.contents = [(phase.number, phase.label) for phase in self._phases[:-1]]

    def step(self, number: int) -> ReplayStep:
        phase, following = self._phases[number - 1 : number + 1]
        before, after = self._state(phase), self._state(following)
        told = self._told(snapshots.load_events(bytes(phase.events or b"")))
        parts = [self._part(before, hand, told) for hand in stored.hands(phase)]
        earlier, seen = (self._engine.observe(state, self._me) for state in (before, after))
        parts.sort(key=lambda part: (self._in_turns and not part.acted, not part.is_me))
        return ReplayStep(
            number=number,
            chapter=Chapter(phase.label, [LogLine(*sentence, mine=False) for _, sentence in told]),
            parts=parts,
            board=self._presenter.board(seen, [], self._names, earlier),
        )

    def rounds(self) -> list[RoundSteps]:
        """The steps of a game that went turn by turn, each named for whose turn it was."""
        steps = list(zip(self.contents, self._states, strict=False))
        return [
            RoundSteps(
                round_, [(n, f"{label}: {self._whose(state)}") for (n, label), state in turns]
            )
            for round_, turns in groupby(steps, lambda step: self._engine.moment(step[1]).round)
        ]

    def round_ends(self) -> list[RoundEnd]:
        states = self._states
        last_steps = {self._engine.moment(state).round: n for n, state in enumerate(states[:-1], 1)}
        # A game with nothing to choose before its first round still has a start.
        last_steps = {0: 0} | last_steps
        return [RoundEnd(r, n, self._engine.progress(states[n])) for r, n in last_steps.items()]

    @cached_property
    def _states(self) -> list[Any]:
        return [self._state(phase) for phase in self._phases]

    def _whose(self, state: Any) -> str:
        return ", ".join(self._names[seat] for seat in self._engine.pending(state))

    def _state(self, phase: Phase) -> Any:
        return stored.state(self._game, phase)

    def _told(self, events: Sequence[Event]) -> list[tuple[int | None, Told]]:
        tell, names = self._engine.tell, self._names
        # Leave out what rivals were told in place of a secret, since the secret itself is shown.
        whole = (event for event in events if tell(event, names, event.seat))
        return [(event.seat, told) for event in whole if (told := tell(event, names, self._me))]

    def _part(self, state: Any, hand: Hand, told: Sequence[tuple[int | None, Told]]) -> SeatTurn:
        turn, order, seat = stored.turn(self._game, state, hand), stored.order(hand), hand.seat
        return SeatTurn(
            number=seat.number,
            name=self._names[seat.number],
            is_me=seat.number == self._me,
            secrets=self._presenter.secrets(state, turn.turn_state),
            orders=turn.steps,
            acted=hand.must_act,
            sent=_SENT.get(Channel(order.channel), "") if order else "",
            told=[sentence.text for whose, sentence in told if whose == seat.number],
        )
