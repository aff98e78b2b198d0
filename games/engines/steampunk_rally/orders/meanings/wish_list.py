"""Find the ranking of an express race's next draft in a sentence.

The matcher cannot read one: its order matters, and its letters "i" and "n" are also words.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from games.engines.core.free_text.english import FILLERS, HEDGES, TAKING
from games.engines.core.free_text.meaning import Listing, words
from games.engines.core.lines import is_one_typo_from, tidy
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.orders.meanings.things import short_name
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.express import ranking
from games.engines.steampunk_rally.rules.express.stages import at_stage
from games.engines.steampunk_rally.rules.state import State, TurnState

_CUES = words("rank ranking ranked wish wishes wishlist")
_WANTING = TAKING | words("want like love prefer fancy have need")
_BREAKS = words(", : and then because since")
_LISTING = (FILLERS - words("instead actually but out off down i")) | _CUES | _WANTING
_LISTING |= words("or else otherwise failing followed before is are order list hand hands cards")
_LISTING |= {"draft"}
_AFTER_THE_PRONOUN = _WANTING | words("would will think guess reckon can could shall am do rank")
# They only say what a ranking means anyway, or which hand comes next.
_IDLE = re.compile(
    r"\bif (?:not|(?:that|it|those|they|both)(?:s|re| is| are| has| have)? (?:gone|taken))\b"
    r"|\b(?:hand|pick) [123]\b|\b[123](?= :)|\bas an? (?:backup|fallback)\b"
    r"|\b(?:first|second|third|last|1st|2nd|3rd) (?:hand|pick)\b"
    r"|\b(?:from|in|for|of) the (?:first|second|third|last)\b"
)
_SECOND_THOUGHTS = words("actually instead rather")
_HOW = "To rank the next draft, list the cards that you want, best first."


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    cards: tuple[str, ...] = ()  # the letter, or each name, that it could stand for
    idle: bool = False


class _Clause(NamedTuple):
    words: list[_Word]
    is_list: bool  # it holds only cards, and words that may stand between them

    @property
    def is_heading(self) -> bool:
        """As "my ranking:" and "hand 2:" are."""
        return self.is_list and any(w.idle or w.text in _CUES | {"draft"} for w in self.words)

    @property
    def named(self) -> list[_Word]:
        """Among other words, "I" is the writer."""
        return [word for word in self.words if word.cards and (self.is_list or word.text != "i")]


def wish_list(
    content: Content, state: State, turn_state: TurnState, sentence: str, earlier: Sequence[str]
) -> Listing | None:
    """`earlier` are the wishes that the message has just listed, which these may carry on."""
    hands = ranking.coming(state, turn_state.seat)
    cards = {ranking.LETTERS[n]: card for hand in hands for n, card in hand.cards.items()}
    if not cards:
        return None
    clauses = list(_clauses(_words(sentence, cards)))
    said = words(*(word.text for clause in clauses for word in clause.words))
    asked = at_stage(content, state, turn_state).wait == "rank"
    if not (asked or said & _CUES or {"next", "draft"} <= said):
        own = _own_words(content, state, turn_state)
        clauses = [_outside_the_rank_stage(clause, own) for clause in clauses]
        named = [word for clause in clauses for word in clause.named]
        # One letter may be a die or an initial.
        if len(named) == 1 and len(named[0].text) == 1 and not (earlier or said & _WANTING):
            return None
        if not (said & _WANTING or any(clause.is_list and clause.named for clause in clauses)):
            return None
    naming = [at for at, clause in enumerate(clauses) if clause.named]
    return _listing(sentence, clauses, naming, earlier) if naming else None


def _listing(
    sentence: str, clauses: list[_Clause], naming: list[int], earlier: Sequence[str]
) -> Listing:
    first, last = naming[0], naming[-1]
    if first and clauses[first - 1].is_heading:
        first -= 1
    run = clauses[first : last + 1]
    named = [word for clause in run for word in clause.named]
    ahead = (word.text for clause in clauses[: last + 1] for word in clause.words if not word.idle)
    said = words(*ahead)
    wishes = tuple(word.cards[0] for word in named)
    wishes = (*wishes, *earlier) if said & _SECOND_THOUGHTS else (*earlier, *wishes)
    # A name that is said twice may be for two hands.
    wishes = tuple(w for at, w in enumerate(wishes) if len(w) > 1 or w not in wishes[:at])
    start, end = run[0].words[0].start, run[-1].words[-1].end
    found = Listing(start, end, wishes, notation.write(steps.Rank(wishes)))
    hedged = said & (HEDGES | {"but"}) - words("or otherwise") and run[0].words[0].text != "rank"
    if hedged or any(len(word.cards) > 1 for word in named):
        return found._replace(line="", problem=_HOW)
    if "?" in sentence or not all(clause.is_list for clause in run):
        return found._replace(problem="It may be a wish for the next draft.")
    return found


def _words(sentence: str, cards: dict[str, str]) -> Iterator[_Word]:
    found = [
        _Word(tidy(match[0]) or match[0], *match.span())
        for match in re.finditer(r"[\w'’]+|[,:]", sentence)
    ]
    texts = [word.text for word in found]
    line = " ".join(texts)
    idle = {
        line.count(" ", 0, match.start()) + n
        for match in _IDLE.finditer(line)
        for n in range(match[0].count(" ") + 1)
    }
    names = sorted(set(cards.values()), key=len, reverse=True)
    at = 0
    while at < len(found):
        word, following = found[at], texts[at + 1 : at + 2]
        name = next((n for n in names if n.split() == texts[at : at + n.count(" ") + 1]), "")
        length = name.count(" ") + 1
        if name:
            yield _Word(name, word.start, found[at + length - 1].end, (name,))
        elif at in idle or (word.text == "i" and _AFTER_THE_PRONOUN.intersection(following)):
            yield word._replace(idle=True)
        elif word.text in cards:
            yield word._replace(cards=(word.text,))
        else:
            yield word._replace(cards=_named_in_part(word.text, names))
        at += length


def _named_in_part(text: str, names: Sequence[str]) -> tuple[str, ...]:
    if len(text) < 3 or text in _LISTING:
        return ()
    return tuple(
        name
        for name in names
        if any(
            text == part or (len(part) > 5 and is_one_typo_from(text, part))
            for part in short_name(name).split()
        )
    )


def _clauses(found: Iterator[_Word]) -> Iterator[_Clause]:
    has_named = False
    for is_break, grouped in groupby(found, lambda word: word.text in _BREAKS):
        clause = list(grouped)
        if is_break:
            continue
        allowed = _LISTING | _SECOND_THOUGHTS
        # In "I or else K, K first", the order is not the one written.
        allowed -= {"first"} if has_named or sum(bool(w.cards) for w in clause) > 1 else set()
        if "instead of" in " ".join(word.text for word in clause):
            allowed -= {"instead"}
        is_list = all(word.cards or word.idle or word.text in allowed for word in clause)
        yield (made := _Clause(clause, is_list))
        has_named = has_named or bool(made.named)


def _own_words(content: Content, state: State, turn_state: TurnState) -> frozenset[str]:
    racer = turn_state.racer
    held = [*racer.stash, *(part.card for part in racer.parts), racer.project]
    if not turn_state.stage:
        held += state.hands[turn_state.seat]
    dealt = state.inventors[turn_state.seat] if state.inventors else []
    people = (content.inventors[key].full_id for key in dealt)
    return words(*map(short_name, filter(None, held)), *people)


def _outside_the_rank_stage(clause: _Clause, own: frozenset[str]) -> _Clause:
    """A word that could name one of the seat's own cards is about the move in hand."""
    mine = [word for word in clause.words if word.cards and own & words(word.text)]
    wanting = not _WANTING.isdisjoint(word.text for word in clause.words)
    if mine or not (clause.is_list or wanting):
        return _Clause([word._replace(cards=()) for word in clause.words], is_list=False)
    return clause
