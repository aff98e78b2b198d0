"""Turn a message into exact orders, or into the question that must be answered first."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from games.engines.core import lines
from games.engines.core.contract import AnyEngine
from games.engines.core.free_text import doubts, sentences
from games.engines.core.free_text.effort import Effort, Exhausted
from games.engines.core.free_text.matching import Likeness
from games.engines.core.free_text.message import MessageReader, MessageText
from games.engines.core.free_text.position import TrialTurn
from games.engines.core.free_text.sentences import Sentence
from games.engines.core.free_text.spans import OPTIONS, Lines, Span
from games.engines.core.lines import Reading, tidy
from games.engines.core.turn import Turn

# Words that follow a roll are tried with so many made-up rolls before the real one is made.
SAMPLES = 4
_FURTHER_DOUBTS = 2  # that one offered reply may answer, after the first
_NOT_UNDERSTOOD = "It may be a move, but which?"
_TOO_MUCH = "That is too much to work out. Send the moves by themselves, one to a line."
_NO_SUCH_MOVE = "It may be a move, but fits none that you can make."


class Doubt(NamedTuple):
    written: str
    problem: str
    forbidden: bool = False  # it was understood, but the rules do not allow it


@dataclass
class Understanding:
    reading: Reading  # the exact orders to follow now
    read_as: list[tuple[str, str]] = field(default_factory=list)  # words, and their orders
    doubts: list[Doubt] = field(default_factory=list)  # with any, the turn must not go in
    held: Lines = ()  # orders that wait on the doubts
    # Whole replies: one for each likely meaning of the first doubt or refusal, and one without any.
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
        start = TrialTurn(engine, names, Effort(), turn)
        found = _understand(wording, start, watcher, for_real)
    except Exhausted:
        miss = lines.NearMiss(tidy(wording.text[:40]) + "...", _TOO_MUCH)
        return Understanding(Reading(misses=[miss], too_long=True))
    if found.replies or found.without:
        start = start if for_real else start.invented
        _keep_what_works(found, _Rehearsal(wording, start, found.reading, watcher))
    return found


def _keep_what_works(found: Understanding, rehearsal: "_Rehearsal") -> None:
    replies, without = found.replies, found.without
    found.replies, found.without = [], ()
    with suppress(Exhausted):
        found.without = without if without and rehearsal.mended(without, tries=0) else ()
        for reply in replies:
            found.replies += [new for new in rehearsal.mended(reply) if new not in found.replies]
    found.replies = found.replies[:OPTIONS]
    found.without = () if found.without in found.replies else found.without


class _Rehearsal:
    """Reads a reply that is about to be offered, as it would be read if it were sent."""

    def __init__(
        self, wording: MessageText, start: TrialTurn, played: Reading, watcher: Turn | None
    ) -> None:
        position = replace(start, effort=Effort())
        for order in played.moves:
            if (then := position.after([order])) is None:
                break
            position = then
        self._start = position.opening(position.turn)
        self._writer, self._seated = wording.writer, position.turn or watcher

    def mended(self, reply: Lines, tries: int = _FURTHER_DOUBTS) -> list[Lines]:
        """The reply if it works with every made-up roll, or else those that answer its doubts."""
        text = "; ".join(line for line in reply if not lines.is_speech(line))
        if not text:
            return []
        wording = MessageText(text, self._writer)
        found = _split(wording, self._start, self._seated)
        for sample in range(SAMPLES):
            start = self._start.reinvented(sample)
            result = _Result(MessageReader(wording, found, start, self._seated))
            if result.doubtful:
                speech = tuple(filter(lines.is_speech, reply))
                guesses = result.guesses() if tries else []
                return [new for guess in guesses for new in self.mended(guess + speech, tries - 1)]
            reading = result.orders().reading
            is_empty = not reading.lines and reading.queue is None
            if is_empty or reading.misses or start.refusal([line.text for line in reading.moves]):
                return []
            if not any(span.rolls for span in result.reader.spans[:-1]):
                break
        return [reply]


def _split(wording: MessageText, start: TrialTurn, seated: Turn | None) -> list[Sentence]:
    return sentences.split(
        wording.text, start.engine, queues=bool(seated and seated.title.in_turns)
    )


def _understand(
    wording: MessageText, real: TrialTurn, watcher: Turn | None, for_real: bool
) -> Understanding:
    seated = real.turn or watcher
    found = _split(wording, real, seated)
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
        found.doubts = [Doubt(s.written, _problem(s), s.forbidden) for s in self.doubtful]
        rest = [s for n, s in enumerate(spans) if s in doubtful or (s.lines and n >= committed)]
        found.held = self._again([span for span in rest if span not in doubtful])
        # A move is not offered without the "but" that went with it.
        opposed = (a.lines and b.objects and b in doubtful for a, b in pairwise(spans))
        if not (any(opposed) or any(span.instead_of for span in doubtful)):
            found.without = self._exactly([span for span in rest if span not in doubtful])
        before, after = rest[: rest.index(first)], rest[rest.index(first) + 1 :]
        # A move that came after `done` was surely meant to come before it.
        early = [] if any(span.is_final for span in after) else [s for s in before if s.is_final]
        ending = self._again([*after, *early])
        opening = self._again(
            [span for span in before if not span.is_final and span is not first.instead_of]
        )
        # After an invented roll, only what suits every roll can be offered.
        for option in first.options:
            if all(option in other.doubtful[0].options for other in others):
                replaces = any(map(first.before.replaces, first.before.orders(option)))
                whole = (() if replaces else opening) + option
                found.replies.append(whole + (() if option and option[-1:] == ending else ending))
        return found

    def guesses(self) -> list[Lines]:
        """Replies that answer the first doubt. With no answer to it, the moves that come before."""
        spans, first = self.reader.spans, self.doubtful[0]
        is_foreseen = first.before.rolls <= self.reader.start.rolls
        if is_foreseen and (replies := self.question(committed=0).replies):
            return replies
        before = [span for span in spans[: spans.index(first)] if not span.is_final]
        return (
            [] if first.objects or first.instead_of else [_without_empty_turns(self._again(before))]
        )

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

    def _exactly(self, spans: Sequence[Span]) -> Lines:
        """As orders up to the first roll, since an "it" may refer to words that are left out."""
        found: list[str] = []
        for span in spans:
            is_known = span.before.rolls <= self.reader.start.rolls
            found += span.lines if is_known else self._again([span])
        return _without_empty_turns(found)

    def _again(self, spans: Sequence[Span]) -> Lines:
        """Lines that say the same. Words that rest on a roll or a guess are left as they were."""
        found: list[str] = []
        for span in spans:
            if span.lines and (span in self._sure or span.exact or span.is_final):
                found += span.lines
            elif span.lines or (span in self.doubtful and not span.withdraws):
                found.append(span.written)
        return tuple(found)


def _without_empty_turns(reply: Sequence[str]) -> Lines:
    """Less each `queue` or `else` that has lost its orders."""
    return tuple(
        line
        for line, following in pairwise([*reply, "queue"])
        if line not in ("queue", "else") or following not in ("queue", line)
    )


def _problem(span: Span) -> str:
    return span.problem or (_NOT_UNDERSTOOD if span.options else _NO_SUCH_MOVE)
