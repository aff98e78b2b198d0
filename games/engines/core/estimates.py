"""Figures with their 95% intervals, from totals alone."""

from bisect import bisect_left
from collections import Counter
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


def mean_share(total: float, squares: float, sample: int) -> Estimate:
    """The mean of shares between 0 and 1, from their sum and the sum of their squares."""
    if sample < 2:
        return Estimate(total, 0, 1, sample)
    mean = total / sample
    reach = Z * sqrt(max(squares - total * mean, 0) / (sample - 1) / sample)
    return Estimate(mean, max(mean - reach, 0), min(mean + reach, 1), sample)


def median(counts: Counter[int]) -> Estimate:
    """Its interval comes from ranks, and so assumes no shape."""
    values, sample = sorted(counts), counts.total()
    reached = list(accumulate(counts[value] for value in values))

    def ranked(rank: int) -> int:
        return values[bisect_left(reached, min(max(rank, 1), sample))]

    middle = ranked((sample + 1) // 2) + ranked(sample // 2 + 1)
    reach = Z * sqrt(sample) / 2
    low, high = ranked(floor(sample / 2 - reach)), ranked(ceil(sample / 2 + 1 + reach))
    return Estimate(middle / 2 if middle % 2 else middle // 2, low, high, sample)


def trials_needed(share: float, reach: float) -> int:
    """For a rate's interval to reach no further than this on each side."""
    return ceil(Z * Z * share * (1 - share) / reach**2)
