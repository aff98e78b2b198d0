"""Read one sentence in a person's own words, move by move."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from games.engines.core import lines
from games.engines.core.free_text import english
from games.engines.core.free_text.effort import PER_TRIAL
from games.engines.core.free_text.english import CONDITIONS, FILLERS, HEDGES, NEGATIONS, PRONOUNS
from games.engines.core.free_text.matching import Context, Fit, Likeness, Word
from games.engines.core.free_text.meaning import Meaning, words
from games.engines.core.free_text.position import TrialTurn, is_final

OPTIONS = 4
_TRIED = 40  # of the likeliest moves, in search of legal ones to offer
_CLAUSES_IN_AN_ORDER = 8
_EXACT = -1  # the cost of an exact order, which no other reading of the same words can beat
# With one of these, words cannot be an echo of a move that was played.
_FRESH = HEDGES - NEGATIONS - words("no already") | words("again")
_RULED_OUT = NEGATIONS | english.WITHDRAWING | words("except")  # what follows is never suggested
_QUESTIONS = {command.value for command in lines.QUESTIONS}
_DECIDED_AGAINST = "It sounds like a move that you decided against."
_TURN_IS_OVER = "The turn is over by then. To queue it, put 'next turn' before it."
_CHOOSING = words("be with have as want like then")

Lines = tuple[str, ...]


@dataclass(eq=False)
class Span:
    """Some words of a message, and what was made of them."""

    written: str
    before: TrialTurn
    lines: Lines = ()  # exact orders
    exact: bool = False  # they were written as orders
    amends: bool = False  # they take the place of the last span's
    cost: float = 0
    # If it was played, every word that its move explains. If not, those of its words that matter.
    words: frozenset[str] = frozenset()
    # For words that were not played: how like a move they are, and what they may have meant.
    likeness: Likeness | None = None
    options: list[Lines] = field(default_factory=list)
    problem: str = ""
    declines: bool = False  # they say what not to do
    options_fit: bool = False  # they explain all of its words
    is_phrase: bool = False  # too short to be a move in words that the game does not know
    apart: bool = False  # no order shares its sentence
    refused: bool = False  # it is an exact order that the rules forbid
    forbidden: bool = False  # its words are clear, and `problem` is the rules' own answer
    rolls: bool = False  # so nothing up to here can be undone
    instead_of: "Span | None" = None  # an earlier move, whose place its options would take
    withdraws: bool = False  # it stands in the place of a move that it took back
    refers_back: bool = False  # it has an "it" or a "that"
    objects: bool = False  # it is a "but" to the move before it

    @cached_property
    def is_final(self) -> bool:
        return bool(self.lines) and any(map(is_final, self.before.orders(self.lines)))

    @cached_property
    def is_wasteful(self) -> bool:
        """Whether it is a `done` that leaves dice, a bulb or the like unused."""
        return self.lines[-1:] == ("done",) and not self.before.ended and self.before.would_waste


class Thread(NamedTuple):
    """The context that one sentence passes to the next."""

    position: TrialTurn
    topic: frozenset[str] = frozenset()
    tentative: bool = False  # the last move was only a name, so "sell it" may still follow

    def strays(self, said: Collection[str], then: TrialTurn) -> bool:
        """Whether "it" is the card just played, though the order falls on another."""
        meant = _names(self.topic & self.position.last_named)
        refers_back = "it" in said or "that" in said
        return refers_back and bool(meant) and meant.isdisjoint(then.last_named)


class SentenceReader:
    def __init__(self, sentence: str, thread: Thread, opening: TrialTurn) -> None:
        """`opening` is where the message began."""
        self.thread, self._opening, self._sentence = thread, opening, sentence
        self._clauses = english.clauses(sentence, opening.engine.lexicon.spell)
        self._words = [
            Word(word, index)
            for index, clause in enumerate(self._clauses)
            for word in thread.position.matcher.mended(clause.words)
        ]
        self._verb, self._has_played, self._conditional = "", False, False

    def read(self) -> list[Span]:
        spans: list[Span] = []
        at = 0
        while at < len(self._words):
            fits = self._find(self.thread.position, at)
            end = fits[0].end if fits else self._clause_end(at)
            if any(fit.meaning.lines for fit in fits) and self._is_decided_against(at, end):
                span = Span(self._written(at, end), self.thread.position, likeness=Likeness.STRONG)
                span.problem = _DECIDED_AGAINST
                spans.append(span)
            elif fits and (problem := fits[0].meaning.problem):
                span = Span(self._written(at, end), self.thread.position, likeness=Likeness.STRONG)
                span.problem, span.forbidden = problem, True
                spans.append(span)
            elif len(fits) == 1 and not self._is_guarded(at, fits[0]):
                spans.append(self._play(at, fits[0]))
            else:
                spans.append(self._pass_over(at, end, fits))
            at = end
        return spans

    def _is_decided_against(self, at: int, end: int) -> bool:
        """As in "I'd use the 6 and the bulb, but it would wreck me"."""
        first, last = self._words[at].clause, self._words[end - 1].clause
        buts = [n for n, clause in enumerate(self._clauses) if clause.joiner == "but"]
        if not any(n > last for n in buts):
            return False
        start = self._clauses[max((n for n in buts if n <= first), default=0)].start
        return english.is_hypothetical(self._sentence[start : self._clauses[last].end])

    def _is_guarded(self, at: int, fit: Fit) -> bool:
        clause = self._clauses[self._words[at].clause]
        asking = clause.is_question and _QUESTIONS.isdisjoint(fit.meaning.lines)
        # "Use 1a to get a sourcer" gives its reason as a further order.
        purpose = self._words[at].text == "to" and fit.has_verb
        return asking or self._conditional or (self._is_reason(at) and not purpose)

    def _is_reason(self, at: int) -> bool:
        return self._has_played and self._clauses[self._words[at].clause].is_reason

    def _find(self, position: TrialTurn, at: int) -> list[Fit]:
        """The legal readings that explain most words, and of those the cheapest."""
        if self._only_names_a_player(at):
            return []
        fits = position.matcher.fits(self._words, at, Context(self._verb, self.thread.topic))
        fits = [fit for fit in fits if not (fit.meaning.alone and position.moves)]
        fits = [fit for fit in fits if not self._is_only_polite(at, fit)]
        if self._is_reason(at):
            fits = [fit for fit in fits if fit.end == self._clause_end(at)]
        for _, tied in groupby(sorted([*fits, *self._exact(at)], key=self._rank), self._rank):
            found: dict[Lines, Fit] = {}
            for fit in tied:
                if fit.meaning.lines in found or len(found) > OPTIONS:
                    continue
                then = _try(position.invented, fit.meaning.lines, amends=self._amends(fit))
                if (
                    then
                    and fit.cost == _EXACT
                    and self.thread.strays(self._said(at, fit.end), then)
                ):
                    continue
                if then and self._may_stop(then, fit.end):
                    found[fit.meaning.lines] = fit
            if found:
                return self._without_rivals(list(found.values()), position)
        return []

    def _without_rivals(self, fits: list[Fit], position: TrialTurn) -> list[Fit]:
        """In "the geyser, keep it", the second clause only says the first again."""
        again = [fit for fit in fits if fit.meaning.lines == position.moves[-1:]]
        return again if again and self.thread.tentative else fits

    def _is_only_polite(self, at: int, fit: Fit) -> bool:
        """ "B please" asks for a card, but "please" does not, even with one card left."""
        return set(self._said(at, fit.end)) <= FILLERS - PRONOUNS - fit.meaning.names

    def _amends(self, fit: Fit) -> bool:
        same = not self.thread.topic.isdisjoint(words(*fit.meaning.lines))
        return fit.meaning.amends or (self.thread.tentative and fit.has_verb and same)

    def _only_names_a_player(self, at: int) -> bool:
        """Thanks to a player called Ada asks for no character, though "Ada" alone does."""
        said = self._said(at, self._clause_end(at))
        content = set(said) - FILLERS - english.SOCIABLE
        alone = said[0] in content and "," not in self._sentence
        meant = alone or not _CHOOSING.isdisjoint(said)
        return bool(content) and content <= self._opening.matcher.players and not meant

    def _may_stop(self, position: TrialTurn, at: int) -> bool:
        """Inside a clause, a move may stop only where another starts."""
        if at == self._clause_end(at - 1):
            return True
        rest = set(self._said(at, self._clause_end(at))) - FILLERS
        return bool(rest and self._find(position, at))

    def _rank(self, fit: Fit) -> tuple[bool, int, float]:
        return fit.end != self._clause_end(fit.end - 1), -fit.end, fit.cost

    def _exact(self, at: int) -> Iterator[Fit]:
        if at and self._words[at - 1].clause == self._words[at].clause:
            return
        end = at
        for _ in range(_CLAUSES_IN_AN_ORDER):
            self._opening.effort.spend(PER_TRIAL)
            end = self._clause_end(end)
            reading = lines.read(self._written(at, end).rstrip("?"), self._opening.engine.parse)
            if reading.lines and not (reading.misses or reading.prose):
                exact = tuple(map(self._opening.written, reading.lines))
                yield Fit(end, _EXACT, Meaning(exact, ()), has_verb=True)
            if end == len(self._words):
                return

    def _play(self, at: int, fit: Fit) -> Span:
        here, meaning, said = self.thread.position, fit.meaning, self._said(at, fit.end)
        span = Span(self._written(at, fit.end), here, meaning.lines, cost=max(fit.cost, 0))
        orders = here.orders(meaning.lines)
        span.amends = self._amends(fit) and any(map(here.replaces, orders))
        then = here.after(orders) or here
        ordered = words(*meaning.lines, *then.moves[-1:])
        span.words = ordered.union(meaning.extras, meaning.verbs, meaning.names)
        verbs = meaning.verbs - FILLERS or here.matcher.verbs
        self._verb = next((word for word in said if word in verbs), self._verb)
        tentative = bool(meaning.things) and (meaning.verbs - FILLERS).isdisjoint(said)
        self._has_played = self._has_played or bool(orders)
        self.thread = Thread(
            then, _names(ordered - here.matcher.verbs) or self.thread.topic, tentative
        )
        return span

    def _pass_over(self, at: int, end: int, fits: Sequence[Fit]) -> Span:
        here, said = self.thread.position, self._said(at, end)
        span = Span(self._written(at, end), here, likeness=Likeness.STRONG)
        span.options = [fit.meaning.lines for fit in fits if fit.meaning.lines][:OPTIONS]
        span.options_fit = bool(span.options)
        span.is_phrase = len(said) < 3 and PRONOUNS.isdisjoint(said)
        if fits and not self._is_guarded(at, fits[0]):
            span.problem = "It could mean more than one thing."
            # Go on as if the first were meant, so that what follows is not doubted for its sake.
            self.thread = Thread(_try(here.invented, fits[0].meaning.lines) or here.invented)
            return span
        span.declines = self._declines(at, said)
        span.likeness = self._likeness(at, said, fits)
        matters = {w for w in said if here.matcher.matters(w) or self._opening.matcher.matters(w)}
        # With another verb, "hang on to the geyser" is no echo of its sale.
        verbs = self._opening.matcher.verbs.intersection(said) - english.TAKING if matters else ()
        span.words = frozenset(matters.union(verbs, _FRESH.intersection(said)))
        if not CONDITIONS.isdisjoint(said) and (matters & here.matcher.things or "roll" in said):
            # It may govern the moves beside it, as in "if I roll a 6, use it on the forge".
            self._conditional = True
            if self._has_played and {"if", "unless"}.intersection(said):
                span.likeness, span.problem = Likeness.STRONG, "An order cannot have an 'if'."
        if span.likeness >= Likeness.REMARK and not (span.options or span.declines):
            span.options = self._nearest(said)
        span.declines = span.declines and not span.problem
        self._explain(span, at, end)
        # After "I won't pass", "it" and "that one" are anything but passing.
        topic = (
            frozenset() if NEGATIONS.intersection(said) else _names(matters) or self.thread.topic
        )
        self.thread = self.thread._replace(topic=topic)
        return span

    def _declines(self, at: int, said: Sequence[str]) -> bool:
        """ "No selling" declines, and "no sell the forge" only lacks a comma."""
        first, *rest = [word for word in said if word not in FILLERS] or [""]
        unmended = self._clauses[self._words[at].clause].words
        orders = len(rest) > 1 and rest[0] in self._opening.matcher.verbs.intersection(unmended)
        return first in NEGATIONS or (first in ("no", "nothing") and len(rest) < 3 and not orders)

    def _explain(self, span: Span, at: int, end: int) -> None:
        """Note how unplayed words stand to the moves before them, and why they cannot be played."""
        here, joiner = span.before, self._clauses[self._words[at].clause].joiner
        span.objects = joiner == "but"
        span.refers_back = not PRONOUNS.isdisjoint(self._said(at, end))
        if self._is_decided_against(at, end):
            span.options, span.options_fit = [], False
        if joiner == "then" and span.likeness is Likeness.STRONG and not span.declines:
            span.words |= {joiner}  # It is a further move, and no echo of the last.
            if here.moves and here.is_settled and here.turn and here.turn.title.in_turns:
                span.problem = _TURN_IS_OVER
        said = set(self._said(at, end)) - FILLERS
        if said in ({"undo"}, {"undoall"}) and (refusal := here.invented.refusal(["undo"])):
            span.likeness, span.problem, span.forbidden = Likeness.STRONG, refusal, True

    def _likeness(self, at: int, said: Sequence[str], fits: Sequence[Fit]) -> Likeness:
        if self._only_names_a_player(at):
            return Likeness.TALK
        if any(fit.meaning.lines for fit in fits):
            return Likeness.STRONG
        matchers = self.thread.position.matcher, self._opening.matcher
        likeness = max(matcher.likeness(said) for matcher in matchers)
        if self._clauses[self._words[at].clause].is_question or self._is_reason(at):
            return Likeness.REMARK if likeness is Likeness.STRONG else Likeness.TALK
        if likeness is Likeness.STRONG and self._is_afterthought(said):
            return Likeness.REMARK
        return likeness

    def _is_afterthought(self, said: Sequence[str]) -> bool:
        """After a whole turn, a name among other words with no verb or second thought is talk."""
        here, matcher = self.thread.position, self._opening.matcher
        content = set(said) - FILLERS
        wordy = not all(map(matcher.matters, content))
        telling = content & (matcher.verbs - matcher.things | HEDGES) or "instead" in said
        return bool(here.moves) and wordy and not telling and here.is_settled

    def _nearest(self, said: Sequence[str]) -> list[Lines]:
        here = self.thread.position
        wanted = list(takewhile(lambda word: word not in _RULED_OUT, said))
        unwanted = set(filter(here.matcher.matters, said[len(wanted) :])) - set(wanted)
        if unwanted and any(word.startswith("all") for word in wanted):
            return []  # "All" would take in the exception.
        spare = here.opening(here.invented.turn)
        nearest = (m for m in here.matcher.nearest(wanted) if unwanted.isdisjoint(m.names))
        likeliest = dict.fromkeys(meaning.lines for meaning in nearest)
        tried = ((exact, _try(spare, exact)) for exact in islice(likeliest, _TRIED))
        legal = (exact for exact, then in tried if then and not self.thread.strays(wanted, then))
        return list(islice(legal, OPTIONS))

    def _said(self, at: int, end: int) -> list[str]:
        return [word.text for word in self._words[at:end]]

    def _clause_end(self, at: int) -> int:
        clause = self._words[at].clause
        while at < len(self._words) and self._words[at].clause == clause:
            at += 1
        return at

    def _written(self, at: int, end: int) -> str:
        """As the player wrote them, unless they start or stop inside a clause."""
        first, last = self._words[at].clause, self._words[end - 1].clause
        if (at and self._words[at - 1].clause == first) or end != self._clause_end(end - 1):
            return " ".join(self._said(at, end))
        return self._sentence[self._clauses[first].start : self._clauses[last].end].strip(" .!")


def _names(said: set[str] | frozenset[str]) -> frozenset[str]:
    return frozenset(word for word in said if word.isalpha() and word not in FILLERS)


def _try(position: TrialTurn, exact: Lines, *, amends: bool = False) -> TrialTurn | None:
    """Two picks in one message are asked about, since either may be only talk."""
    orders = position.orders(exact)
    if not amends and any(map(position.replaces, orders)):
        return None
    return position.after(orders)
