"""Share the rolled dice among the free slots, with a cog or two where that adds a repetition."""

from functools import lru_cache
from math import gcd, prod
from operator import itemgetter
from typing import NamedTuple

from games.engines.steampunk_rally.bots.valuation.cards import RatedCard
from games.engines.steampunk_rally.bots.valuation.evaluator import Evaluator
from games.engines.steampunk_rally.content.dice import (
    COLOURS,
    FUSION,
    SIDES,
    Die,
    lowest_face,
    of_colour,
    pips,
    top_face,
)
from games.engines.steampunk_rally.rules.invention import fitting_groups, takes
from games.engines.steampunk_rally.rules.state import Part

MOST_RAISES = 3
RAISE = 1.35  # the price of a pip, in cogs: a cog is scarce once slots need venting
# The search doubles with each die, so a bigger pool is placed a handful at a time.
MOST_DICE = 7
LOST_SLOT = 0.2  # for each round to come, as a fusion die never leaves
DIE_USED = 0.02  # a small cost, so that a die is kept back when it would add nothing

Dice = tuple[Die, ...]
_Chosen = tuple[Part, RatedCard, Dice, int, float]

# The search holds a set of dice as a product of primes, one for each face. Then one set is within
# another if it divides it, and what they share is their greatest common divisor.
_FACES = [f"{colour}{lowest_face(colour) + n}" for colour in COLOURS for n in range(SIDES)]
_PRIMES = (n for n in range(2, 100) if all(n % factor for factor in range(2, n)))
_CODES = dict(zip(_FACES, _PRIMES, strict=False))


class Placement(NamedTuple):
    part: Part
    rated: RatedCard
    dice: Dice
    raises: int
    worth: float


class _Handful(NamedTuple):
    code: int
    dice: Dice
    raises: int
    times: int
    clog: int  # pips left on the part
    fused: int


def plan(position: Evaluator, *, final: bool = False) -> list[Placement]:
    """The best set of placements, each valued as if it were made next."""
    if not (pool := position.me.pool):
        return []
    if len(pool) > MOST_DICE:
        pool = sorted((die for die in pool if takes(position.open_slots, die)), key=pips)[
            -MOST_DICE:
        ]
    pool, cogs = sorted(pool, reverse=True), position.me.cogs
    # With the parts in order of colour, a colour's dice soon drop out of the search.
    stages, later = [], 1
    for free, part, rated in sorted(position.open_parts, key=itemgetter(0)):
        if dice := tuple([die for die in pool if die[0] in free or die[0] == FUSION]):
            code, handfuls = _handfuls(dice, free, rated.card.number)
            if options := _priced(position, part, rated, handfuls, final):
                stages.append((part, rated, options, later))
                later *= code // gcd(later, code)
    # For each set of dice left: the most worth so far, the cogs left, and the placements made.
    best: dict[int, tuple[float, int, tuple[_Chosen, ...]]] = {later: (0.0, cogs, ())}
    for part, rated, options, later in reversed(stages):
        before, best = best, {}
        for left, so_far in before.items():
            total, cogs, made = so_far
            if (rest := gcd(left, later)) not in best or total > best[rest][0]:
                best[rest] = so_far
            for code, group, raises, worth in options:
                if left % code or raises > cogs:
                    continue
                if (rest := gcd(left // code, later)) not in best or total + worth > best[rest][0]:
                    chosen = part, rated, group, raises, worth
                    best[rest] = total + worth, cogs - raises, (*made, chosen)
    return list(map(Placement._make, best[1][2]))


def _priced(
    position: Evaluator, part: Part, rated: RatedCard, handfuls: list[_Handful], final: bool
) -> list[tuple[int, Dice, int, float]]:
    """Those worth placing on the part, each with its worth."""
    found, cogs, cog, pip = [], position.me.cogs, position.cog, position.prices.pip
    burnt = max(position.overcharging(part), 0) if rated.overcharge else 0
    fired, firing = 0, 0.0
    for code, dice, raises, times, clog, fused in handfuls:
        if raises > cogs:
            continue
        if times != fired:
            fired, firing = times, position.firing(rated, times, final=final) + burnt
        worth = firing - RAISE * cog * raises - pip * clog - DIE_USED * len(dice)
        if fused:
            worth -= LOST_SLOT * position.rounds_left * fused
        if worth > 0:
            found.append((code, dice, raises, worth))
    return found


@lru_cache(maxsize=16_384)
def _handfuls(dice: Dice, free: str, needed: int) -> tuple[int, list[_Handful]]:
    """The code of all the dice, and each way to fire a part with some, by its repetitions."""
    found = []
    for group in fitting_groups(dice, free):
        total = sum(map(pips, group))
        times = total // needed if needed else len(group)
        tries = [(0, times)] if times else []
        short = needed - total % needed if needed else 0
        if 0 < short <= min(MOST_RAISES, sum(map(top_face, group)) - total):
            tries.append((short, times + 1))
        code, fused = _code(group), len(of_colour(group, FUSION))
        found += [_Handful(code, group, by, n, total + by, fused) for by, n in tries]
    return _code(dice), sorted(found, key=lambda handful: handful.times)


def _code(dice: Dice) -> int:
    return prod([_CODES[die] for die in dice])
