"""A seat's queued turns, which only its own player may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from games import stored
from games.engines import registry
from games.engines.core.events import seen_by
from games.engines.core.lines import Alternatives
from games.engines.core.queueing import Offered, Planner, written
from games.models import Game, Seat
from games.stored import Queue, QueuedResult


@dataclass(frozen=True)
class QueueOption:
    lines: list[str]
    problem: str = ""  # why it could not be played as things stand
    unfinished: bool = False  # it leaves a decision, which the player would be asked for
    caution: str = ""  # how its meaning may change before it is played
    told: str = ""  # for a suggested option: what it did when tried

    @property
    def text(self) -> str:
        return "; ".join(self.lines)


@dataclass(frozen=True)
class QueuedTurn:
    round: int
    options: list[QueueOption]


@dataclass(frozen=True)
class Offer:
    """A turn that the site suggests queueing."""

    options: list[QueueOption]
    # The whole queue with this turn at its end, since a message replaces the queue.
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).replace("; ", "\n")

    @property
    def line(self) -> str:
        """For a mail's button, whose line breaks a client may turn into spaces."""
        return "; ".join(self.lines)


@dataclass(frozen=True)
class QueueNews:
    text: str
    lapsed: bool


@dataclass
class QueueView:
    _queue: Queue
    _planner: Planner
    _observation: object
    _names: Sequence[str]
    idle: bool  # it is not the player's turn, and other people will be waiting for them

    @property
    def _written(self) -> list[Alternatives]:
        return [turn.options for turn in self._queue.turns]

    @cached_property
    def turns(self) -> list[QueuedTurn]:
        checks = self._planner.check(self._observation, self._written) if self._written else []
        return [
            QueuedTurn(
                turn.round, [QueueOption(o, *c) for o, c in zip(turn.options, each, strict=True)]
            )
            for turn, each in zip(self._queue.turns, checks, strict=True)
        ]

    @property
    def text(self) -> str:
        return "\n".join(written(self._written))

    @property
    def version(self) -> int:
        """Part of the text box's id, so half-typed text stays until the queue changes."""
        return crc32(self.text.encode())

    @cached_property
    def offer(self) -> Offer | None:
        options = self._planner.offer(self._observation, self._written) if self.idle else []
        lines = written([*self._written, [option.lines for option in options]])
        return Offer([self._offered(option) for option in options], lines) if options else None

    @property
    def news(self) -> list[QueueNews]:
        unread = (result for result in self._queue.results if result.phase > self._queue.read_to)
        return [QueueNews(_describe(result), result.played is None) for result in unread]

    def _offered(self, option: Offered) -> QueueOption:
        engine, me = self._planner.engine, self._planner.seat
        told = (engine.tell(event, self._names, me) for event in seen_by(option.events, me))
        return QueueOption(option.lines, told=" ".join(t.text for t in told if t and not t.detail))


def planner(game: Game, seat: Seat) -> Planner:
    return Planner(registry.find(game.title), stored.engine(game), seat.number, game.aids)


def _describe(result: QueuedResult) -> str:
    if result.played is None:
        return f"{result.label}: your queued turn lapsed. {' '.join(map(str, result.problems))}"
    which = "fallback" if result.played else "queued turn"
    did = "was played" if result.finished else "was begun, and left the rest to you"
    refused = "".join(f" Refused {problem}" for problem in result.problems)
    lines = "; ".join(result.options[result.played])
    return f'{result.label}: your {which} "{lines}" {did}.' + refused


def version_of(queue: dict[str, object]) -> str:
    """It changes when a stored queue does."""
    return str(crc32(repr(queue).encode())) if queue else ""
