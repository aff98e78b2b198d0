"""An invention in few words, for a mail: what its parts do, and what they can do now."""

from collections import defaultdict
from dataclasses import dataclass

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.dice import COLOURS
from games.presenters.steampunk_rally.faces import CardFace
from games.presenters.steampunk_rally.machines import Machine, MachinePart, Slot
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup, capitalised


@dataclass(frozen=True)
class PartSummary:
    numbers: str  # several, for copies of a card that hold the same dice
    face: CardFace
    does: str
    holds: str


class MachineSummary:
    """Enough to choose a pick by. It leaves out overcharges, and gears that are not yet bought."""

    def __init__(self, machine: Machine) -> None:
        parts, alike = machine.parts, defaultdict(list)
        for part in parts:
            if part.slots:
                alike[part.face, part.slots, part.geared].append(part)
        self.parts = [
            PartSummary(_numbers(twins), face, _does(twins[0], len(parts)), _holds(slots))
            for (face, slots, _), twins in alike.items()
        ]
        free = ", ".join(f"{n} {COLOURS[colour]}" for colour, n in machine.free_slots) or "none"
        storage = sum(part.face.storage for part in parts)
        stores = f", {count(storage, 'storage slot')}" if storage else ""
        self.size = f"{count(len(parts), 'part')}{stores}. Free slots: {free}."
        self.bulb = "; ".join(_gives(part) for part in parts if part.face.needs == "bulb")


@dataclass(frozen=True)
class OfferSummary:
    """A group of offers under one line. A short mail shows only `brief` and `brief_offers`."""

    title: str
    text: str
    offers: list[Offer]
    brief: str
    brief_offers: list[Offer]


def offer_summary(group: OfferGroup, machine: Machine) -> OfferSummary:
    offers, part = group.offers, next((t for t in machine.parts if t.number in group.parts), None)
    if group.face is None:
        note = f"({group.note})" if group.note else ""
        return OfferSummary(group.heading, note, offers, "" if part else note, offers)
    # A short mail shows only the first offer and its other order, as the card implies the rest.
    first = [*offers[:1], *(offer for offer in offers[1:2] if offer.reorders)]
    title, text = f"{group.heading}.", group.face.text
    if part is None:
        text += f" ({capitalised(group.note)}.)" if group.note else ""
        return OfferSummary(title, text, offers, text, first)
    bursts = (f"{e.heading}: {e.effect}." for e in part.face.extras if e.icon == "overcharge")
    free = count(sum(not slot.die for slot in part.slots), "free slot")
    brief = " ".join((_does(part, len(machine.parts)), *bursts, f"{free}."))
    return OfferSummary(f"{part.number} {title}", f"{text} {part.holding}", offers, brief, first)


def _numbers(parts: list[MachinePart]) -> str:
    return ", ".join(str(part.number) for part in parts)


def _gives(part: MachinePart) -> str:
    return ", ".join((part.face.effect, *(part.face.extras[gear].effect for gear in part.geared)))


def _does(part: MachinePart, size: int) -> str:
    needs = part.face.needs
    colours = "/".join(COLOURS[colour] for colour in dict.fromkeys(part.face.slots))
    if needs == "star":
        return f"Any {colours} die: {_gives(part)}."
    return f"Every {size if needs == '?' else needs} {colours}: {_gives(part)}."


def _holds(slots: tuple[Slot, ...]) -> str:
    if not (dice := [slot.die for slot in slots if slot.die]):
        return ""
    held = " ".join(dice)
    return f"Full: {held}." if len(dice) == len(slots) else f"Holds {held}."
