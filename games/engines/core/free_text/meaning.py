"""What a title tells the matcher: each open move, with the words that could ask for it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


def words(*texts: str) -> frozenset[str]:
    return frozenset(word for text in texts for word in text.split())


class Thing(NamedTuple):
    """A card, die, space or answer. Any one of its words names it."""

    words: frozenset[str]
    # Dice and tiles come in several, so each mention is another one, and they are listed together.
    counted: bool = False
    # What it costs a reading to leave this unnamed. With None, it must be named.
    unnamed: float | None = None


def thing(*texts: str, unnamed: float | None = None) -> Thing:
    return Thing(words(*texts), unnamed=unnamed)


class Meaning(NamedTuple):
    """One move. A title may list moves that are not legal, since each is tried before use."""

    lines: tuple[str, ...]  # exact orders; none for words that ask for what happens anyway
    things: tuple[Thing, ...]
    verbs: frozenset[str] = frozenset()
    extras: frozenset[str] = frozenset()  # words that may go with it, and say nothing more
    needs_verb: bool = False
    by_name: bool = False  # to name it is to ask for it, whatever the verb: "set off the dynamite"
    strict: bool = False  # a word that it cannot explain may reverse it, so none is passed over
    clashes: frozenset[str] = frozenset()  # fillers that rule it out, like "down" in "put it down"
    problem: str = ""  # the rules' answer, for a move that is listed only to be refused
    destroys: bool = False  # so it is suggested only to someone who used its verb
    cost: float = 0  # of two readings of the same words, the cheaper is meant
    alone: bool = False  # too slight, like a bare number, unless it is the reply's first move
    amends: bool = False  # its lines take the place of those just read

    @property
    def names(self) -> frozenset[str]:
        return frozenset().union(*(each.words for each in self.things))


class Listing(NamedTuple):
    """The part of a sentence that puts things in order of preference."""

    start: int
    end: int
    items: tuple[str, ...]  # with those that it carries on from
    line: str  # the exact order; none if the words may mean the opposite
    problem: str = ""  # why it must be asked about


class Lexicon(NamedTuple):
    """A title's words, in any position."""

    spell: Callable[[str], str]  # gives a tidied clause in the words that its meanings use
    openers: frozenset[str]  # each starts an exact order, and so shows where a lost line break was
    verbs: frozenset[str]  # each says which kind of move is meant, be it legal or not
    names: Iterable[str]  # of all its cards and characters, tidied
    gains: frozenset[str] = frozenset()  # a move must bring these if they are named with it
    # Other words for one word of an exact order.
    aliases: Callable[[str], Iterable[str]] = lambda word: ()
    # From a state, a turn state, a sentence, and the items that the message has just listed.
    listing: Callable[[Any, Any, str, Sequence[str]], Listing | None] | None = None
