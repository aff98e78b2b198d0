"""An invention in few words, for a mail: what its parts do, and what they can do now."""

from collections import defaultdict
from dataclasses import dataclass

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.dice import COLOURS
from games.presenters.steampunk_rally.faces import CardFace
from games.presenters.steampunk_rally.machines import Machine, MachinePart, Slot
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup


@dataclass(frozen=True)
class PartSummary:
    numbers: str  # several, for copies of a card that hold the same dice
    face: CardFace
    does: str
    holds: str


@dataclass(frozen=True)
class MachineSummary:
    """Enough to choose a pick by. It leaves out overcharges, and gears that are not yet bought."""

    size: str
    parts: list[PartSummary]  # those that take dice
    bulb: str  # all that it fires


@dataclass(frozen=True)
class OfferSummary:
    """A group of offers under one line. A short mail shows `brief` and the `chief` offers."""

    title: str
    text: str
    offers: list[Offer]
    brief: str
    chief: list[Offer]


def summary(machine: Machine) -> MachineSummary:
    tiles, alike = machine.tiles, defaultdict(list)
    for tile in tiles:
        if tile.slots:
            alike[tile.face, tile.slots, tile.geared].append(tile)
    parts = [
        PartSummary(_numbers(twins), face, _does(twins[0], len(tiles)), _holds(slots))
        for (face, slots, _), twins in alike.items()
    ]
    free = ", ".join(f"{n} {COLOURS[colour]}" for colour, n in machine.free_slots) or "none"
    storage = sum(tile.face.storage for tile in tiles)
    stores = f", storing {count(storage, 'die', 'dice')}" if storage else ""
    return MachineSummary(
        size=f"{count(len(tiles), 'part')}{stores}. Free slots: {free}.",
        parts=parts,
        bulb="; ".join(_gives(tile) for tile in tiles if tile.face.needs == "bulb"),
    )


def move(group: OfferGroup, machine: Machine) -> OfferSummary:
    offers, tile = group.offers, next((t for t in machine.tiles if t.number in group.parts), None)
    if group.face is None:
        note = f"({group.note})" if group.note else ""
        return OfferSummary(group.heading, note, offers, "" if tile else note, offers)
    # A short mail shows only the first offer, as the card's text implies the others.
    title, text = f"{group.heading}.", group.face.text
    if tile is None:
        return OfferSummary(title, text, offers, text, offers[:1])
    bursts = (f"{e.heading}: {e.effect}." for e in tile.face.extras if e.icon == "overcharge")
    free = count(sum(not slot.die for slot in tile.slots), "free slot")
    brief = " ".join((_does(tile, len(machine.tiles)), *bursts, f"{free}."))
    return OfferSummary(
        f"{tile.number} {title}", f"{text} {tile.holding}", offers, brief, offers[:1]
    )


def _numbers(tiles: list[MachinePart]) -> str:
    return ", ".join(str(tile.number) for tile in tiles)


def _gives(tile: MachinePart) -> str:
    return ", ".join((tile.face.effect, *(tile.face.extras[gear].effect for gear in tile.geared)))


def _does(tile: MachinePart, parts: int) -> str:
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
