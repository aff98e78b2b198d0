"""Everything in a title's box, in a form that the site can search without knowing the game."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from games.engines.core.lines import tidy
from games.presenters.core.view_model import ViewModel


@dataclass(frozen=True)
class Facet:
    """One filter above the list, such as the deck."""

    name: str
    label: str
    values: Mapping[str, str]  # each value with its label


@dataclass(frozen=True)
class Entry:
    name: str
    text: str  # what a search reads besides the name
    tags: Mapping[str, Set[str]]  # the values that it matches, by the name of the facet
    shown: ViewModel

    def matches(self, words: Sequence[str], filters: Mapping[str, str]) -> bool:
        text = tidy(f"{self.name} {self.text}")
        return all(word in text for word in words) and all(
            value in self.tags.get(facet, ()) for facet, value in filters.items()
        )


@dataclass(frozen=True)
class Shelf:
    """One section of the list."""

    id: str
    heading: str
    note: str
    kind: str  # names the part of the title's `catalogue.html` that draws it
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Catalogue:
    facets: Sequence[Facet]
    shelves: Sequence[Shelf]

    def filters(self, query: Mapping[str, object]) -> dict[str, str]:
        """The parameters of a query string that name a facet and one of its values."""
        values = ((facet, str(query.get(facet.name))) for facet in self.facets)
        return {facet.name: value for facet, value in values if value in facet.values}

    def search(self, text: str, filters: Mapping[str, str]) -> list[Shelf]:
        """The entries that hold every word and pass every filter, on their shelves."""
        words = tidy(text).replace(",", " ").split()
        shelves = (
            replace(shelf, entries=[e for e in shelf.entries if e.matches(words, filters)])
            for shelf in self.shelves
        )
        return [shelf for shelf in shelves if shelf.entries]
