"""Swiss: each round seats entrants with those nearest them in the standings."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random

from tournaments.seating import fairness
from tournaments.seating.fair_search import FairSearch
from tournaments.seating.search import Search
from tournaments.seating.short_tables import ShortTables
from tournaments.seating.tables import Seating, Terms, deal, table_sizes


def seat(
    ranked: Sequence[int], earlier: Sequence[Seating], terms: Terms, rng: Random, to_come: int = 0
) -> Seating:
    """`ranked` is best first, and so are the tables. The first round is drawn by lot.

    Smaller tables need only be even by the end, so more rounds `to_come` allow fewer repeats now.
    """
    order = list(ranked)
    if not earlier:
        rng.shuffle(order)
    sizes = table_sizes(len(order), terms)
    byes = fairness.byes(order, len(order) - sum(sizes), earlier)
    if not sizes:
        return Seating([], byes)
    order = [entrant for entrant in order if entrant not in byes]
    played = [seating.tables for seating in earlier]
    short = fairness.short_tables(played)
    full = sizes[0]
    sizes = _place_short_tables(order, sizes, short)
    rank = {entrant: index for index, entrant in enumerate(order)}
    middles = [end - (size + 1) / 2 for end, size in zip(accumulate(sizes), sizes, strict=True)]
    # Sparing someone another short table is worth moving two people by about two tables each.
    worth = 2 * (2 * full) ** 2

    def misfit(entrant: int, table: int) -> float:
        again = short[entrant] if sizes[table] < full else 0
        return (rank[entrant] - middles[table]) ** 2 + worth * again

    tables = deal(order, sizes)
    Search([tables], earlier, terms, rng, misfit).separate()
    if sizes.count(full) < len(sizes):
        shares = ShortTables(order, [*played, tables], to_come)
        if shares.unfairness:
            search = FairSearch([tables], earlier, terms, rng, misfit, short=shares)
            search.share_out()
            search.separate()
    tables.sort(key=lambda table: min(map(rank.__getitem__, table)))
    fairness.order_seats(tables, earlier, rng)
    return Seating(tables, byes)


def _place_short_tables(order: list[int], sizes: list[int], short: Counter[int]) -> list[int]:
    """Put the short tables where their entrants have had the fewest, and otherwise lowest."""
    full = sizes[0]
    wanted = len(sizes) - sizes.count(full)
    # For each number of short tables so far: the least burden, and their indexes, negated.
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for index in range(len(sizes)):
        for used, (burden, chosen) in list(best.items()):
            if used < wanted:
                start = index * full - used
                added = sum(short[entrant] for entrant in order[start : start + full - 1])
                option = (burden + added, (*chosen, -index))
                best[used + 1] = min(option, best.get(used + 1, option))
    return [full - (-index in best[wanted][1]) for index in range(len(sizes))]
