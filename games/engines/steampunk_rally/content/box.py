"""Content as data, and as the rules use it. docs/playing/content.md describes the data."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, Literal

import msgspec

from games.engines.steampunk_rally.content.cards import DECKS, EVENT_DECKS, Card, Inventor, Timing
from games.engines.steampunk_rally.content.track import Route, Track, lay, marks_in

MIDDLE_TILES, SHORT_MIDDLE_TILES = 3, 1
# The folders that each edition's content comes from.
BOXES = {"classic": ("classic",), "fusion": ("fusion",), "atomic": ("classic", "fusion")}


class CardData(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    copies: int = 1
    valves: str = ""
    slots: str = ""
    needs: int | Literal["star", "bulb", "?", ""] = ""
    effect: str = ""
    storage: int = 0
    dice: str = ""
    cogs: int = 0
    timing: Timing = "any"
    overcharge: str = ""
    gears: str = ""
    discard_bonus: str = ""
    tiers: str = ""


class InventorData(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    full_name: str
    style: str
    cockpit: CardData
    part: CardData


class TrackData(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    start: str
    middle: list[str]
    finish: str
    end: str

    @property
    def event_deck(self) -> str:
        """The deck that its spaces draw from, if they draw from any."""
        marks = marks_in([self.start, *self.middle, self.finish, self.end])
        return next((deck for deck in EVENT_DECKS if deck in marks), "")


class ContentData(msgspec.Struct, forbid_unknown_fields=True):
    gold: list[CardData]
    silver: list[CardData]
    copper: list[CardData]
    boost: list[CardData]
    inventor: list[InventorData]
    track: dict[str, TrackData]
    artifact: list[CardData] = []
    tripod: list[CardData] = []
    project: list[CardData] = []
    on_ramp: str = ""


@dataclass(frozen=True, eq=False)
class Content:
    cards: dict[str, Card]
    inventors: dict[str, Inventor]
    tracks: dict[str, TrackData]
    on_ramp: str

    def deck(self, name: str) -> list[str]:
        return self._decks.get(name, [])[:]

    @cached_property
    def _decks(self) -> dict[str, list[str]]:
        decks: dict[str, list[str]] = {}
        for card in self.cards.values():
            decks.setdefault(card.deck, []).extend([card.id] * card.copies)
        return decks

    def track(self, route: Route) -> Track:
        return _laid(self, route)

    def event_deck(self, route: Route) -> str:
        return self._event_decks[route.track] if route.events else ""

    @cached_property
    def _event_decks(self) -> dict[str, str]:
        return {name: track.event_deck for name, track in self.tracks.items()}


@cache
def built_in(edition: str) -> bytes:
    """An edition's files as one document, the same bytes whatever their layout and comments."""
    merged: dict[str, Any] = {}
    for box in BOXES[edition]:
        for file in sorted((files(__package__) / box).iterdir(), key=lambda f: f.name):
            for key, value in tomllib.loads(file.read_text(encoding="utf-8")).items():
                if key in merged:
                    value = merged[key] + value if isinstance(value, list) else merged[key] | value
                merged[key] = value
    return msgspec.json.encode(merged, order="sorted")


@lru_cache(maxsize=512)
def _laid(content: Content, route: Route) -> Track:
    data = content.tracks[route.track]
    middle = [data.middle[index] for index in route.middle]
    tiles = [content.on_ramp if route.on_ramp else data.start, *middle, data.finish, data.end]
    return lay(tiles, dict(route.challenges), events=route.events)


def card_rows(data: ContentData) -> Iterator[tuple[str, CardData]]:
    for deck in (*DECKS, *EVENT_DECKS, "project"):
        yield from ((deck, row) for row in getattr(data, deck))
    for inventor in data.inventor:
        yield "cockpit", inventor.cockpit
        yield "inventor", inventor.part
