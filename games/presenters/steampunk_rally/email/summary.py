"""An invention in few words, for a mail: what its parts do, and what they can do now."""

from collections import defaultdict
from dataclasses import dataclass

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.dice import COLOURS
from games.presenters.steampunk_rally.faces import Face, Machine, Slot, Tile
from games.presenters.steampunk_rally.offers import Group, Offer


@dataclass(frozen=True)
class PartLine:
    numbers: str  # several, for twins that hold the same dice
    face: Face
    does: str
    holds: str


@dataclass(frozen=True)
class Summary:
    """Enough to judge a pick by. Gears yet to be bought and overcharges wait for the Race."""

    size: str
    parts: list[PartLine]  # those that take dice
    bulb: str  # all that it fires


@dataclass(frozen=True)
class Move:
    """A group of offers under one line. A short mail shows `brief` and the `chief` offers."""

    title: str
    text: str
    offers: list[Offer]
    brief: str
    chief: list[Offer]


def summary(machine: Machine) -> Summary:
    tiles, alike = machine.tiles, defaultdict(list)
    for tile in tiles:
        if tile.slots:
            alike[tile.face, tile.slots, tile.geared].append(tile)
    parts = [
        PartLine(_numbers(twins), face, _does(twins[0], len(tiles)), _holds(slots))
        for (face, slots, _), twins in alike.items()
    ]
    free = ", ".join(f"{n} {COLOURS[colour]}" for colour, n in machine.free_slots) or "none"
    storage = sum(tile.face.storage for tile in tiles)
    stores = f", storing {count(storage, 'die', 'dice')}" if storage else ""
    return Summary(
        size=f"{count(len(tiles), 'part')}{stores}. Free slots: {free}.",
        parts=parts,
        bulb="; ".join(_gives(tile) for tile in tiles if tile.face.needs == "bulb"),
    )


def move(group: Group, machine: Machine) -> Move:
    offers, tile = group.offers, next((t for t in machine.tiles if t.number in group.parts), None)
    if group.face is None:
        note = f"({group.note})" if group.note else ""
        return Move(group.heading, note, offers, "" if tile else note, offers)
    # The card's text tells what its other offers would.
    title, text = f"{group.heading}.", group.face.text
    if tile is None:
        return Move(title, text, offers, text, offers[:1])
    bursts = (f"{e.heading}: {e.effect}." for e in tile.face.extras if e.icon == "overcharge")
    free = count(sum(not slot.die for slot in tile.slots), "free slot")
    brief = " ".join((_does(tile, len(machine.tiles)), *bursts, f"{free}."))
    return Move(f"{tile.number} {title}", f"{text} {tile.holding}", offers, brief, offers[:1])


def _numbers(tiles: list[Tile]) -> str:
    return ", ".join(str(tile.number) for tile in tiles)


def _gives(tile: Tile) -> str:
    return ", ".join((tile.face.effect, *(tile.face.extras[gear].effect for gear in tile.geared)))


def _does(tile: Tile, parts: int) -> str:
    needs = tile.face.needs
    colours = "/".join(COLOURS[colour] for colour in dict.fromkeys(tile.face.slots))
    if needs == "star":
        return f"Any {colours} die: {_gives(tile)}."
    return f"Every {parts if needs == '?' else needs} {colours}: {_gives(tile)}."


def _holds(slots: tuple[Slot, ...]) -> str:
    if not (dice := [slot.die for slot in slots if slot.die]):
        return ""
    held = " ".join(dice)
    return f"Full: {held}." if len(dice) == len(slots) else f"Holds {held}."
