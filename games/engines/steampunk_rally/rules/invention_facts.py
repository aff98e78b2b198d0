"""Cached facts about an invention that depend only on its parts and where they lie.

Listing the choices asks for these facts at every step, and few steps change them.
"""

import msgspec

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card
from games.engines.steampunk_rally.rules import layout, steps
from games.engines.steampunk_rally.rules.lookup import part_names
from games.engines.steampunk_rally.rules.state import Part


class InventionFacts(msgspec.Struct, frozen=True, gc=False):
    """Shared, so never to be changed. Parts are given by their index in the racer's list."""

    content: Content
    layout_key: list[tuple[int, str, int, int]]
    names: list[str]  # as `lookup.part_name` gives them
    shapes: list[int]
    room: int  # the sides by which a new card could join with nothing moved
    # For each part with slots: its index, its slots, their colour ("" if mixed) and pips needed.
    slotted: list[tuple[int, str, str, int]]
    gears: list[tuple[int, int, int, steps.GearUp]]  # the part, which of its gears, and the price
    slots: str
    bulb: bool
    storage: int
    discard_bonuses: list[Card]
    discards: list[steps.Discard]


_MOST_RECENT = 64
# By cockpit, the parts last asked about. A part never changes its number or its card.
_recent: dict[str, tuple[list[Part], InventionFacts]] = {}


def facts_of(content: Content, parts: list[Part]) -> InventionFacts:
    known, facts = _recent.get(parts[0].card) or ([], None)
    if facts is None or facts.content is not content:
        facts = _work_out(content, parts)
    elif known == parts:  # very quick when the lists hold the same objects
        if known[0] is parts[0]:
            return facts
    elif len(known) != len(parts) or facts.layout_key != _layout_key(parts):
        facts = _work_out(content, parts)
    if len(_recent) >= _MOST_RECENT:
        _recent.clear()
    _recent[parts[0].card] = parts[:], facts
    return facts


def forget(parts: list[Part]) -> None:
    """Call this after moving parts: the cache holds the same objects, so it cannot notice."""
    _recent.pop(parts[0].card, None)


def _layout_key(parts: list[Part]) -> list[tuple[int, str, int, int]]:
    return [(part.number, part.card, part.x, part.y) for part in parts]


def _work_out(content: Content, parts: list[Part]) -> InventionFacts:
    names = part_names(parts)
    grid, shapes, slotted, gears, bonuses = {}, [], [], [], []
    slots, bulb, storage = "", False, 0
    for index, part in enumerate(parts):
        card = content.cards[part.card]
        grid[part.x, part.y] = card.valves
        shapes.append(card.valves)
        if own := card.slots:
            colour = "" if own.strip(own[0]) else own[0]
            slotted.append((index, own, colour, card.needs(len(parts))))
            slots += own
        if card.gears:
            for slot, gear in enumerate(card.gears):
                step = steps.GearUp(names[index], slot + 1 if len(card.gears) > 1 else 0)
                gears.append((index, slot, gear.cogs, step))
        if card.discard_bonus:
            bonuses.append(card)
        bulb |= card.bulb
        storage += card.storage
    return InventionFacts(
        content=content,
        layout_key=_layout_key(parts),
        names=names,
        shapes=shapes,
        room=layout.room(grid),
        slotted=slotted,
        gears=gears,
        slots=slots,
        bulb=bulb,
        storage=storage,
        discard_bonuses=bonuses,
        discards=list(map(steps.Discard, names[1:])),
    )
