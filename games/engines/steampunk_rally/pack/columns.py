"""The sheet's columns and kinds of row, and what people also call them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from games.engines.core.lines import tidy
from games.engines.steampunk_rally.content.cards import DECKS, EVENT_DECKS


class Column(NamedTuple):
    heading: str
    width: int
    aliases: str = ""


# The keys of a card's columns are the fields of `CardData`.
COLUMNS = {
    "kind": Column("Kind", 14, "deck, type, card type, category"),
    "name": Column("Name", 22, "card, card name, title"),
    "copies": Column("Copies", 9, "copy, count, quantity, qty, number of copies"),
    "valves": Column("Valves", 16, "connections"),
    "slots": Column("Slots", 22, "die slots, dice slots"),
    "needs": Column("Needs", 9, "pips, trigger, activation"),
    "effect": Column("Effect", 36),
    "dice": Column("Sells for dice", 21, "dice, sell dice, sale dice, sell for dice"),
    "cogs": Column("Sells for cogs", 16, "cogs, sell cogs, sale cogs, sell for cogs"),
    "storage": Column("Storage", 10, "storage slots"),
    "timing": Column("Timing", 9, "phase, when"),
    "overcharge": Column("Overcharge", 24),
    "gears": Column("Gears", 22, "gear up"),
    "discard_bonus": Column("Discard bonus", 16),
    "inventor": Column("Inventor", 16),
    "full_name": Column("Full name", 26),
    "style": Column("Style", 70),
    "tiers": Column("Tiers", 90, "levels"),
    "spaces": Column("Spaces", 60, "tile"),
    "notes": Column("Notes", 30, "comments, remarks"),
}

PLAIN_CARDS = (*DECKS, *EVENT_DECKS, "project")
OWN_CARDS = {"cockpit": "cockpit", "inventor part": "inventor"}  # with the deck of each
TILES = {"start tile": "start", "middle tile": "middle", "finish tile": "finish", "end tile": "end"}
KINDS = {
    "edition": "",
    **{deck: f"{deck} part, {deck} card, {deck} deck" for deck in DECKS},
    "cockpit": "inventor cockpit",
    "inventor part": "inventor, own part, starting part",
    "artifact": "artefact",
    "tripod": "",
    "project": "secret project",
    **TILES,
    "on-ramp": "on-ramp tile",
}

_PART = ("valves", "slots", "needs", "effect", "storage", "overcharge", "gears", "discard_bonus")
_SOLD = ("copies", "dice", "cogs")
# What each kind of row may fill in, besides its kind, name and notes.
FIELDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(DECKS, (*_PART, *_SOLD)),
    **dict.fromkeys(OWN_CARDS, (*_PART, "inventor", "full_name", "style")),
    **dict.fromkeys(EVENT_DECKS, ("copies", "effect")),
    **dict.fromkeys((*TILES, "on-ramp"), ("spaces",)),
    "boost": ("effect", "timing", *_SOLD),
    "project": ("copies", "tiers", "timing"),
    "edition": (),
}


def key(text: str) -> str:
    """The same for any case, spacing, punctuation or plural."""
    return "".join(word.removesuffix("s") for word in re.findall(r"[^\W_]+", tidy(text[:80])))


def _by_key(names: Mapping[str, Iterable[str]]) -> dict[str, str]:
    return {key(name): meant for meant, all_names in names.items() for name in all_names if name}


FIELD_BY_KEY = _by_key({f: (c.heading, *c.aliases.split(",")) for f, c in COLUMNS.items()})
KIND_BY_KEY = _by_key({kind: (kind, *aliases.split(",")) for kind, aliases in KINDS.items()})
