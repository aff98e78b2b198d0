"""A seat's queued turns, which only its own player may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from games import stored
from games.engines import registry
from games.engines.core.lines import Alternatives
from games.engines.core.queueing import Check, Planner, Preview, written
from games.models import Game, Seat
from games.stored import Queue, QueuedResult


@dataclass(frozen=True)
class QueueOption:
    lines: list[str]
    problem: str = ""  # why it could not be played as things stand
    unfinished: bool = False  # it leaves a decision, which the player would be asked for
    caution: str = ""  # how its meaning may change before it is played
    told: str = ""  # what it would do, as things stand
    told_in_full: bool = False  # so a page can leave out its lines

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
    brief: str  # for the page, whose news tells what the turn did
    needs_player: bool  # it lapsed, or left something to decide
    phase: int


@dataclass
class QueueView:
    _queue: Queue
    _planner: Planner
    _observation: object
    _names: Sequence[str]
    idle: bool  # it is not the player's turn, and other people will be waiting for them
    looked_at: int = 0  # the last past phase that the player has seen

    @property
    def _written(self) -> list[Alternatives]:
        return [turn.options for turn in self._queue.turns]

    @cached_property
    def turns(self) -> list[QueuedTurn]:
        if not self._written:
            return []
        previews = self._planner.preview(self._observation, self._written)
        checks = self._planner.check(self._observation, self._written)
        return [
            QueuedTurn(turn.round, list(map(self._option, previewed, checked)))
            for turn, previewed, checked in zip(self._queue.turns, previews, checks, strict=True)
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
        return (
            Offer([self._option(option, Check()) for option in options], lines) if options else None
        )

    @property
    def news(self) -> list[QueueNews]:
        unread = (result for result in self._queue.results if result.phase > self._queue.read_to)
        return [QueueNews(_describe(r), _in_brief(r), not r.finished, r.phase) for r in unread]

    @property
    def fresh_news(self) -> list[QueueNews]:
        """Without what an earlier visit to the page has shown."""
        return [news for news in self.news if news.phase >= self.looked_at]

    def _option(self, preview: Preview, check: Check) -> QueueOption:
        told = "" if check.problem else self._planner.foretell(preview, self._names)
        return QueueOption(preview.lines, *check, told, bool(told) and preview.whole)


def planner(game: Game, seat: Seat) -> Planner:
    return Planner(registry.find(game.title), stored.engine(game), seat.number, game.aids)


def _describe(result: QueuedResult) -> str:
    if result.played is None:
        return f"{result.label}: your queued turn lapsed. {' '.join(map(str, result.problems))}"
    which = "fallback" if result.played else "queued turn"
    did = "was played" if result.finished else "was begun, and left the rest to you"
    refused = "".join(f" Could not play {problem}" for problem in result.problems)
    lines = "; ".join(result.options[result.played])
    return f'{result.label}: your {which} "{lines}" {did}.' + refused


def _in_brief(result: QueuedResult) -> str:
    if not result.finished:
        return _describe(result)
    if not result.played:
        return f"{result.label}: your queued turn was played."
    return f"{result.label}: your fallback was played. Could not play {result.problems[0]}"


def version_of(queue: dict[str, object]) -> str:
    """It changes when a stored queue does."""
    return str(crc32(repr(queue).encode())) if queue else ""
