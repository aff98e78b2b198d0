"""Lower the most times that any pair meets, by tabu search, while table sizes stay as fair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, inf
from random import Random

from tournaments.seating.search import nearby_tables
from tournaments.seating.short_tables import ShortTables
from tournaments.seating.tables import Seating, Terms

STEPS = 4000
PATIENCE = 1000
# A step tries the swaps of this many seats, and a swap is not undone for about this many steps.
SEATS_A_STEP = 8
TABU = range(3, 10)

Rounds = list[list[list[int]]]
Seat = tuple[int, int]  # a round and an entrant


def count(rounds: Sequence[list[list[int]]]) -> Counter[tuple[int, int]]:
    """How often each pair meets, with the lower entrant first."""
    return Counter(
        pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2)
    )


def least_possible(entrants: int, sizes: Sequence[int], rounds: int) -> int:
    """Some pair must meet this often. It is a bound from counting, which a plan may not reach."""
    least = -(-rounds * sum(comb(size, 2) for size in sizes) // comb(entrants, 2))
    # Those at one table can at best be dealt evenly over the tables of each other round.
    group = max(sizes)
    if rounds > 1 and group > len(sizes):
        each, larger = divmod(group, len(sizes))
        dealt = [each + 1] * larger + [each] * (len(sizes) - larger)
        least = max(least, 1 + least_possible(group, dealt, rounds - 1))
    return least


def lower(
    entrants: Sequence[int], rounds: Rounds, earlier: Sequence[Seating], terms: Terms, rng: Random
) -> int:
    """Change `rounds` in place, and return the most that a pair of these entrants then meets."""
    played, present = [seating.tables for seating in earlier], set(entrants)

    def most(rounds: Rounds) -> int:
        met = count(rounds).items()
        return max((times for pair, times in met if present.issuperset(pair)), default=0)

    def reach(limit: int, unfairness: int) -> bool:
        trial = [[table.copy() for table in tables] for tables in rounds]
        if found := _Tabu(entrants, trial, played, terms, rng, limit=limit).run(unfairness):
            for tables, better in zip(rounds, trial, strict=True):
                tables[:] = better
        return found

    unfairness = ShortTables(entrants, [*played, *rounds]).unfairness
    # Pairs who are kept apart can bar every single swap that would even out the tables.
    if unfairness and reach(most([*played, *rounds]) + 1, 0):
        unfairness = 0
    sizes = [len(table) for table in rounds[0]]
    floor = max(most(played), least_possible(len(entrants), sizes, len(rounds)))
    while (reached := most([*played, *rounds])) > floor and reach(reached - 1, unfairness):
        pass
    return reached


class _Tabu:
    """Sets of entrants are bit masks, which makes weighing a swap a few operations."""

    def __init__(
        self,
        entrants: Sequence[int],
        rounds: Rounds,
        played: Rounds,
        terms: Terms,
        rng: Random,
        *,
        limit: int,
    ) -> None:
        self.rounds, self.rng, self.limit = rounds, rng, limit
        self.bit = {entrant: 1 << index for index, entrant in enumerate(entrants)}
        self.masks = [[sum(map(self.bit.__getitem__, t)) for t in tables] for tables in rounds]
        self.table_of = [
            {entrant: index for index, table in enumerate(tables) for entrant in table}
            for tables in rounds
        ]
        self.short = ShortTables(entrants, [*played, *rounds])
        self.met: Counter[tuple[int, int]] = Counter()
        self.too_often: dict[tuple[int, int], None] = {}  # an ordered set
        # For each entrant: whom they meet at least `limit` times, more often, and must avoid.
        self.at_limit, self.over, self.apart = (dict.fromkeys(entrants, 0) for _ in range(3))
        for one, other in filter(frozenset(entrants).issuperset, terms.apart):
            self.apart[one] |= self.bit[other]
            self.apart[other] |= self.bit[one]
        for (one, other), times in count([*played, *rounds]).items():
            if one in self.bit and other in self.bit:
                self._meet(one, other, times)

    def run(self, allowed: int) -> bool:
        """Whether it brought every pair within the limit, at no more unfairness than `allowed`."""
        frozen_until: defaultdict[tuple[int, int, int], int] = defaultdict(int)
        fewest_left, last_gain = inf, 0
        for step in range(STEPS):
            left = len(self.too_often) + max(self.short.unfairness - allowed, 0)
            if left < fewest_left:
                fewest_left, last_gain = left, step
            # The further from done, the less likely that more steps will help.
            if not left or step > last_gain + PATIENCE / fewest_left:
                return not left
            best: list[tuple[int, int, int]] = []
            least = 0
            for number, entrant in self._troubled_seats():
                for change, other in self._offers(number, entrant):
                    if best and change > least:
                        continue
                    swap = number, min(entrant, other), max(entrant, other)
                    if frozen_until[swap] <= step:
                        best = [*best, swap] if change == least else [swap]
                        least = change
            if best:
                swap = self.rng.choice(best)
                self._swap(*swap)
                frozen_until[swap] = step + self.rng.choice(TABU)
        return False

    def _troubled_seats(self) -> list[Seat]:
        seats: list[Seat] = []
        pairs = list(self.too_often)
        for one, other in self.rng.sample(pairs, min(len(pairs), SEATS_A_STEP)):
            for number, table_of in enumerate(self.table_of):
                if table_of.get(one, -1) == table_of.get(other):
                    seats += (number, one), (number, other)
        short = self.short
        for entrant in self.bit if short.unfairness else ():
            if not short.fewest <= short.times[entrant] <= short.most:
                seats += (
                    (n, entrant) for n, seated in enumerate(self.table_of) if entrant in seated
                )
        return self.rng.sample(seats, min(len(seats), SEATS_A_STEP))

    def _offers(self, number: int, entrant: int) -> Iterator[tuple[int, int]]:
        """Each swap, as what it adds to the meetings over the limit and to unfair table sizes."""
        tables, masks, home = (
            self.rounds[number],
            self.masks[number],
            self.table_of[number][entrant],
        )
        bit, at_limit, over, apart = self.bit, self.at_limit, self.over, self.apart
        mates = masks[home] ^ bit[entrant]
        relief = (over[entrant] & mates).bit_count()
        for index in nearby_tables(home, len(tables), self.rng):
            larger = len(tables[index]) - len(tables[home])
            for other in tables[index]:
                theirs = masks[index] ^ bit[other]
                if apart[entrant] & theirs or apart[other] & mates:
                    continue
                change = (at_limit[entrant] & theirs).bit_count() - relief
                change += (at_limit[other] & mates).bit_count() - (over[other] & theirs).bit_count()
                if larger:
                    change += self.short.change(*(entrant, other)[::larger])
                yield change, other

    def _swap(self, number: int, one: int, other: int) -> None:
        tables, table_of = self.rounds[number], self.table_of[number]
        if larger := len(tables[table_of[other]]) - len(tables[table_of[one]]):
            self.short.hand_over(*(one, other)[::larger])
        for leaver, joiner in (one, other), (other, one):
            table = tables[table_of[leaver]]
            table.remove(leaver)
            for mate in table:
                self._meet(leaver, mate, -1)
                self._meet(joiner, mate, 1)
            table.append(joiner)
            self.masks[number][table_of[leaver]] ^= self.bit[one] | self.bit[other]
        table_of[one], table_of[other] = table_of[other], table_of[one]

    def _meet(self, one: int, other: int, change: int) -> None:
        pair = (one, other) if one < other else (other, one)
        before = self.met[pair]
        after = self.met[pair] = before + change
        for masks, least in (self.at_limit, self.limit), (self.over, self.limit + 1):
            if (before >= least) != (after >= least):
                masks[one] ^= self.bit[other]
                masks[other] ^= self.bit[one]
        if after > self.limit:
            self.too_often[pair] = None
        else:
            self.too_often.pop(pair, None)
