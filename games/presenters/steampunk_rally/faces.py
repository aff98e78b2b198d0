"""What is printed on a card, and an invention as cards on a grid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.cards import BY_PARTS, Card, Group
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, Die
from games.engines.steampunk_rally.content.reader import Content
from games.engines.steampunk_rally.content.valves import SIDES
from games.engines.steampunk_rally.orders import notation, steps
from games.engines.steampunk_rally.rules import invention, layout
from games.engines.steampunk_rally.rules.state import Part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally import icons

_INFLICTS = {
    "alongside": "inflict",
    "from here on": "inflict-ahead",
    "from here back": "inflict-behind",
    "in line": "inflict-both",
}


@dataclass(frozen=True)
class Symbol:
    icon: str
    amount: str
    colour: str

    @property
    def meaning(self) -> str:
        return icons.explained(self.icon)


@dataclass(frozen=True)
class Extra:
    """A gear, an overcharge or a discard bonus."""

    icon: str
    heading: str
    effect: str
    symbols: tuple[tuple[Symbol, ...], ...]
    cogs: int = 0


@dataclass(frozen=True)
class Rung:
    """A tier of a secret project."""

    level: int
    effect: str


@dataclass(frozen=True, eq=False)
class Face:
    """Made once for a card, so that it is cheap to know again. So is a `Tile`."""

    id: str
    name: str
    deck: str
    emblem: str
    trigger: str
    effect: str
    text: str  # the whole card in a sentence or two
    valves: tuple[str, ...]
    slots: str
    needs: str  # a number, "?", "star", "bulb" or nothing
    symbols: tuple[tuple[Symbol, ...], ...]
    storage: int
    dice: str
    cogs: int
    sells: str
    extras: tuple[Extra, ...]  # the gears first
    tiers: tuple[Rung, ...]


class Slot(NamedTuple):
    colour: str
    die: Die


@dataclass(frozen=True, eq=False)
class Tile:
    number: int
    face: Face
    column: int  # from 1
    row: int
    valves: tuple[tuple[str, bool], ...]  # each side with a valve, and whether it is joined
    slots: tuple[Slot, ...]
    stores: tuple[Die, ...]  # "" for an empty storage slot
    holding: str
    geared: tuple[int, ...] = ()

    @property
    def joined(self) -> list[str]:
        return [side for side, joined in self.valves if joined]


@dataclass(frozen=True)
class Machine:
    tiles: tuple[Tile, ...]
    columns: int
    open_valves: int

    @property
    def free_slots(self) -> list[tuple[str, int]]:
        """Each colour that has any, with how many."""
        free = Counter(slot.colour for tile in self.tiles for slot in tile.slots if not slot.die)
        return sorted(free.items())

    @property
    def as_order(self) -> str:
        cells = ((tile.number, tile.column - 1, tile.row - 1) for tile in self.tiles)
        return notation.write(steps.Arrange(tuple(cells)))

    @property
    def rows(self) -> list[list[Tile | None]]:
        """For a table in a mail."""
        at = {(tile.column, tile.row): tile for tile in self.tiles}
        height = max((tile.row for tile in self.tiles), default=0)
        return [[at.get((x + 1, y + 1)) for x in range(self.columns)] for y in range(height)]


@lru_cache(maxsize=2048)
def face(card: Card) -> Face:
    return Face(
        id=card.id,
        name=card.name,
        deck=card.deck,
        emblem=icons.emblem(card),
        trigger=descriptions.trigger_in_words(card),
        effect=descriptions.effects_in_words(card),
        text=descriptions.card_in_words(card),
        valves=descriptions.valve_sides(card),
        slots=card.slots,
        needs=_needs(card),
        symbols=_symbols(*card.groups),
        storage=card.storage,
        dice=card.dice,
        cogs=card.cogs,
        sells=descriptions.sale_in_words(card),
        extras=_extras(card),
        tiers=tuple(
            Rung(tier.level, descriptions.sides_in_words(tier.groups)) for tier in card.tiers
        ),
    )


def _needs(card: Card) -> str:
    if card.bulb or not card.slots:
        return "bulb" * card.bulb
    return "?" if card.number == BY_PARTS else str(card.number or "star")


def _symbols(*groups: Group) -> tuple[tuple[Symbol, ...], ...]:
    return tuple(
        tuple(
            Symbol(
                _INFLICTS.get(e.target, e.kind) if e.kind == "hit" else e.kind,
                "?" if e.per else str(e.amount) * (e.amount > 1),
                e.colour,
            )
            for e in group
        )
        for group in groups
    )


def _extras(card: Card) -> tuple[Extra, ...]:
    printed = [
        *(("gear", f"Gear up for {count(g.cogs, 'cog')}", g.bonus, g.cogs) for g in card.gears),
        ("overcharge", "Overcharge, and lose the part", card.overcharge, 0),
        ("discard-bonus", "When you sell a part", card.discard_bonus, 0),
    ]
    return tuple(
        Extra(
            icon, heading, "also " * bool(cogs) + descriptions.group_in_words(g), _symbols(g), cogs
        )
        for icon, heading, g, cogs in printed
        if g
    )


def machine(content: Content, parts: Sequence[Part]) -> Machine:
    if not parts:
        return Machine((), 0, 0)
    grid = invention.grid(content, parts)
    left, top = min(part.x for part in parts), min(part.y for part in parts)
    tiles = []
    for part in sorted(parts, key=lambda part: part.number):
        card = content.cards[part.card]
        joined = layout.joined_sides(grid, (part.x, part.y), card.valves)
        place = (part.number, part.x - left + 1, part.y - top + 1, joined)
        holds = (tuple(part.dice), tuple(part.stored), part.fused, part.geared)
        tiles.append(_tile(card, *place, *holds, len(parts) if card.number == BY_PARTS else 0))
    return Machine(tuple(tiles), max(tile.column for tile in tiles), layout.open_valves(grid))


@lru_cache(maxsize=4096)
def _tile(
    card: Card,
    number: int,
    column: int,
    row: int,
    joined: int,
    dice: tuple[Die, ...],
    stored: tuple[Die, ...],
    fused: str,
    geared: tuple[int, ...],
    parts: int,
) -> Tile:
    part = Part(number, card.id, column, row, list(dice), list(stored), fused, geared)
    sockets = iter(fused)
    return Tile(
        number=number,
        face=face(card),
        column=column,
        row=row,
        valves=tuple((name, bool(joined & SIDES[name])) for name in face(card).valves),
        slots=(
            *(Slot(next(sockets) if die[0] == FUSION else die[0], die) for die in dice),
            *(Slot(colour, "") for colour in invention.free_slots(card, part)),
        ),
        stores=(stored + ("",) * card.storage)[: card.storage],
        holding=_holding(card, part, parts),
        geared=geared,
    )


def _holding(card: Card, part: Part, parts: int) -> str:
    notes = [f"Now every {count(parts, 'pip')}."] if card.number == BY_PARTS else []
    if part.dice:
        free = invention.free_slots(card, part)
        mixed = len(set(card.slots)) > 1
        room = listed(f"{free.count(c)} {COLOURS[c]}" for c in dict.fromkeys(free))
        room = f"{room if mixed else len(free)} free" if free else "full"
        notes.append(f"Holds {' '.join(part.dice)}, {room}.")
    if part.geared:
        bonus = descriptions.group_in_words(invention.gear_bonus(card, part))
        notes.append(f"Geared up: also {bonus}.")
    if part.stored:
        notes.append(f"Stored: {', '.join(COLOURS[die] for die in part.stored)}.")
    return " ".join(notes)
