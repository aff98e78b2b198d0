"""The words of the game and the words of ordinary mail, to tell an order from prose."""

import re
from collections.abc import Iterable

from games.engines.steampunk_rally.effects import KINDS

# The one-word answers to an effect's question, by each way of writing them.
ANSWERS = {
    **{written: word for kind in KINDS.values() for written, word in kind.order_words.items()},
    **{word: word for word in ("left", "right", "overcharge", "no overcharge")},
    **{"dont overcharge": "no overcharge", "electric": "electricity", "elec": "electricity"},
    **{word: word for word in ("smooth pays", "motion pays")},
    **{"smooth motion pays": "smooth pays"},
    **{"pay": "pay", "no pay": "no pay", "dont pay": "no pay", "no toll": "no pay"},
}
# Words that few card names hold and that most sentences do.
PROSE = frozenset(
    """about after again ahead all am any anything anyone are as at away back be because before but
    by can cant could did do does dont easy else enjoy ever everyone everything fair fast few fine
    folks from fun game games get go going good great guys had hard has have he her here him his
    home how i if im in is it its ive just later let like luck many may maybe me more much must next
    nice no not now off on once one or our out over same see she should slow so some soon still such
    than thanks that their them then there these they this those through time to today together
    tomorrow tonight too turn up us very was we week weekend well were what whatever when where
    which who why will wisely with would yes yet you your yourself
    monday tuesday wednesday thursday friday saturday sunday along ball carefully nicely quickly
    safe safely""".split()  # noqa: SIM905
)
# These show neither an order nor prose, even when a card's name holds them.
_SMALL = frozenset(
    ("a", "an", "and", "by", "for", "in", "it", "my", "of", "on", "the", "to", "with")
)
_GAME_WORDS = frozenset(
    """all best lowest dice die pip pips twice card part boost cockpit invention machine
    red blue yellow needed""".split()  # noqa: SIM905
)


class Vocabulary:
    """Knows the content's names, but nothing of any game."""

    def __init__(self, cards: Iterable[str], inventors: Iterable[str]) -> None:
        self.cards = frozenset(cards)
        self._inventors = frozenset(inventors)
        self._people = frozenset(_words(*self._inventors))
        named = frozenset(_words(*self.cards))
        self._known = (named - self._people) | _GAME_WORDS | ANSWERS.keys()
        self._prose = PROSE - named - self._people

    def is_prose(self, text: str) -> bool:
        return not self._prose.isdisjoint(text.replace(",", " ").split())

    def starts_name(self, text: str) -> bool:
        """Whether a card's name holds the text, from the start of one of its words."""
        return any(f" {text}" in f" {name}" for name in self.cards)

    def holds_name(self, text: str) -> bool:
        return any(f" {name} " in f" {text.replace(',', '')} " for name in self.cards)

    def is_inventor(self, text: str) -> bool:
        return bool(words := _words(text)) and self._people.issuperset(words)

    def known_share(self, text: str) -> float:
        """How much of the text is in the game's words, from 0 to 1."""
        if re.fullmatch(r"a|\d\d?(?:,? \d\d?)?", text):
            return 1
        # Signatures are full of numbers, so among words they count for nothing.
        words = [word for word in _words(text) if not word.isdecimal()]
        known = (w in self._known or re.fullmatch(r"[b-d]|[hsef]\d+", w) for w in words)
        return sum(map(bool, known)) / (len(words) or 1)

    def split_list(self, text: str) -> list[str]:
        """Items parted by commas or "and", leaving whole a name like "rack and pinion"."""
        items: list[str] = []
        for piece in re.split(", (?:and )?", text):
            whole = any(" and " in name and name in piece for name in self.cards)
            items += [piece] if whole else piece.split(" and ")
        return items


def _words(*texts: str) -> list[str]:
    words = (word for text in texts for word in text.replace(",", " ").split())
    return [word for word in words if word not in _SMALL]
