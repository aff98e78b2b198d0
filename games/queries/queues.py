"""A seat's queued turns, which only its own player may see."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from games import stored
from games.engines import registry
from games.engines.core.lines import MAX_OPTIONS, MAX_QUEUED, Alternatives
from games.engines.core.queueing import Check, Planner, Preview, Rehearsal, written
from games.models import Game, Seat
from games.stored import Queue, QueuedResult

# An engine's refusal quotes the line, and may end by saying which order to write instead.
_QUOTED_LINE = re.compile(r'^"[^"]*": ')
_QUOTED_ORDER = re.compile(r"(?<!\w)'[a-z][^']*'(?!\w)")


@dataclass(frozen=True)
class QueueOption:
    lines: list[str]
    problem: str = ""  # why it could not be played as things stand
    unfinished: bool = False  # it leaves a decision, which the player would be asked for
    caution: str = ""  # how its meaning may change before it is played
    told: str = ""  # what it would do, as things stand
    told_in_full: bool = False  # so a mail can leave out its lines
    asked: str = ""  # what its lines ask for, in words that hold whatever happens

    @property
    def words(self) -> str:
        return self.told if self.told_in_full else self.asked

    @property
    def reason(self) -> str:
        return without_orders(self.problem)

    @property
    def text(self) -> str:
        return "; ".join(self.lines)


@dataclass(frozen=True)
class QueuedTurn:
    round: int
    options: list[QueueOption]

    @property
    def has_room(self) -> bool:
        return len(self.options) < MAX_OPTIONS


@dataclass(frozen=True)
class PlanView:
    """The option that the player is putting together on the table."""

    turn: int
    option: int
    rehearsal: Rehearsal
    words: str

    @property
    def spoiled(self) -> str:
        """Why a step that they had made was dropped, once rivals moved."""
        return without_orders(self.rehearsal.refusal)


@dataclass(frozen=True)
class Offer:
    """A turn that the site suggests queueing."""

    options: list[QueueOption]
    # The whole queue with this turn at its end, since a message replaces the queue.
    lines: list[str]

    @property
    def alone(self) -> str:
        """This turn's lines, for a page, which adds to the queue."""
        return "\n".join(written([[option.lines for option in self.options]]))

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
    def version(self) -> int:
        return self._queue.version

    @property
    def length(self) -> int:
        """Known without trying any turn."""
        return len(self._queue.turns)

    @cached_property
    def can_plan(self) -> bool:
        return self.idle and bool(self._planner.rounds(self._observation, 1))

    @property
    def can_add(self) -> bool:
        return self.can_plan and self.length < MAX_QUEUED

    @cached_property
    def plan(self) -> PlanView | None:
        if not (self.idle and (plan := self._queue.plan)):
            return None
        before, words = self._written[: plan.turn], ""
        if not (rehearsal := self._planner.rehearse(self._observation, before, plan.lines)):
            return None
        if rehearsal.lines:
            [*_, [preview]] = self._planner.preview(self._observation, [*before, [rehearsal.lines]])
            words = self._option(preview, Check()).words
        return PlanView(plan.turn, plan.option, rehearsal, words)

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
        asked = self._planner.paraphrase(preview.lines)
        return QueueOption(preview.lines, *check, told, bool(told) and preview.whole, asked)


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
    why = without_orders(str(result.problems[0])) if result.problems else ""
    if result.played is None:
        return f"Your queued turn lapsed. {why}".strip()
    which = "fallback" if result.played else "queued turn"
    did = "was played" if result.finished else "was begun, and left the rest to you"
    return f"Your {which} {did}. {why}".strip()


def without_orders(problem: str) -> str:
    """A refusal for someone who taps: without its line, or any sentence that quotes an order."""
    sentences = re.split(r"(?<=\.) ", _QUOTED_LINE.sub("", problem))
    return " ".join(each for each in sentences if not _QUOTED_ORDER.search(each))


def version_of(queue: dict[str, object]) -> str:
    """It changes when a stored queue does."""
    return str(crc32(repr(queue).encode())) if queue else ""
