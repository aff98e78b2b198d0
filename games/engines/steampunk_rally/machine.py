"""What follows from which parts an invention has, worked out once for each set of them.

Listing the choices asks for these facts at every step, and few steps change them.
"""

from functools import lru_cache
from operator import attrgetter

import msgspec

from games.engines.steampunk_rally import steps
from games.engines.steampunk_rally.content_reader import Content
from games.engines.steampunk_rally.state import Part


class Machine(msgspec.Struct, frozen=True, gc=False):
    """Shared, so never to be changed. Parts are given by their index in the racer's list."""

    content: Content
    names: list[str]  # as `naming.part_name` gives them
    shapes: list[int]
    # Each part with slots: those, their colour unless they are mixed, and the pips that it needs.
    slotted: list[tuple[int, str, str, int]]
    gears: list[tuple[int, int, int, steps.GearUp]]  # the part, which of its gears, and the price
    slots: str
    bulb: bool
    storage: int
    discards: list[steps.Discard]
    scraps: list[steps.Scrap]


_MARKS = attrgetter("number", "card")
_MOST_RECENT = 64
# By cockpit, the parts last asked about. A part never changes its number or its card.
_recent: dict[str, tuple[list[Part], Machine]] = {}


def machine_of(content: Content, parts: list[Part]) -> Machine:
    # Comparing lists of the same parts is many times quicker than making a key of them.
    recent = _recent.get(parts[0].card)
    if recent and recent[0] == parts and recent[1].content is content:
        if recent[0][0] is not parts[0]:
            _recent[parts[0].card] = parts[:], recent[1]
        return recent[1]
    machine = _machine(content, *map(_MARKS, parts))
    if len(_recent) >= _MOST_RECENT:
        _recent.clear()
    _recent[parts[0].card] = parts[:], machine
    return machine


@lru_cache(maxsize=128)
def _machine(content: Content, *parts: tuple[int, str]) -> Machine:
    names = [name for _, name in parts]
    cards = [content.cards[name] for name in names]
    if len(set(names)) < len(names):
        names = [str(number) if names.count(name) > 1 else name for number, name in parts]
    shapes, slotted, gears = [], [], []
    slots, bulb, storage = "", False, 0
    for index, card in enumerate(cards):
        shapes.append(card.valves)
        if own := card.slots:
            colour = "" if own.strip(own[0]) else own[0]
            slotted.append((index, own, colour, card.needs(len(cards))))
            slots += own
        for slot, gear in enumerate(card.gears) if card.gears else ():
            step = steps.GearUp(names[index], slot + 1 if len(card.gears) > 1 else 0)
            gears.append((index, slot, gear.cogs, step))
        bulb |= card.bulb
        storage += card.storage
    discards = list(map(steps.Discard, names[1:]))
    scraps = list(map(steps.Scrap, zip(names[1:])))
    return Machine(content, names, shapes, slotted, gears, slots, bulb, storage, discards, scraps)
