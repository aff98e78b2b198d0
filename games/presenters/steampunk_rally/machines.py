"""A racer's invention as cards on a grid, with the dice that they hold."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.engines.core.phrases import count, listed
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import BY_PARTS, Card
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, Die
from games.engines.steampunk_rally.content.valves import SIDES
from games.engines.steampunk_rally.rules import invention, layout
from games.engines.steampunk_rally.rules.state import Part
from games.engines.steampunk_rally.text import descriptions
from games.presenters.steampunk_rally.faces import CardFace, face


class Slot(NamedTuple):
    colour: str
    die: Die


@dataclass(frozen=True, eq=False)
class MachinePart:
    """`_machine_part` caches these, so they compare by identity, as a `CardFace` does."""

    number: int
    face: CardFace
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
    parts: tuple[MachinePart, ...]
    columns: int
    open_valves: int

    @property
    def free_slots(self) -> list[tuple[str, int]]:
        """Each colour that has any, with how many."""
        free = Counter(slot.colour for part in self.parts for slot in part.slots if not slot.die)
        return sorted(free.items())

    @cached_property
    def marks(self) -> dict[int, str]:
        """By part number, the numeral that tells each twin from the others."""
        twins = defaultdict(list)
        for part in self.parts:
            twins[part.face.id].append(part.number)
        return {
            number: _numeral(index)
            for numbers in twins.values()
            if len(numbers) > 1
            for index, number in enumerate(numbers, 1)
        }

    @cached_property
    def names(self) -> dict[int, str]:
        """By part number, each part's name with a twin's numeral: "Boiler II"."""
        return {
            p.number: f"{p.face.name} {self.marks.get(p.number, '')}".strip() for p in self.parts
        }

    @property
    def rows(self) -> list[list[MachinePart | None]]:
        at = {(part.column, part.row): part for part in self.parts}
        height = max((part.row for part in self.parts), default=0)
        return [[at.get((x + 1, y + 1)) for x in range(self.columns)] for y in range(height)]


def _numeral(number: int) -> str:
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (number // 10) + units[number % 10]


def machine(content: Content, parts: Sequence[Part]) -> Machine:
    if not parts:
        return Machine((), 0, 0)
    grid = invention.grid(content, parts)
    left, top = min(part.x for part in parts), min(part.y for part in parts)
    shown = []
    for part in sorted(parts, key=lambda part: part.number):
        card = content.cards[part.card]
        joined = layout.joined_sides(grid, (part.x, part.y), card.valves)
        place = (part.number, part.x - left + 1, part.y - top + 1, joined)
        holds = (tuple(part.dice), tuple(part.stored), part.fused, part.geared)
        shown.append(
            _machine_part(card, *place, *holds, len(parts) if card.number == BY_PARTS else 0)
        )
    return Machine(tuple(shown), max(each.column for each in shown), layout.open_valves(grid))


@lru_cache(maxsize=4096)
def _machine_part(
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
) -> MachinePart:
    part = Part(number, card.id, column, row, list(dice), list(stored), fused, geared)
    sockets = iter(fused)
    return MachinePart(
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
