"""A league: every round is planned at once, so that people meet as many others as they can."""

from collections.abc import Mapping, Sequence
from itertools import combinations, islice
from math import comb
from random import Random
from typing import NamedTuple

from tournaments.seating import designs, fairness, meetings
from tournaments.seating.fair_search import FairSearch
from tournaments.seating.search import APART, Search
from tournaments.seating.short_tables import ShortTables
from tournaments.seating.tables import Seating, Terms, deal, table_sizes

STEPS = 6000
PATIENCE = 1500
POLISH_PATIENCE = 300
EVENING_STEPS = 1000
EVENING_PATIENCE = 150
# From this size, one seat fewer matters too little to be worth a league's first repeat.
LARGE_TABLE = 7


class _Flaws(NamedTuple):
    """Of a plan, the worst first."""

    together: int  # meetings of pairs who are kept apart
    unfairness: int  # in who sits at the smaller tables
    most_meetings: int
    cost: int


def plan(
    entrants: Sequence[int],
    rounds: int,
    terms: Terms,
    rng: Random,
    earlier: Sequence[Seating] = (),
) -> list[Seating]:
    """The next `rounds` rounds after `earlier`, which are not returned."""
    sizes = table_sizes(len(entrants), terms)
    if not sizes or rounds < 1:
        return [Seating([], list(entrants)) for _ in range(rounds)]
    planned = [] if earlier else _from_designs(entrants, rounds, sizes, terms, rng)
    # With places left empty, a design spares some people every short table; a search may do better.
    starts = [planned, []] if planned and sizes[0] > sizes[-1] else [planned]
    results = []
    for start in starts:
        while len(start) < rounds:
            start.append(_by_lot(entrants, sizes, [*earlier, *start], rng))
        flaws = _improve(entrants, [seating.tables for seating in start], earlier, terms, rng)
        results.append((flaws, start))
        if not (flaws.unfairness or flaws.cost):
            break
    _, planned = min(results, key=lambda result: result[0])
    fairness.order_seats([table for seating in planned for table in seating.tables], earlier, rng)
    return planned


def _improve(
    entrants: Sequence[int],
    rounds: list[list[list[int]]],
    earlier: Sequence[Seating],
    terms: Terms,
    rng: Random,
) -> _Flaws:
    """Change `rounds` in place. Each step keeps what those before it gained of the worse flaws."""
    sizes = [len(table) for table in rounds[0]]
    floor = 0 if earlier else _least_cost(len(entrants), sizes, len(rounds))
    steps = STEPS + 2 * len(entrants) * len(rounds)

    def shares() -> ShortTables:
        return ShortTables(entrants, [*(seating.tables for seating in earlier), *rounds])

    free = Search(rounds, earlier, terms, rng)
    free.untangle(steps=steps, patience=PATIENCE, floor=floor)
    stays_free_of_repeats = not free.cost and sizes[0] >= LARGE_TABLE
    if unfair := (short := shares()).unfairness:
        limit = 1 if stays_free_of_repeats else APART
        FairSearch(rounds, earlier, terms, rng, short=short, limit=limit).share_out()
    if stays_free_of_repeats or not (unfair or free.cost):
        return _Flaws(together=0, unfairness=0, most_meetings=1, cost=0)
    most = meetings.lower(entrants, rounds, earlier, terms, rng)
    search = FairSearch(rounds, earlier, terms, rng, short=shares(), limit=most)
    if search.cost > free.cost:
        search.untangle(steps=steps, patience=POLISH_PATIENCE, floor=floor)
    _share_repeats(search)
    return _Flaws(search.cost // APART, search.short.unfairness, most, search.cost)


def _by_lot(
    entrants: Sequence[int], sizes: list[int], earlier: Sequence[Seating], rng: Random
) -> Seating:
    order = rng.sample(entrants, len(entrants))
    byes = fairness.byes(order, len(order) - sum(sizes), earlier)
    return Seating(deal([entrant for entrant in order if entrant not in byes], sizes), byes)


def _from_designs(
    entrants: Sequence[int], rounds: int, sizes: list[int], terms: Terms, rng: Random
) -> list[Seating]:
    design = list(islice(designs.rounds(len(entrants), sizes, rng), rounds))
    everyone_meets = len(design) * sum(comb(size, 2) for size in sizes) == comb(len(entrants), 2)
    planned: list[Seating] = []
    # A design in which everyone meets is played again with new places, so the tables differ.
    while design and len(planned) < rounds and (everyone_meets or not planned):
        part = design[: rounds - len(planned)]
        holder = _give_places(entrants, part, terms, rng)
        for places in part:
            tables = [[holder[place] for place in table] for table in places]
            seated = {entrant for table in tables for entrant in table}
            planned.append(Seating(tables, [each for each in entrants if each not in seated]))
    return planned


def _give_places(
    entrants: Sequence[int], design: list[designs.Tables], terms: Terms, rng: Random
) -> list[int]:
    """Draw lots for a design's places, then move keep-apart pairs to places that never meet."""
    holder = rng.sample(entrants, len(entrants))
    place = {entrant: index for index, entrant in enumerate(holder)}
    avoids: dict[int, list[int]] = {}
    for one, other in sorted(
        pair for group in terms.apart for pair in combinations(sorted(group & place.keys()), 2)
    ):
        avoids.setdefault(one, []).append(other)
        avoids.setdefault(other, []).append(one)
    if not avoids:
        return holder
    meets: list[set[int]] = [set() for _ in holder]
    for tables in design:
        for table in tables:
            for index in table:
                meets[index].update(table)

    def clashes(*people: int) -> int:
        return sum(
            place[avoided] in meets[place[entrant]]
            for entrant in people
            for avoided in avoids.get(entrant, ())
        )

    for _ in range(200):
        for entrant in filter(clashes, avoids):
            other = rng.choice(entrants)
            before = clashes(entrant, other)
            place[entrant], place[other] = place[other], place[entrant]
            if clashes(entrant, other) > before:
                place[entrant], place[other] = place[other], place[entrant]
    return sorted(place, key=place.__getitem__)


def _least_cost(entrants: int, sizes: list[int], rounds: int) -> int:
    """The search's cost if the meetings fell evenly on all the pairs."""
    pairs = comb(entrants, 2)
    each, more = divmod(rounds * sum(comb(size, 2) for size in sizes), pairs)
    return pairs * comb(each, 2) + more * each


def _share_repeats(search: Search) -> None:
    """The fewest repeats in all can mean that a few people bear them, so a plan may gain one."""
    rng, last_gain = search.rng, 0
    for step in range(EVENING_STEPS if search.cost else 0):
        number = rng.randrange(len(search.rounds))
        table_of = search.table_of[number]
        if step % 10 == 0:
            burdened = _burdened(list(table_of), search.repeats)
        if not burdened or step > last_gain + EVENING_PATIENCE:
            return
        entrant = rng.choice(burdened)
        if entrant not in table_of:
            continue
        offers = [offer for offer in search.offers(number, entrant) if offer[0] <= 1]
        for change, other in rng.sample(offers, min(len(offers), 12)):
            before = search.unevenness
            search.swap(number, entrant, other)
            loss = 2 * change + search.unevenness - before
            if loss <= 0:
                last_gain = step if loss else last_gain
                break
            search.swap(number, entrant, other)


def _burdened(entrants: Sequence[int], repeats: Mapping[int, int]) -> list[int]:
    """Those with the most repeats, where another has two fewer."""
    counts = [repeats[entrant] for entrant in entrants]
    most = max(max(counts), min(counts) + 2)
    return [entrant for entrant in entrants if repeats[entrant] == most]
