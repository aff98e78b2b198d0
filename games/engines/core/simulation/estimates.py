"""Figures with their 95% intervals, from totals alone."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import ceil, floor, sqrt
from typing import NamedTuple

Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    sample: int


def rate(hits: float, trials: int) -> Estimate:
    """Wilson's interval, which holds for small samples and near 0 and 1."""
    if not trials:
        return Estimate(0, 0, 1, 0)
    share, pull = hits / trials, Z * Z / trials
    middle = (share + pull / 2) / (1 + pull)
    reach = Z * sqrt(max(share * (1 - share), 0) / trials + pull / trials / 4) / (1 + pull)
    low, high = max(middle - reach, 0), min(middle + reach, 1)
    return Estimate(share, min(low, share), max(high, share), trials)


@dataclass
class Share:
    """One part of all the points. A game's points hang together, so the sample is the games."""

    games: int = 0
    part: int = 0
    whole: int = 0
    part_squares: int = 0
    whole_squares: int = 0
    products: int = 0

    def add(self, part: int, whole: int) -> None:
        self.games += 1
        self.part += part
        self.whole += whole
        self.part_squares += part * part
        self.whole_squares += whole * whole
        self.products += part * whole

    def estimate(self) -> Estimate:
        share, games = self.part / (self.whole or 1), self.games
        if games < 2 or not self.whole:
            return Estimate(share, 0, 1, games)
        spread = self.part_squares - 2 * share * self.products + share**2 * self.whole_squares
        reach = Z * sqrt(max(spread, 0) * games / (games - 1)) / self.whole
        return Estimate(share, max(share - reach, 0), min(share + reach, 1), games)


def median(counts: Counter[int] | Counter[float], games: int = 0) -> Estimate:
    """The median. Its interval comes from ranks, and so assumes no distribution.

    Give `games` if each game adds several values. They hang together, so the sample is the games.
    """
    values, total = sorted(counts), counts.total()
    if not total:
        return Estimate(0, 0, 0, 0)
    sample = min(games or total, total)
    reached = list(accumulate(times for _, times in sorted(counts.items())))

    def ranked(rank: int) -> float:
        return values[bisect_left(reached, min(max(rank, 1), total))]

    middle = ranked((total + 1) // 2) + ranked(total // 2 + 1)
    reach = Z * sqrt(sample) / 2 * (total / sample)
    low, high = ranked(floor(total / 2 - reach)), ranked(ceil(total / 2 + 1 + reach))
    return Estimate(middle / 2 if middle % 2 else middle // 2, low, high, sample)


def trials_needed(share: float, reach: float) -> int:
    """The sample size at which a rate's interval reaches no further than this on each side."""
    return ceil(Z * Z * share * (1 - share) / reach**2)
