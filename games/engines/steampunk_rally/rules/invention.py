"""A racer's invention: attaching, arranging and losing parts, and what it can store."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice

import msgspec

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Card, Group
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, Die, pips, removable
from games.engines.steampunk_rally.content.valves import Cell, Grid
from games.engines.steampunk_rally.rules import layout
from games.engines.steampunk_rally.rules.invention_facts import facts_of, forget
from games.engines.steampunk_rally.rules.state import Part, Racer

_WORTH = {"gold": 12, "inventor": 11, "silver": 10, "copper": 9}
_BULB_WORTH = 5


class PartsLost(msgspec.Struct, frozen=True):
    """What paying a number of parts would cost, by part number."""

    explodes: bool
    scrapped: list[int]
    stranded: list[int]


def shapes(content: Content, parts: Sequence[Part]) -> list[int]:
    return [content.cards[part.card].valves for part in parts]


def grid(content: Content, parts: Sequence[Part]) -> Grid:
    return {(part.x, part.y): content.cards[part.card].valves for part in parts}


def open_valves(content: Content, parts: Sequence[Part]) -> int:
    return layout.open_valves(grid(content, parts))


def free_slots(card: Card, part: Part) -> str:
    slots = card.slots
    if part.dice:
        for die in part.dice:
            slots = slots.replace(die[0], "", 1)
        for colour in part.fused:
            slots = slots.replace(colour, "", 1)
    return slots


def takes(free: str, die: Die) -> bool:
    return die[0] in free or (die[0] == FUSION and bool(free))


@lru_cache(maxsize=8192)
def fitting_groups(dice: tuple[Die, ...], free: str) -> tuple[tuple[Die, ...], ...]:
    """Each handful of the dice that the free slots can hold, the smallest first."""
    sizes = range(1, min(len(free), len(dice)) + 1)
    groups = dict.fromkeys(group for size in sizes for group in combinations(dice, size))
    return tuple(group for group in groups if slots_left(free, group) is not None)


def slots_left(free: str, dice: Sequence[Die]) -> str | None:
    """What the coloured dice leave for the fusion dice, or None if they do not all fit."""
    if len(dice) > len(free):
        return None
    for die in dice:
        if die[0] != FUSION:
            if die[0] not in free:
                return None
            free = free.replace(die[0], "", 1)
    return free


def gear_bonus(card: Card, part: Part) -> Group:
    return tuple(effect for gear in part.geared for effect in card.gears[gear].bonus)


def can_attach(content: Content, parts: Sequence[Part], card: Card) -> bool:
    if layout.has_room(grid(content, parts), card.valves):
        return True
    return layout.can_join([*shapes(content, parts), card.valves])


def attach(content: Content, racer: Racer, card: Card) -> bool:
    """Add a card, or return False. Other parts move only if no free valve takes it."""
    cell = layout.free_cell(grid(content, racer.parts), card.valves)
    if cell is None and not can_attach(content, racer.parts, card):
        return False
    taken = {part.number for part in racer.parts}
    number = 1
    while number in taken:
        number += 1
    racer.parts.append(Part(number, card.id, *(cell or (0, 0))))
    if cell is None:
        _rearrange(content, racer)
    return True


def place(racer: Racer, cells: Sequence[Cell]) -> None:
    for part, cell in zip(racer.parts, cells, strict=True):
        part.x, part.y = cell
    forget(racer.parts)


def tidy(content: Content, racer: Racer) -> int:
    """Rearrange if the search finds a layout with fewer open valves. Return how many are open."""
    masks, now = shapes(content, racer.parts), open_valves(content, racer.parts)
    if now > layout.fewest_conceivable(masks) and (cells := layout.tidiest(masks)):
        fewer = layout.open_valves(dict(zip(cells, masks, strict=True)))
        if fewer < now:
            place(racer, cells)
            return fewer
    return now


def scrap_order(content: Content, racer: Racer) -> list[Part]:
    """Every part but the cockpit: those that the player ranked, then the site's proposal."""
    return list(_scrapping(content, racer))


def _scrapping(content: Content, racer: Racer) -> Iterator[Part]:
    """The scrap order as a generator, since each place in it can cost a layout search."""
    numbered = {part.number: part for part in racer.parts}
    for number in racer.scrap:
        yield numbered.pop(number)
    cockpit, *rest = numbered.values()
    rest.sort(key=lambda part: _worth(content, part))
    masks = shapes(content, [*rest, cockpit])
    while rest:
        spare = (i for i in range(len(rest)) if layout.can_join(masks[:i] + masks[i + 1 :]))
        index = next(spare, 0)
        del masks[index]
        yield rest.pop(index)


def forecast(content: Content, racer: Racer, owed: int) -> PartsLost:
    if owed >= len(racer.parts):
        return PartsLost(True, [part.number for part in racer.parts[1:]], [])
    order = _scrapping(content, racer)
    scrapped = [part.number for part in islice(order, owed)]
    if layout.can_join(shapes(content, [p for p in racer.parts if p.number not in scrapped])):
        return PartsLost(False, scrapped, [])
    stranded = _stranded(content, racer.parts[0], list(order))
    return PartsLost(False, scrapped, [part.number for part in stranded])


def take_off(racer: Racer, numbers: Sequence[int]) -> list[Part]:
    """Remove parts and leave the rest where they lie. `rejoin` must follow."""
    lost = [part for number in numbers for part in racer.parts if part.number == number]
    racer.parts = [part for part in racer.parts if part.number not in numbers]
    racer.scrap = [number for number in racer.scrap if number not in numbers]
    return lost


def unjoinable(content: Content, racer: Racer) -> list[int]:
    """The numbers of the parts that no arrangement can keep."""
    if layout.can_join(shapes(content, racer.parts)):
        return []
    return [p.number for p in _stranded(content, racer.parts[0], scrap_order(content, racer))]


def rejoin(content: Content, racer: Racer) -> None:
    """Close the gaps in an invention whose parts can all be joined."""
    if not layout.is_joined(grid(content, racer.parts)):
        _rearrange(content, racer)


def storage(content: Content, parts: Sequence[Part]) -> int:
    return sum(content.cards[part.card].storage for part in parts)


@lru_cache(maxsize=1024)
def storing_order(slots: str) -> str:
    return "".join(sorted(COLOURS, key=lambda c: (c != FUSION, -slots.count(c), c)))


def dice_to_store(content: Content, racer: Racer) -> list[Die]:
    """The player's choice, or else fusion dice and the colours that have most slots."""
    facts = facts_of(content, racer.parts)
    if not (facts.storage and racer.pool):
        return []
    order = storing_order(facts.slots)
    pool = sorted(racer.pool, key=lambda die: (order.index(die[0]), die))
    if racer.store is not None:
        # By colour: a stored die is rolled again, and may have been raised since it was named.
        wanted, left, pool = racer.store, pool, []
        for colour in wanted:
            if die := next((die for die in left if die[0] == colour), None):
                left.remove(die)
                pool.append(die)
    return pool[: facts.storage]


def die_to_wash_out(content: Content, racer: Racer) -> tuple[Part, Die] | None:
    """In a canal: the player's choice, or else the highest die on a part that Damage will spare."""
    placed = [(part, die) for part in racer.parts for die in removable(part.dice)]
    if racer.canal == (0, "") or not placed:
        return None
    loss = forecast(content, racer, racer.debt) if racer.debt else None
    lost = loss.scrapped + loss.stranded if loss else []

    def merit(found: tuple[Part, Die]) -> tuple[bool, bool, int]:
        number, die = found[0].number, found[1]
        return (number, die) == racer.canal, number not in lost, pips(die)

    return max(placed, key=merit)


def _worth(content: Content, part: Part) -> int:
    card = content.cards[part.card]
    lasting = card.bulb or bool(card.discard_bonus)
    return _WORTH[card.deck] + _BULB_WORTH * lasting - sum(map(pips, part.dice))


def _stranded(content: Content, cockpit: Part, ranked: Sequence[Part]) -> list[Part]:
    parts = [cockpit, *ranked]
    dropped = layout.largest_joining(shapes(content, parts), range(1, len(parts)))
    return [parts[index] for index in dropped]


def _rearrange(content: Content, racer: Racer) -> None:
    cells = layout.arrange(shapes(content, racer.parts))
    assert cells is not None
    place(racer, cells)
