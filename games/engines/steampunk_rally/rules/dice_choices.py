"""The ways to place, vent and store dice. They depend on no card, so one cache serves all games."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, repeat

from games.engines.steampunk_rally.content.dice import (
    COLOURS,
    FUSION,
    Die,
    colour_letter,
    pips,
    removable,
)
from games.engines.steampunk_rally.rules.invention import slots_left
from games.engines.steampunk_rally.rules.steps import Answer

# The total pips, the dice, and the answers that choose a slot for each fusion die among them.
Placing = tuple[int, tuple[Die, ...], tuple[Answer, ...]]


def by_slot(pool: Sequence[Die]) -> dict[str, tuple[Die, ...]]:
    """From a sorted pool, the dice that a slot of each colour takes, in the reverse order."""
    dice = tuple(pool[::-1])
    # The colours' letters run e, f, h, s, so each colour is one slice.
    h = len(pool) - bisect_left(pool, "s")
    f = len(pool) - bisect_left(pool, "h")
    e = len(pool) - bisect_left(pool, "f")
    return {"s": dice[:h] + dice[f:e], "h": dice[h:e], "e": dice[f:]}


@lru_cache(maxsize=1024)
def to_place(dice: tuple[Die, ...], most: int) -> tuple[Placing, ...]:
    """Each handful of up to `most` dice, for slots of one colour, the smallest first."""
    if not (dice and most):
        return ()
    if most == 1:
        return tuple(map(_alone, dict.fromkeys(dice)))
    fewer = to_place(dice, most - 1)
    totals = map(sum, combinations(map(pips, dice), most))
    groups = dict(zip(combinations(dice, most), totals))  # noqa: B905
    return (*fewer, *zip(groups.values(), groups, repeat(())))


@lru_cache(maxsize=64)
def _alone(die: Die) -> Placing:
    return pips(die), (die,), ()


@lru_cache(maxsize=512)
def to_mix(dice: tuple[Die, ...], free: str, most: int) -> tuple[Placing, ...]:
    """The same for slots of several colours, which not every handful fits."""
    found = []
    for total, group, _ in to_place(dice, most):
        for slots in _slot_choices(free, "".join(map(colour_letter, group))):
            found.append((total, group, slots))
    return tuple(found)


@lru_cache(maxsize=4096)
def _slot_choices(free: str, colours: str) -> list[tuple[Answer, ...]]:
    """The slots that the fusion dice could take, if all the dice fit. One way needs no answer."""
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
    """Each way to fill the storage except the default, as indexes into the sorted pool."""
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
