"""Read a message sentence by sentence: exact orders as they are, the rest by the matcher."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from games.engines.core import lines
from games.engines.core.contract import Step
from games.engines.core.free_text import second_thoughts, sentences
from games.engines.core.free_text.english import FILLERS, SOCIABLE
from games.engines.core.free_text.matching import Likeness
from games.engines.core.free_text.meaning import Listing, words
from games.engines.core.free_text.position import TrialTurn
from games.engines.core.free_text.second_thoughts import SecondThought
from games.engines.core.free_text.sentences import Sentence
from games.engines.core.free_text.spans import SentenceReader, Span, Thread
from games.engines.core.lines import Line, tidy
from games.engines.core.turn import Turn

_CHAT_WORDS = 3  # fewer are a greeting or a name
_COURTESY = FILLERS | words("hi hello all very much you sorry")
_MARKS = (("queue",), ("else",))
_TOO_LATE = "It comes after the line that hands your turn in."
_UNCLEAR_IT = "It could mean the card that you had just named, or the one that is left."
_SECOND_PICK = "It would replace the move before it. Is it for another game?"


@dataclass(frozen=True)
class MessageText:
    """A message as it was written, and what else is known of it."""

    text: str
    writer: Collection[str] = ()  # names that they may sign with
    several_games: bool = False  # the mail that it answers showed other games too
    unplaced: str = ""  # a line of the same mail that may be a move, in a game that it left unclear
    with_requests: bool = False  # it also asks something of the site


class MessageReader:
    def __init__(
        self, wording: MessageText, found: Sequence[Sentence], start: TrialTurn, seated: Turn | None
    ) -> None:
        """`seated` is any turn of the writer's seat, from which its next one can be foreseen."""
        self.wording, self.start, self._seated = wording, start, seated
        self.spans: list[Span] = []
        self.talk: list[str] = []  # sentences that could be meant for the table
        self.rolled = 0  # how many spans it takes to reach the last roll of `start`'s own dice
        self.stopped = False  # by an exact order that the rules forbid
        self._queueing = self._supposing = False
        self._planned_from: object = None  # the observation that queued turns are foreseen from
        self._listed: tuple[Span, Listing] | None = None  # the latest list that was played
        self._taken_back: list[tuple[Span, Span]] = []  # each move, and the words that withdrew it
        self._just_taken_back = -1  # how many spans there were then
        self._thread = Thread(start)
        if start.turn is None and seated:
            self._thread = Thread(self._foreseen())
        self._opening = self._thread.position
        last_order = max((n for n, s in enumerate(found) if s.order or s.verbatim), default=0)
        for index, sentence in enumerate(found):
            self._read(sentence, trailing=index >= last_order)
        for old, doubt in self._taken_back:
            self._settle(old, doubt)
        second_thoughts.mark_rivals(self.spans, self._opening)
        if "queue" not in tidy(wording.text):
            self._drop_empty_marks()

    @property
    def rests_on_a_roll(self) -> bool:
        """Whether any reading depended on a roll that this message makes."""
        later = (span for span in self.spans if span.before.rolls > self.start.rolls)
        return any(
            span.refused or span.likeness if span.exact else span.likeness is not Likeness.TALK
            for span in later
        )

    def _read(self, sentence: Sentence, *, trailing: bool) -> None:
        if sentence.mark:
            self._queueing, self._thread = True, Thread(self._foreseen())
        if sentence.mark or sentence.verbatim:
            self.spans.append(Span(sentence.text, self._thread.position, (sentence.text,), True))
        elif sentence.order:
            replaces = self._thread.position.replaces(sentence.order)
            if replaces or not self._read_second_thought(sentence):
                self._read_exact(sentence, sentence.order, trailing=trailing)
        elif self._is_signature(sentence, trailing=False):
            return
        # A card's name, on a line of its own, would pass for a signature.
        elif listing := self._listing(sentence):
            self._read_listing(sentence, listing)
        elif not (
            self._read_second_thought(sentence) or self._is_signature(sentence, trailing=trailing)
        ):
            self._read_loose(sentence)

    def _read_part(self, text: str) -> None:
        for part in sentences.split(text, self.start.engine, queues=False):
            self._read(replace(part, is_line=False), trailing=False)

    def _read_second_thought(self, sentence: Sentence) -> bool:
        """If it takes back a move of this message, read on as if that had never been made."""
        thought = next(filter(self._takes_back, second_thoughts.find(sentence.text)), None)
        if thought is None:
            return False
        self._read_part(thought.before.strip(" ,"))
        if old := self._last_move():
            doubt = Span(thought.written, old.before, likeness=Likeness.STRONG, withdraws=True)
            doubt.problem = second_thoughts.TAKEN_BACK.format(move=old.written.strip(" .!"))
            doubt.options = [()] if thought.is_firm else [(), old.lines]
            self._thread = second_thoughts.without(old)
            self._listed = None if self._listed and self._listed[0] is old else self._listed
            self._taken_back.append((replace(old), doubt))
            self.spans[self.spans.index(old)] = doubt
        self._just_taken_back = len(self.spans)
        self._read_part(thought.after)
        return True

    def _takes_back(self, thought: SecondThought) -> bool:
        """It needs a move before it. A "no" may answer a question, and "oops" may be only talk."""
        if not tidy(thought.before) and self._just_taken_back == len(self.spans):
            return False
        thread = self._thread._replace(position=self._thread.position.invented)
        before = SentenceReader(thought.before, thread, self._opening)
        if not (any(span.lines for span in before.read()) or self._last_move()):
            return False
        if thought.is_firm:
            answer = SentenceReader(thought.written, before.thread, self._opening).read()
            return not (tidy(thought.written) == "no" and any(span.lines for span in answer))
        after = SentenceReader(thought.after, before.thread, self._opening).read()
        moves = (s for s in after if s.lines or (s.likeness or 0) >= Likeness.FAINT)
        return any(not span.is_final for span in moves)

    def _last_move(self) -> Span | None:
        """The latest in the turn that is being read."""
        for span in reversed(self.spans):
            if span.lines in _MARKS:
                break
            if span.lines and span.before.orders(span.lines):
                return span
        return None

    def _settle(self, old: Span, doubt: Span) -> None:
        """Drop the doubt if the next move can only be meant in place of the old one."""
        later = self.spans[self.spans.index(doubt) + 1 :]
        new = next((span for span in later if span.lines or span.likeness), None)
        if new and second_thoughts.settles(old, new):
            new.written, new.exact = f"{old.written}, {doubt.written}, {new.written}", False
            doubt.likeness, doubt.problem, doubt.options = Likeness.TALK, "", []

    def _listing(self, sentence: Sentence) -> Listing | None:
        earlier = self._listed[1].items if self._listed else ()
        return self._thread.position.listing(sentence.text, earlier)

    def _read_listing(self, sentence: Sentence, listing: Listing) -> None:
        text = sentence.text
        self._read_part(text[: listing.start])
        here, order = self._thread.position, (listing.line,) * bool(listing.line)
        span = Span(text[listing.start : listing.end], here)
        then = here.after(exact) if (exact := here.orders(order)) else None
        if listing.problem or then is None:
            span.likeness, span.problem = Likeness.STRONG, listing.problem
            span.options = [order] if then else []
            self.spans.append(span)
        else:
            if self._listed:  # The new line holds the earlier list too.
                span.written = f"{self._listed[0].written}, {span.written}"
                self._listed[0].lines = ()
            span.lines, self._listed, self._thread = order, (span, listing), Thread(then)
            self.spans.append(span)
        self._read_part(text[listing.end :])

    def _read_exact(self, sentence: Sentence, order: Line, *, trailing: bool) -> None:
        here = self._thread.position
        span = Span(sentence.text, here, (order.text,), exact=True)
        if self.wording.several_games and here.replaces(order):
            span.likeness, span.problem, span.options = Likeness.STRONG, _SECOND_PICK, [span.lines]
        elif not self.stopped and (tried := here.invented.after([order])):
            if self._thread.strays(tidy(sentence.text).split(), tried):
                span.lines, span.likeness, span.problem = (), Likeness.STRONG, _UNCLEAR_IT
                span.refers_back = True
                self.spans.append(span)
                return
            then = here.after([order]) or here
            span.words = words(order.text, *then.moves[-1:])
            self._thread = Thread(then, span.words)
        elif self._is_signature(sentence, trailing=trailing) or self._ends_again(order):
            return
        elif here.ended and not self._queueing:
            span.likeness, span.problem = Likeness.STRONG, _TOO_LATE
            span.options = [span.lines] * bool(replace(here.invented, ended=False).after([order]))
        elif not self.stopped and self._mend(sentence, order, span):
            return
        self._add(span, self._thread.position)

    def _mend(self, sentence: Sentence, order: Line, refused: Span) -> bool:
        """Read a forbidden order as loose words, if all of them then make sense."""
        if isinstance(order.order, Step) and order.order.looks_ahead:
            refused.refused = self.stopped = not self._queueing
            return False
        here = self._thread.position
        trial = self._thread._replace(position=here.invented)
        spans = SentenceReader(sentence.text, trial, self._opening).read()
        spans = [span for span in spans if span.likeness is not Likeness.TALK]
        # A line in the orders' own notation is taken at its word: nothing is added to it.
        literal = here.written(order) == order.text
        clear = (s.forbidden or s.likeness is None for s in spans)
        if spans and all(clear) and not (literal and any(s.cost >= 1 for s in spans)):
            self._read_loose(sentence)
            return True
        if len(spans) == 1 and (spans[0].problem or spans[0].lines):
            refused.options = spans[0].options or [spans[0].lines]
        refused.refused = self.stopped = not self._queueing
        return False

    def _ends_again(self, order: Line) -> bool:
        """Whether it repeats the line that ended the turn, as in "Full speed! The fast plan"."""
        line = self._thread.position.written(order)
        return any(span.is_final and span.lines[-1] == line for span in self.spans)

    def _read_loose(self, sentence: Sentence) -> None:
        if self.stopped:
            self._suppose()
        reader = SentenceReader(sentence.text, self._thread, self._opening)
        spans = reader.read()
        if spans and spans[0].likeness is not None and self._read_as_a_rider(sentence):
            return
        self._thread = reader.thread
        if all(span.likeness is not None for span in spans):
            spans = self._unplayed(sentence, spans)
        afterwards = [*(span.before for span in spans[1:]), reader.thread.position]
        for span, then in zip(spans, afterwards, strict=False):
            self._add(span, then)
        if any(span.likeness is Likeness.STRONG and span.problem for span in spans):
            self._suppose()

    def _read_as_a_rider(self, sentence: Sentence) -> bool:
        """If it says how to make the move just before it, read the two as one sentence."""
        old, made = self.spans[-1] if self.spans else None, self._thread.position.moves
        if not (old and made and len(old.lines) == 1) or old.rolls or self._supposing:
            return False
        joined = f"{old.written.strip(' .!')}, {sentence.text}"
        trial = SentenceReader(joined, Thread(old.before.invented), self._opening).read()
        if not (trial and trial[0].lines and trial[0].lines[0].startswith(f"{made[-1]}, ")):
            return False
        if any(span.likeness for span in trial):
            return False
        self.spans.pop()
        self._thread = Thread(old.before)
        self._read_loose(replace(sentence, text=joined, problem=""))
        return True

    def _unplayed(self, sentence: Sentence, spans: list[Span]) -> list[Span]:
        """The spans of a sentence that gave no order. It may be chat."""
        if sentence.problem:
            span = max(spans, key=lambda span: span.likeness or 0, default=None)
            span = span or Span("", self._thread.position)
            span.written, span.likeness = sentence.text.strip(" .!"), Likeness.STRONG
            span.problem, span.declines = span.problem or sentence.problem, False
            return [span]
        written = tidy(sentence.text).replace(",", " ").split()
        chatty = len(written) >= _CHAT_WORDS and not set(written) <= _COURTESY
        harmless = all(span.likeness is not Likeness.STRONG for span in spans)
        if chatty and harmless and len(sentence.text) <= lines.MAX_SAY and "@" not in sentence.text:
            self.talk.append(sentence.text)
        for span in spans:
            span.apart = True
        return spans

    def _suppose(self) -> None:
        """Go on with invented dice, since nothing from here on will be played."""
        self._supposing = True
        self._thread = self._thread._replace(position=self._thread.position.invented)

    def _add(self, span: Span, then: TrialTurn) -> None:
        if span.amends:
            earlier = next(other for other in reversed(self.spans) if other.lines)
            earlier.lines, earlier.exact = span.lines, False
            earlier.written += f", {span.written}"
        else:
            self.spans.append(span)
        span.rolls = then.rolls > span.before.rolls
        if span.rolls and not (self._queueing or self._supposing):
            self.rolled = len(self.spans)

    def _is_signature(self, sentence: Sentence, *, trailing: bool) -> bool:
        if not (self.spans or self.talk):
            return False
        names = list(filter(None, (tidy(name).split() for name in self.wording.writer)))
        initials = ["".join(word[0] for word in name) for name in names]
        signed = {*(word for name in names for word in name), *initials, *(i[0] for i in initials)}
        written = tidy(sentence.text).replace(",", " ").split()
        if not sentence.order and signed.intersection(written):
            return set(written) <= signed | SOCIABLE | {"x", "xx"}
        if not (trailing and sentence.is_line and any(span.lines for span in self.spans)):
            return False
        matcher = self._opening.matcher
        return sentences.looks_signed(
            sentence, matcher.mended(written), matcher.things, matcher.verbs
        )

    def _foreseen(self) -> TrialTurn:
        """The seat's next turn, as far as can be told from here."""
        engine, seated = self.start.engine, self._seated
        if seated is None or seated.title.foresee is None:
            return self.start.opening(None)
        if self._planned_from is None:
            mine = self._thread.position.invented.turn if self.start.turn else None
            state, turn_state = (mine.state, mine.turn_state) if mine else (seated.state, None)
            self._planned_from = engine.observe(state, seated.seat, turn_state)
        foreseen = seated.title.foresee(engine, self._planned_from, Random(0))
        turn = Turn.open(seated.title, engine, foreseen.state, seated.seat) if foreseen else None
        return replace(self.start.opening(turn), foreseen=True)

    def _drop_empty_marks(self) -> None:
        """Drop a `queue` or `else` with no order after it: a boast about "next turn" is none."""
        kept, has_orders = [], False
        for span in reversed(self.spans):
            is_mark = span.lines in _MARKS
            if has_orders or not is_mark:
                kept.append(span)
            meant = bool(span.lines) or span.likeness is Likeness.STRONG
            has_orders = (
                (has_orders and span.lines == ("else",)) if is_mark else has_orders or meant
            )
        self.spans = kept[::-1]
