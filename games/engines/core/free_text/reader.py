"""Turn a message into exact orders, or into the question that must be answered first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.engines.core import lines
from games.engines.core.contract import AnyEngine
from games.engines.core.free_text import doubts, sentences
from games.engines.core.free_text.effort import Effort, Exhausted
from games.engines.core.free_text.matching import Likeness
from games.engines.core.free_text.message import MessageReader, MessageText
from games.engines.core.free_text.position import TrialTurn
from games.engines.core.free_text.spans import Lines, Span
from games.engines.core.lines import Reading, tidy
from games.engines.core.turn import Turn

# Words that follow a roll are tried with so many made-up rolls before the real one is made.
SAMPLES = 4
_NOT_UNDERSTOOD = "It may be a move, but which?"
_TOO_MUCH = "That is too much to work out. Send the moves by themselves, one to a line."
_NO_SUCH_MOVE = "It may be a move, but fits none that you can make."


class Doubt(NamedTuple):
    written: str
    problem: str


@dataclass
class Understanding:
    reading: Reading  # the exact orders to follow now
    read_as: list[tuple[str, str]] = field(default_factory=list)  # words, and their orders
    doubts: list[Doubt] = field(default_factory=list)  # with any, the turn must not go in
    held: Lines = ()  # orders that wait on the doubts
    # Whole replies: one for each likely meaning of the first doubt or refusal, and one without it.
    replies: list[Lines] = field(default_factory=list)
    without: Lines = ()
    talk: list[str] = field(default_factory=list)  # that could be meant for the table
    sounds_like_a_move: bool = False


def understand(
    wording: MessageText,
    engine: AnyEngine,
    names: Sequence[str],
    turn: Turn | None,
    *,
    for_real: bool = True,
    watcher: Turn | None = None,
) -> Understanding:
    """`turn` is left as it is. With `for_real`, the caller must follow the orders that come back.

    They may rest on the game's next rolls, which are otherwise never used. `watcher` is for a
    seat that is not awaited but can queue turns.
    """
    if (strict := lines.read(wording.text, engine.parse)).too_long:
        return Understanding(strict)
    try:
        return _understand(wording, TrialTurn(engine, names, Effort(), turn), watcher, for_real)
    except Exhausted:
        miss = lines.NearMiss(tidy(wording.text[:40]) + "...", _TOO_MUCH)
        return Understanding(Reading(misses=[miss], too_long=True))


def _understand(
    wording: MessageText, real: TrialTurn, watcher: Turn | None, for_real: bool
) -> Understanding:
    seated = real.turn or watcher
    queues = bool(seated and seated.title.in_turns)
    found = sentences.split(wording.text, real.engine, queues=queues)
    trials: list[_Result] = []
    for sample in range(SAMPLES):
        result = _Result(MessageReader(wording, found, real.reinvented(sample), seated))
        trials.append(result)
        if not (result.doubtful and result.reader.rests_on_a_roll):
            break
    if result.doubtful:
        return trials[0].question(committed=0, others=trials[1:])
    if result.reader.rests_on_a_roll and for_real:
        # It starts afresh, so that running out of effort cannot tell the writer of a roll.
        result = _Result(MessageReader(wording, found, replace(real, effort=Effort()), seated))
    return result.question(committed=result.reader.rolled) if result.doubtful else result.orders()


class _Result:
    def __init__(self, reader: MessageReader) -> None:
        self.reader, self.doubtful = reader, doubts.doubtful(reader)
        spans = reader.spans
        doubted = spans.index(self.doubtful[0]) if self.doubtful else len(spans)
        # These were read in the true position, with no guess or invented roll before them.
        self._sure = {span for span in spans[:doubted] if span.before.rolls == reader.start.rolls}

    def orders(self) -> Understanding:
        spans = self.reader.spans
        found = self._following(spans)
        if refused := next((span for span in spans if span.refused), None):
            later = self._again(spans[spans.index(refused) + 1 :])
            found.replies = [option + later for option in refused.options]
        return found

    def question(self, committed: int, others: Sequence["_Result"] = ()) -> Understanding:
        """The first spans, up to their last roll, are played. The rest wait for an answer."""
        spans, first, doubtful = self.reader.spans, self.doubtful[0], set(self.doubtful)
        found = self._following([span for span in spans[:committed] if span not in doubtful])
        found.doubts = [Doubt(span.written, _problem(span)) for span in self.doubtful]
        rest = [s for n, s in enumerate(spans) if s in doubtful or (s.lines and n >= committed)]
        found.held = self._again([span for span in rest if span not in doubtful])
        found.without = self._again([span for span in rest if span is not first]) * bool(found.held)
        before, after = rest[: rest.index(first)], rest[rest.index(first) + 1 :]
        # A move that came after `done` was surely meant to come before it.
        early = [] if any(span.is_final for span in after) else [s for s in before if s.is_final]
        ending = self._again([*after, *early])
        opening = self._again([span for span in before if not span.is_final])
        # After an invented roll, only what suits every roll can be offered.
        for option in first.options:
            if all(option in other.doubtful[0].options for other in others):
                replaces = any(map(first.before.replaces, first.before.orders(option)))
                whole = (() if replaces else opening) + option
                found.replies.append(whole + (() if option[-1:] == ending else ending))
        return found

    def _following(self, spans: Sequence[Span]) -> Understanding:
        exact = "\n".join(line for span in spans for line in span.lines)
        found = Understanding(
            lines.read(exact, self.reader.start.engine.parse), talk=self.reader.talk
        )
        for span in spans:
            if not span.exact and span.lines and tidy(span.written) != span.lines[0]:
                found.read_as.append((span.written, "; ".join(span.lines)))
        likeness = max((span.likeness or 0 for span in self.reader.spans), default=0)
        found.sounds_like_a_move = likeness >= Likeness.FAINT
        return found

    def _again(self, spans: Sequence[Span]) -> Lines:
        """Lines that say the same. Words that rest on a roll or a guess are left as they were."""
        found: list[str] = []
        for span in spans:
            if span.lines and (span in self._sure or span.exact or span.is_final):
                found += span.lines
            elif span.lines or span in self.doubtful:
                found.append(span.written)
        return tuple(found)


def _problem(span: Span) -> str:
    return span.problem or (_NOT_UNDERSTOOD if span.options else _NO_SUCH_MOVE)
