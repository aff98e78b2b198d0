"""Improving seatings by swapping two entrants of a round, within a count of steps."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random

from tournaments.seating.tables import Seating, Terms

# A keep-apart pair counts as having met this often, which outweighs any real repeats.
APART = 10_000
# A step looks at this many tables on either side and a few far ones, however large the field.
REACH = 4
FAR = 3
# How often a step that adds one repeat is taken, to get out of a dead end.
UPHILL = 0.03

# How badly an entrant fits the table with this index, repeats aside.
Misfit = Callable[[int, int], float]


class Search:
    """Changes `rounds` in place. A pair's nth meeting costs n - 1, so repeats spread over pairs."""

    def __init__(
        self,
        rounds: list[list[list[int]]],
        earlier: Sequence[Seating],
        terms: Terms,
        rng: Random,
        misfit: Misfit = lambda entrant, table: 0,
    ) -> None:
        self.rounds = rounds
        self.rng = rng
        self.misfit = misfit
        self.table_of = [
            {entrant: index for index, table in enumerate(tables) for entrant in table}
            for tables in rounds
        ]
        self.met: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        self.repeats: defaultdict[int, int] = defaultdict(int)
        self.cost = 0
        # The sum of the squares of `repeats`: lower when they are fewer, or shared more widely.
        self.unevenness = 0
        for seating in earlier:
            self._count(seating.tables)
        self.cost = 0
        for pair in terms.apart:
            for one, other in combinations(pair, 2):
                self.met[one][other] += APART
                self.met[other][one] += APART
        for tables in rounds:
            self._count(tables)

    @property
    def score(self) -> tuple[int, int]:
        return self.cost, self.unevenness

    def untangle(self, *, steps: int, patience: int, floor: int = 0) -> None:
        """Move entrants who clash, until the cost is down to `floor`, `steps` are spent or the
        last `patience` of them found nothing better. Ends on the best seating seen."""
        best, idle = self.score, 0
        since_best: list[tuple[int, int, int]] = []
        for _, (number, entrant) in zip(range(steps), self._clashes(), strict=False):
            if idle >= patience or (self.cost <= floor and self._is_even()):
                break
            idle += 1
            offer = self._best_offer(number, entrant)
            if offer is None:
                continue
            change, _, other = offer
            if change > 0 and self.rng.random() >= UPHILL**change:
                continue
            self.swap(number, entrant, other)
            since_best.append((number, entrant, other))
            if self.score < best:
                best, idle = self.score, 0
                since_best.clear()
        for move in reversed(since_best):
            self.swap(*move)

    def settle(self, number: int, *, passes: int) -> None:
        """Make the swaps in a round that lower the cost, or lower the misfit at no cost."""
        tables, table_of = self.rounds[number], self.table_of[number]
        changed = set(range(len(tables)))
        for _ in range(passes):
            waiting = [entrant for index in sorted(changed) for entrant in tables[index]]
            changed.clear()
            for entrant in waiting:
                near = self._near(number, entrant)
                if not self._has_clash(number, entrant):
                    # One of the two must gain by a swap, so it is enough to look from that side.
                    now = self.misfit(entrant, table_of[entrant])
                    near = [index for index in near if self.misfit(entrant, index) < now]
                offer = self._best_offer(number, entrant, near)
                if offer is not None and offer[:2] < (0, 0):
                    self.swap(number, entrant, offer[-1])
                    changed |= {table_of[entrant], table_of[offer[-1]]}

    def separate(self) -> None:
        """Rid a lone round of repeats and keep-apart pairs, leaving people where they fit best."""
        seats = len(self.table_of[0])
        self.untangle(steps=500 + 10 * seats, patience=100 + seats)
        self.settle(0, passes=6)

    def offers(
        self, number: int, entrant: int, near: list[int] | None = None
    ) -> Iterator[tuple[int, int]]:
        """An entrant's swaps, each as the change in cost and the other entrant."""
        tables, met = self.rounds[number], self.met
        mates = [mate for mate in tables[self.table_of[number][entrant]] if mate != entrant]
        mine = met[entrant]
        relief = sum(map(mine.__getitem__, mates)) - len(mates)
        for index in self._near(number, entrant) if near is None else near:
            table = tables[index]
            joining = sum(map(mine.__getitem__, table)) - relief + len(table) - 1
            for other in table:
                theirs = met[other].__getitem__
                moving = sum(map(theirs, mates)) - sum(map(theirs, table))
                yield joining - mine[other] + moving, other

    def swap(self, number: int, one: int, other: int) -> None:
        """Its own inverse."""
        table_of, tables = self.table_of[number], self.rounds[number]
        for leaver, joiner in (one, other), (other, one):
            table = tables[table_of[leaver]]
            for mate in table:
                if mate != leaver:
                    self._meet(leaver, mate, -1)
                    self._meet(joiner, mate, 1)
            table[table.index(leaver)] = joiner
        table_of[one], table_of[other] = table_of[other], table_of[one]

    def _best_offer(
        self, number: int, entrant: int, near: list[int] | None = None
    ) -> tuple[int, float, int] | None:
        """The cheapest swap, then the best fitting, then one by lot."""
        offers = list(self.offers(number, entrant, near))
        if not offers:
            return None
        least = min(offers)[0]
        tied = [other for change, other in offers if change == least]
        self.rng.shuffle(tied)
        drift = partial(self._drift, number, entrant)
        other = min(tied, key=drift)
        return least, drift(other), other

    def _drift(self, number: int, one: int, other: int) -> float:
        """What a swap adds to the misfit."""
        misfit, home, away = self.misfit, self.table_of[number][one], self.table_of[number][other]
        return misfit(one, away) - misfit(one, home) + misfit(other, home) - misfit(other, away)

    def _near(self, number: int, entrant: int) -> list[int]:
        return nearby_tables(self.table_of[number][entrant], len(self.rounds[number]), self.rng)

    def _clashes(self) -> Iterator[tuple[int, int]]:
        """Seats with a clash, sweep after sweep, until there is none."""
        while seats := [
            (number, entrant)
            for number, seated in enumerate(self.table_of)
            for entrant in seated
            if self.repeats[entrant] and self._has_clash(number, entrant)
        ]:
            self.rng.shuffle(seats)
            yield from (seat for seat in seats if self._has_clash(*seat))

    def _has_clash(self, number: int, entrant: int) -> bool:
        table = self.rounds[number][self.table_of[number][entrant]]
        return sum(map(self.met[entrant].__getitem__, table)) >= len(table)

    def _is_even(self) -> bool:
        repeats = [self.repeats[entrant] for entrant in self.table_of[0]]
        return max(repeats) - min(repeats) <= 1

    def _count(self, tables: list[list[int]]) -> None:
        for table in tables:
            for one, other in combinations(table, 2):
                self._meet(one, other, 1)

    def _meet(self, one: int, other: int, change: int) -> None:
        before = self.met[one][other]
        self.met[one][other] = self.met[other][one] = before + change
        others = min(before, before + change)
        if others:
            self.cost += change * others
            for entrant in one, other:
                self.unevenness += 2 * change * self.repeats[entrant] + 1
                self.repeats[entrant] += change


def nearby_tables(home: int, count: int, rng: Random) -> list[int]:
    if count <= 2 * REACH + FAR + 1:
        indexes = set(range(count))
    else:
        indexes = set(range(max(home - REACH, 0), min(home + REACH + 1, count)))
        indexes.update(rng.randrange(count) for _ in range(FAR))
    return sorted(indexes - {home})
