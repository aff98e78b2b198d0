"""The tiles and personas that typed words stand for."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import pairwise

from games.engines.core.errors import Unreadable
from games.engines.core.lines import is_one_typo_from, tidy
from games.engines.core.phrases import listed

MOST_TILES = 8  # more than any order takes

_ALIASES = {
    "c": "clockwork",
    "s": "steam",
    "e": "electrical",
    **dict.fromkeys(("clock", "clock work"), "clockwork"),
    **dict.fromkeys(("elec", "electric", "electricity", "electrickal"), "electrical"),
    **dict.fromkeys(("electro clock", "electrocklock"), "electroclock"),
    "electro steam": "electrosteam",
    "steam work": "steamwork",
    "monetizer": "monetiser",
    "convertor": "converter",
}
_FILLER = {
    *("the", "a", "an", "and", "plus", "my", "that", "this", "another"),
    *("basic", "source", "sources", "tile", "tiles"),
}
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4}


class Unknown(Unreadable):
    """A word that is like nothing in the game, so the line may be prose."""


class Names:
    """Finds a tile or persona by its key, its name, or the start of any word of its name."""

    def __init__(self, what: str, names: Mapping[str, str]) -> None:
        self.what = what
        self.exact = {alias: key for alias, key in _ALIASES.items() if key in names}
        self.words: dict[str, list[str]] = {}
        for key, name in names.items():
            words = [word for word in tidy(name).split() if word not in _FILLER]
            self.words[key] = [key, *words]
            runs = (words[a:b] for a in range(len(words)) for b in range(a + 2, len(words) + 1))
            self.exact |= dict.fromkeys((key, *map(" ".join, runs)), key)

    def one(self, text: str) -> str:
        if len(found := self.many(text)) != 1:
            raise Unreadable(f"Name one {self.what}.")
        return found[0]

    def many(self, text: str, *, counted: bool = False) -> list[str]:
        """With `counted`, a number says how many of the next there are."""
        words = [word for word in re.findall(r"\w+", text) if word not in _FILLER]
        found: list[str] = []
        copies = 1
        while words and len(found) <= MOST_TILES:
            # "discard steam 3" must not pass for one source, nor "steam x2" for prose.
            if found and re.fullmatch(r"x\d*" if words[1:] else r"x?\d+x?", words[0]):
                raise Unreadable(f"Put a number before its {self.what}, as in '2 {found[-1]}'.")
            if number := _number(words[0]):
                copies, words = number if counted else 1, words[1:]
                continue
            length = next((n for n in (3, 2) if " ".join(words[:n]) in self.exact), 1)
            key = self._key(" ".join(words[:length]))
            found += [key] * copies
            if words[length:] and self._goes_on(key, words[length - 1], words[length]):
                length += 1
            copies, words = 1, words[length:]
        if len(found) > MOST_TILES:
            raise Unreadable(f"No order takes so many {self.what}s.")
        return found

    def knows_any(self, words: Iterable[str]) -> bool:
        return any(len(word) > 3 and (word in self.exact or self._near(word)) for word in words)

    def opens(self, words: Iterable[str]) -> bool:
        """Whether the first word that matters is a name."""
        return self.knows_any([word for word in words if word not in _FILLER][:1])

    def _goes_on(self, key: str, word: str, following: str) -> bool:
        """Whether the next word is more of the same name, as in "haiku gen"."""
        return len(following) > 2 and any(
            one.startswith(word)
            and (other.startswith(following) or is_one_typo_from(following, other))
            for one, other in pairwise(self.words[key][1:])
        )

    def _key(self, word: str) -> str:
        for form in (word, word.removesuffix("s")):
            if form in self.exact:
                return self.exact[form]
        starts = [k for k, ws in self.words.items() if any(w.startswith(word) for w in ws)]
        if len(word) > 2 and len(starts) == 1:
            return starts[0]
        if len(word) > 2 and starts:
            raise Unreadable(f"'{word}' could be {listed(starts, 'or')}. Say which.")
        if near := self._near(word):
            raise Unreadable(f"There is no {self.what} '{word}'. Do you mean {near}?")
        # Too far off to show that the line is an order, but worth suggesting if it is one.
        keys = {spelling: key for key, words in self.words.items() for spelling in words}
        guess = "".join(f" Do you mean {keys[w]}?" for w in get_close_matches(word, keys, 1, 0.75))
        raise Unknown(f"There is no {self.what} '{word}'.{guess}")

    def _near(self, word: str) -> str:
        alike = (
            key
            for key, words in self.words.items()
            if any(is_one_typo_from(word, w) for w in words)
        )
        return next(alike, "") if len(word) > 3 else ""


def _number(word: str) -> int:
    return int(word[0]) if re.fullmatch(r"[1-9]x?", word) else NUMBERS.get(word, 0)
