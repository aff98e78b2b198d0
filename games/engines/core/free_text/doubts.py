"""Decide which unread words must be asked about before any of a message is played.

A message that would hand the turn in is held back by a fainter doubt than one that would not.
"""

from games.engines.core.free_text.english import FILLERS
from games.engines.core.free_text.matching import Likeness
from games.engines.core.free_text.meaning import words
from games.engines.core.free_text.message import MessageReader
from games.engines.core.free_text.spans import Span
from games.engines.core.lines import tidy

_WHICH_GAME = "It may be a move in this game."
_UNMADE = "That would end your turn with moves unmade."


def doubtful(reader: MessageReader) -> list[Span]:
    """The spans to ask about, in the order written. A line for no clear game may be added."""
    if reader.wording.unplaced and any(span.is_wasteful for span in reader.spans):
        stray = Span(reader.wording.unplaced, reader.start, problem=_WHICH_GAME)
        stray.likeness = Likeness.STRONG
        reader.spans.insert(0, stray)
    judge = _Judge(reader)
    return [span for at, span in enumerate(reader.spans) if judge.holds(at, span)]


class _Judge:
    def __init__(self, reader: MessageReader) -> None:
        self._reader = reader
        self._orders = [at for at, span in enumerate(reader.spans) if span.lines]
        self._played = [
            reader.spans[at] for at in self._orders if reader.spans[at].likeness is None
        ]
        endings = (s for s in self._played if s.is_final and not s.before.is_settled)
        self._ending = None if reader.stopped else next(endings, None)

    def holds(self, at: int, span: Span) -> bool:
        if span.likeness is None:
            return self._ends_by_accident(span)
        if self._only_repeats(at, span):
            return False
        if span.likeness is Likeness.STRONG and not span.declines:
            return True
        if not self._orders:
            return span.likeness >= Likeness.REMARK and bool(span.options)
        leads = at < self._orders[-1]
        # Words between two orders may have named another game.
        if self._reader.wording.several_games and span.apart and leads and at > self._orders[0]:
            return True
        if span.likeness is Likeness.FAINT and leads and not span.declines:
            return True
        if self._would_be_fixed(at, span):
            return True
        if self._ending is None:
            return False
        if self._ending.lines[-1] != "done":
            # A plan plays everything, so only a wish that it should not can be lost.
            return span.declines and bool(span.words & span.before.matcher.things)
        unknown = span.likeness is Likeness.UNKNOWN and leads and self._ending.is_wasteful
        unknown = unknown and not (span.is_phrase and self._ending.before.moves)
        return not span.declines and (unknown or span.likeness >= Likeness.REMARK)

    def _would_be_fixed(self, at: int, span: Span) -> bool:
        """Whether it may be about a move of the message that a later roll puts beyond `undo`."""
        spans = self._reader.spans
        between = self._orders[0] < at and any(later.rolls for later in spans[at:])
        unknown = span.likeness is Likeness.UNKNOWN and len(words(tidy(span.written)) - FILLERS) > 1
        return between and not span.declines and (unknown or span.likeness is Likeness.REMARK)

    def _only_repeats(self, at: int, span: Span) -> bool:
        """Whether a move of the message explains it, as in "B, the turbine". Dice are counted."""
        counts = any(character.isdigit() for word in span.words for character in word)
        if span.problem or span.declines or counts or not span.words:
            return False
        if span.options_fit:
            return any(played.lines in span.options for played in self._played)
        verbs = self._reader.start.engine.lexicon.verbs
        # "Sell it" can only be about the move just before it.
        before = [s for s in self._reader.spans[:at] if s in self._played]
        echoed = before[-1:] if span.refers_back and span.words <= verbs else self._played
        return any(span.words <= played.words for played in echoed)

    def _ends_by_accident(self, span: Span) -> bool:
        """After a request or some talk, "that's all" may end the mail and not the turn."""
        if not (self._reader.wording.with_requests or self._reader.talk) or span.before.moves:
            return False
        if tidy(span.written) == "done" or not span.is_wasteful:
            return False
        span.problem, span.options = _UNMADE, [span.lines]
        return True
