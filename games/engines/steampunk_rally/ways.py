"""The ways to place, vent and store dice. They depend on no card, so all games share them."""

from functools import lru_cache
from itertools import combinations, combinations_with_replacement, repeat

from games.engines.steampunk_rally.dice import COLOURS, FUSION, Die, pips, removable
from games.engines.steampunk_rally.invention import slots_left
from games.engines.steampunk_rally.steps import Answer

# So many pips, from these dice, with these slots for any fusion dice among them.
Placing = tuple[int, tuple[Die, ...], tuple[Answer, ...]]


@lru_cache(maxsize=8192)
def to_place(dice: tuple[Die, ...], most: int) -> tuple[Placing, ...]:
    """Each handful of up to `most` dice, for slots of one colour, the smallest first."""
    fewer = to_place(dice, most - 1) if most > 1 else ()
    totals = map(sum, combinations(map(pips, dice), most))
    groups = dict(zip(combinations(dice, most), totals, strict=True))
    return (*fewer, *zip(groups.values(), groups, repeat(())))


@lru_cache(maxsize=4096)
def to_mix(dice: tuple[Die, ...], free: str, most: int) -> tuple[Placing, ...]:
    """The same for slots of several colours, which not every handful fits."""
    return tuple(
        [
            (total, group, slots)
            for total, group, _ in to_place(dice, most)
            for slots in _seatings(free, "".join([die[0] for die in group]))
        ]
    )


@lru_cache(maxsize=4096)
def _seatings(free: str, colours: str) -> list[tuple[Answer, ...]]:
    """The ways to seat the fusion dice, if the dice fit. With one way, nothing need be said."""
    if (left := slots_left(free, colours)) is None:
        return []
    ways = dict.fromkeys(combinations(sorted(left), colours.count(FUSION)))
    if len(ways) == 1:
        return [()]
    return [tuple(Answer("slot", card=COLOURS[colour]) for colour in way) for way in ways]


@lru_cache(maxsize=4096)
def to_vent(budget: int, *placed: Die) -> tuple[tuple[tuple[Die], int], ...]:
    """Each die of a part with the pips by which it can be vented, or 0 for right off."""
    return tuple(
        [
            ((die,), by)
            for die in dict.fromkeys(removable(placed))
            for by in (0, 2, 1)
            if (by or pips(die)) <= budget and by < pips(die)
        ]
    )


@lru_cache(maxsize=4096)
def to_store(colours: str, storage: int, order: str) -> tuple[tuple[int, ...], ...]:
    """Places in a sorted pool of these colours: each way to fill the storage but the site's own."""
    room = min(storage, len(colours))
    proposed = tuple(sorted(sorted(colours, key=order.index)[:room]))
    found = []
    for kept in combinations_with_replacement(dict.fromkeys(colours), room):
        places, place = [], -1
        for colour in kept:
            if (place := colours.find(colour, place + 1)) < 0:
                break
            places.append(place)
        if len(places) == room and kept != proposed:
            found.append(tuple(places))
    return tuple(found)
