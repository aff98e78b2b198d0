"""Small pieces of English, and words that are stored as a kind and worded when shown."""

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any, TypedDict


class Phrase(TypedDict):
    """Words in the form that is stored. It is plain JSON, so it can go in any row."""

    kind: str
    arguments: dict[str, Any]


def phrase(kind: str, **arguments: Any) -> Phrase:
    return {"kind": kind, "arguments": arguments}


def in_words(sentences: Mapping[str, str], words: Phrase | str) -> str:
    """`sentences` has one for each kind. A string is worded already, and stays as it is."""
    if isinstance(words, str):
        return words
    return fill(sentences[words["kind"]], words["arguments"], sentences)


def fill(sentence: str, arguments: Mapping[str, Any], sentences: Mapping[str, str]) -> str:
    """Fill named blanks. `{parts:part}` gives "1 part" or "2 parts", and a list "a, b and c".

    An argument may itself be a phrase, of a kind in `sentences`.
    """
    return _Blanks(sentences).vformat(sentence, (), arguments)


class _Blanks(Formatter):
    def __init__(self, sentences: Mapping[str, str]) -> None:
        self.sentences = sentences

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return listed(self.format_field(item, format_spec) for item in value)
        if isinstance(value, int):
            return count(value, format_spec) if format_spec else str(value)
        return in_words(self.sentences, value)


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"
