"""Which moves some words fit, and how much words that fit none still sound like a move.

A move fits if it explains every word that matters in this position. Other words are passed over.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from games.engines.core.free_text.effort import PER_MEANING, Effort
from games.engines.core.free_text.english import (
    FILLERS,
    HEDGES,
    PRONOUNS,
    REMARKING,
    SOCIABLE,
    TAKING,
)
from games.engines.core.free_text.meaning import Lexicon, Meaning, Thing, words
from games.engines.core.lines import is_one_typo_from

STRANGE_WORDS = 5  # that one move may pass over
LONGEST = 40  # words in one move
# Each can name a die, a card or a command, but is more often just a word.
_EVERYDAY = words("all best last no what whatever bottom lowest middle quick help status dice cogs")
_MARK = re.compile(r"[a-d]|\d|[^\W\d]\d\d?|\d\d?[a-z]|\d(?:st|nd|rd|th)|(?:#|£|all|by|to)\d+")
_PLAIN = FILLERS | HEDGES | REMARKING | SOCIABLE | TAKING


class Word(NamedTuple):
    text: str
    clause: int


class Context(NamedTuple):
    """What the words before leave standing."""

    verb: str = ""  # as "vent" in "vent the 5 and the 3"
    topic: frozenset[str] = frozenset()  # what "it" would name


class Fit(NamedTuple):
    end: int  # the index after its last word
    cost: float
    meaning: Meaning
    has_verb: bool


class Likeness(IntEnum):
    """How much some words that fit no move still sound like one."""

    TALK = 0
    UNKNOWN = 1  # no word of the game, and none of talk
    REMARK = 2  # about a move, but not put as an order
    FAINT = 3  # put as an order, with only a verb or a number of the game
    STRONG = 4


class _Progress(NamedTuple):
    named: frozenset[int] = frozenset()  # indexes of things
    listed: bool = False  # the counted things have been named, and something else since
    verb: int | None = None  # the clause of the verb, or -1 for one that is carried over
    strange: int = 0
    remarked: bool = False  # strange words follow its name, as in "the geyser can rest"
    by_number: bool = False  # a bare number has named something that is no die or tile
    passed: int = 0  # words of the game that it has no need of
    begun: int = -1  # the clause that named its first thing
    useful: int = -1  # the last clause that gave the verb or a new thing


class Matcher:
    """For the moves of one position."""

    def __init__(
        self, meanings: Sequence[Meaning], lexicon: Lexicon, players: Sequence[str], effort: Effort
    ) -> None:
        effort.spend(PER_MEANING * len(meanings))
        self._effort = effort
        self.meanings = list(dict.fromkeys(meanings))
        self._names = [meaning.names for meaning in self.meanings]
        self.things = frozenset().union(*self._names) - FILLERS
        self.verbs = lexicon.verbs.union(*(m.verbs for m in self.meanings)) - FILLERS
        self._here = self.things.union(self.verbs, *(m.extras for m in self.meanings))
        self._sure_verbs, self._elsewhere = lexicon.verbs, words(*lexicon.names) - FILLERS
        self._gains = lexicon.gains
        self._rare = frozenset(name for name in lexicon.names if " " not in name)
        self.players = words(*players)
        self._owners = frozenset(f"{name}s" for name in self.players)

    def mended(self, clause: Sequence[str]) -> list[str]:
        """With slips, plurals and split or shortened names put right, where only one word fits."""
        mended = [self._mended(word) for word in clause]
        for index, (one, other) in enumerate(pairwise(clause)):
            if one + other in self._here and len(one + other) > 4 and mended[index]:
                mended[index : index + 2] = one + other, ""
        return list(filter(None, mended))

    def matters(self, word: str) -> bool:
        """Whether it names something, or says which kind of move, so that none may ignore it."""
        ours = word in self.things or word in self._sure_verbs or word in self._rare
        return (ours and word not in _EVERYDAY) or _is_mark(word)

    def fits(self, text: Sequence[Word], start: int, context: Context) -> list[Fit]:
        """Every move that the words from `start` begin with."""
        self._effort.spend(len(self.meanings) // 8)
        text = text[start : start + LONGEST]
        ahead = {word.text for word in text}
        ahead |= context.topic if ahead & PRONOUNS else set()
        found: list[Fit] = []
        for meaning, names in zip(self.meanings, self._names, strict=True):
            if (names | meaning.verbs) & ahead and all(
                thing.unnamed is not None or thing.words & ahead for thing in meaning.things
            ):
                begun = _Progress(verb=-1 if context.verb in meaning.verbs else None)
                found += self._follow(meaning, text, 0, begun, context.topic, set())
        return [fit._replace(end=start + fit.end) for fit in found]

    def likeness(self, clause: Sequence[str]) -> Likeness:
        content = set(clause) - FILLERS - self.players - self._owners - self._gains
        ours = set(filter(self.matters, content))
        verbs = (content & self.verbs) - TAKING - self.things
        is_talk = not (REMARKING | SOCIABLE).isdisjoint(clause)
        if not ours:
            if verbs and content & (self.things | self._elsewhere) - verbs and not is_talk:
                return Likeness.STRONG
            if is_talk or not (content or self._gains.intersection(clause)):
                return Likeness.TALK
            return Likeness.FAINT if verbs or content <= self._elsewhere else Likeness.UNKNOWN
        first = next(word for word in clause if word in ours or word in verbs | REMARKING)
        leads = first in verbs and bool(ours - {first})
        if "later" in content or not (leads or REMARKING.isdisjoint(clause)):
            is_move = (verbs and ours - verbs) or len(ours) > 1
            return Likeness.REMARK if is_move else Likeness.TALK
        slight = all(map(str.isdigit, ours)) or ours <= self._sure_verbs
        return (
            Likeness.FAINT if slight and not leads and len(content) > len(ours) else Likeness.STRONG
        )

    def nearest(self, clause: Sequence[str]) -> list[Meaning]:
        """Likeliest first. If the words have a verb, only its moves; never harm unasked."""
        self._effort.spend(len(self.meanings))
        asked = (self._sure_verbs - self.things).intersection(clause)
        # Someone who names a card that is out of reach is not helped by a move without it.
        cards = self._elsewhere.intersection(clause) - self._sure_verbs - _PLAIN
        verbs = self.verbs.intersection(clause) - self.things - TAKING
        ranked = []
        for index, meaning in enumerate(self.meanings):
            slight = meaning.amends or meaning.alone
            if not meaning.lines or slight or (asked and not asked & meaning.verbs):
                continue
            if cards and cards.isdisjoint(self._names[index] | meaning.extras):
                continue
            # Someone who would use a tile is not helped by a move that builds it.
            if verbs and meaning.verbs and verbs.isdisjoint(meaning.verbs) and not meaning.by_name:
                continue
            named, verb = _named(meaning, clause), not meaning.verbs.isdisjoint(clause)
            if (named and (verb or not meaning.destroys)) or meaning.lines[0].split()[0] in asked:
                ranked.append((-named - verb, len(meaning.things) - named, meaning.cost, index))
        ranked.sort()
        return [self.meanings[rank[-1]] for rank in ranked if rank[0] == ranked[0][0]]

    def _mended(self, word: str) -> str:
        if word in self._here or word in _PLAIN or word in self._elsewhere or len(word) < 4:
            return word
        stem = word.removesuffix("ing")
        forms = (stem, stem + "e", stem[:-1]) if stem != word else (word.removesuffix("s"),)
        if known := [form for form in forms if form in self._here and len(form) > 2]:
            return known[0] if known[0] != "help" else word
        if word in self.players or word in self._owners:
            return word
        alike = [
            name
            for name in (self.things | self._sure_verbs) - _EVERYDAY
            if name.isalpha()
            and (_is_typo(word, name) or (name in self.things and _cut(word, name)))
        ]
        return alike[0] if len(alike) == 1 else word

    def _follow(
        self,
        meaning: Meaning,
        text: Sequence[Word],
        at: int,
        so_far: _Progress,
        topic: frozenset[str],
        seen: set[tuple[int, _Progress]],
    ) -> Iterator[Fit]:
        """A word can be a thing's name or something else, so each way is followed."""
        if at == len(text) or (at, so_far) in seen:
            return
        seen.add((at, so_far))
        self._effort.spend(1)
        word = text[at]
        ends_clause = at + 1 == len(text) or text[at + 1].clause != word.clause
        ways = [(then, True) for then in _namings(meaning, word, so_far, topic)]
        if ways and _was_passed_over(meaning, text[:at], word, so_far):
            ways = []
        # A name said twice over is two dice or tiles, so the second cannot be passed over.
        twice = text[max(at - 1, 0) : at + 2].count(word) > 1 and any(
            thing.counted and word.text in thing.words for thing in meaning.things
        )
        if not twice and (then := self._otherwise(meaning, word, so_far)):
            ways.append((then, then.verb != so_far.verb))
        for then, may_stop in ways:
            stops = then.useful == word.clause and (ends_clause or (may_stop and not then.strange))
            if stops and (cost := _cost(meaning, then, topic)) is not None:
                yield Fit(at + 1, cost, meaning, then.verb is not None)
            # A clause that adds nothing to the move parts it from the next.
            if (
                not ends_clause
                or then.useful == word.clause
                or (then.named and word.text in FILLERS)
            ):
                yield from self._follow(meaning, text, at + 1, then, topic, seen)

    def _otherwise(self, meaning: Meaning, word: Word, so_far: _Progress) -> _Progress | None:
        """Take the word as anything but a thing's name."""
        text = word.text
        if text in meaning.clashes:
            return None
        if text in meaning.verbs:
            first = so_far.verb is None or so_far.verb < 0
            if first and so_far.named and so_far.begun != word.clause:
                return None  # In "the bulb, and keep the die", the verb starts another move.
            if not (first or so_far.named) and so_far.verb != word.clause:
                return None  # In "light up, and fire the rocket", the first verb had its own move.
            return so_far._replace(verb=word.clause, useful=word.clause) if first else so_far
        if text in FILLERS or text in meaning.extras:
            return so_far._replace(passed=so_far.passed + (text in self.things))
        if (
            self.matters(text)
            or text.isdigit()
            or (text == "all" and any(thing.counted for thing in meaning.things))
            or text in HEDGES
            or text in self._gains
            or text in self._owners
            or text in self.players
        ):
            return None
        # "Bea took the boiler" is a remark, and "vent the die that is on the boiler" is not.
        if (
            text in REMARKING
            and so_far.verb != word.clause
            and (text, so_far.useful) != ("thats", word.clause)
        ):
            return None
        if text in self.verbs and text not in TAKING and so_far.useful not in (-1, word.clause):
            return None  # Another move has begun.
        if meaning.strict or so_far.strange == STRANGE_WORDS:
            return None
        return so_far._replace(
            strange=so_far.strange + 1,
            remarked=bool(so_far.named),
            passed=so_far.passed + (text in self.things),
        )


def _namings(
    meaning: Meaning, word: Word, so_far: _Progress, topic: frozenset[str]
) -> Iterator[_Progress]:
    things, named = meaning.things, so_far.named
    tried: set[Thing] = set()
    for index, thing in enumerate(things):
        stands_for = word.text in PRONOUNS and index not in named and bool(thing.words & topic)
        stands_for = stands_for and not (thing.counted and word.text == "them")
        if not (word.text in thing.words or stands_for) or thing in tried:
            continue
        if thing.counted and (so_far.listed or index in named):
            continue
        tried.add(thing)
        listed = not thing.counted and any(things[other].counted for other in named)
        useful = so_far.useful if index in named else word.clause
        begun = so_far.begun if named else word.clause
        by_number = word.text.isdigit() and not thing.counted
        yield so_far._replace(
            named=named | {index}, listed=listed, begun=begun, useful=useful, by_number=by_number
        )


def _was_passed_over(
    meaning: Meaning, earlier: Sequence[Word], word: Word, so_far: _Progress
) -> bool:
    """In "build the rack, then use the rack", the second clause is no part of the first move."""
    said = sum(other.text == word.text and other.clause != word.clause for other in earlier)
    named = sum(word.text in meaning.things[index].words for index in so_far.named)
    return said > named and word.text not in FILLERS


def _cost(meaning: Meaning, done: _Progress, topic: frozenset[str]) -> float | None:
    """None while the words are too few to mean it."""
    left = (thing for index, thing in enumerate(meaning.things) if index not in done.named)
    unnamed = [0.1 if t.unnamed and t.words & topic and not t.counted else t.unnamed for t in left]
    has_verb = done.verb is not None
    if None in unnamed or not (has_verb or (done.named and not meaning.needs_verb)):
        return None
    if done.verb == -1 and not done.named:
        return None
    if done.strange and any(cost and cost >= 1 for cost in unnamed):
        return None  # The strange words may be its name.
    if done.strange and len(done.named) + has_verb + (meaning.by_name and not done.remarked) < 2:
        return None
    if done.strange and done.by_number and len(done.named) == 1:
        return None  # In "my stored 4 has vanished", the number is no card.
    doubt = (0 if has_verb and done.verb != -1 else 0.25) + done.passed / 16
    return meaning.cost + sum(filter(None, unnamed)) + doubt


def _named(meaning: Meaning, clause: Sequence[str]) -> int:
    """Among words that are not the move's, a number may be a die, but is no card's place."""
    left, named = [word for word in clause if word not in FILLERS], 0
    others = set(left) - meaning.names - meaning.verbs - meaning.extras - HEDGES - TAKING
    is_wordy = not all(map(str.isdigit, others))
    for thing in meaning.things:
        fitting = (word for word in left if word in thing.words)
        if word := next(
            (w for w in fitting if thing.counted or not (is_wordy and w.isdigit())), ""
        ):
            left.remove(word)
            named += 1
    return named


def _is_mark(word: str) -> bool:
    """A card's letter or place, a die or a space, though perhaps none that is here."""
    return bool(_MARK.fullmatch(word))


def _is_typo(word: str, meant: str) -> bool:
    # Among short words, one changed letter usually makes another real word: "tell", "sell".
    shuffled = set(word) == set(meant)
    return is_one_typo_from(word, meant) and (shuffled or (len(word) > 4 and word[0] == meant[0]))


def _cut(word: str, name: str) -> bool:
    return name.startswith(word) and len(name) > len(word) + 1
