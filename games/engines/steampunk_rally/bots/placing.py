"""Share the rolled dice among the free slots, with a cog or two where that adds a repetition."""

from functools import cache, lru_cache
from typing import NamedTuple

from games.engines.steampunk_rally.bots.judge import Judge
from games.engines.steampunk_rally.dice import FUSION, Die, of_colour, pips, top_face
from games.engines.steampunk_rally.invention import fitting_groups, takes
from games.engines.steampunk_rally.race_steps import repetitions
from games.engines.steampunk_rally.state import Part

MOST_RAISES = 3
# The search doubles with each die, so a bigger pool is placed a handful at a time.
MOST_DICE = 7
LOST_SLOT = 0.15  # for each round to come, as a fusion die never leaves

Dice = tuple[Die, ...]


class Placement(NamedTuple):
    part: Part
    dice: Dice
    raises: int
    worth: float


def plan(view: Judge, *, final: bool = False) -> tuple[Placement, ...]:
    """The best set of placements, each judged as if it were made next."""
    if not (colours := {die[0] for die in view.me.pool}):
        return ()
    slotted = ((part, view.free_slots(part)) for part in view.me.parts)
    parts = [(part, free) for part, free in slotted if any(takes(free, c) for c in colours)]
    wanted = "".join(free for _, free in parts)
    usable = [die for die in view.me.pool if takes(wanted, die)]
    pool = sorted(sorted(usable, key=pips)[-MOST_DICE:], reverse=True)
    # The colours of the slots that come after each part's.
    later: list[str] = []
    seen = ""
    for _, free in reversed(parts):
        later.insert(0, seen)
        seen = "".join(sorted({*seen, *free}))

    @cache
    def firing(index: int, times: int) -> float:
        part = parts[index][0]
        return view.firing(view.card(part), times, final=final) + max(view.overcharging(part), 0)

    @cache
    def placements(index: int, group: Dice) -> list[Placement]:
        part = parts[index][0]
        card, found = view.card(part), []
        total, times = sum(map(pips, group)), repetitions(card, group, len(view.me.parts))
        tries = [(0, times)] if times else []
        short = card.number - total % card.number if card.number else 0
        if 0 < short <= min(MOST_RAISES, sum(map(top_face, group)) - total):
            tries.append((short, times + 1))
        for raises, fired in tries:
            # The small charge for a die keeps it back when it would add nothing.
            cost = view.cog * raises + view.prices.pip * (total + raises) + 0.02 * len(group)
            cost += LOST_SLOT * view.rounds_left * len(of_colour(group, FUSION))
            if (worth := firing(index, fired) - cost) > 0:
                found.append(Placement(part, group, raises, worth))
        return found

    @cache
    def best(index: int, dice: Dice, cogs: int) -> tuple[float, tuple[Placement, ...]]:
        if not dice:
            return 0, ()
        passed, splits = _splits(dice, parts[index][1], later[index])
        top = best(index + 1, passed, cogs)
        for group, left in splits:
            for placement in placements(index, group):
                if placement.raises <= cogs:
                    worth, rest = best(index + 1, left, cogs - placement.raises)
                    if worth + placement.worth > top[0]:
                        top = worth + placement.worth, (placement, *rest)
        return top

    return best(0, tuple(pool), min(view.me.cogs, MOST_RAISES))[1]


@lru_cache(maxsize=8192)
def _splits(dice: Dice, free: str, later: str) -> tuple[Dice, list[tuple[Dice, Dice]]]:
    """The dice left for the later slots if none goes here, and after each group that could."""

    def left(group: Dice) -> Dice:
        rest = list(passed)
        for die in group:
            if die in rest:
                rest.remove(die)
        return tuple(rest)

    passed = tuple(die for die in dice if takes(later, die))
    groups = fitting_groups(tuple(die for die in dice if takes(free, die)), free)
    return passed, [(group, left(group)) for group in groups]
