"""The search by swaps, held to a fair share of the smaller tables."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from tournaments.seating.search import APART, Misfit, Search
from tournaments.seating.short_tables import ShortTables
from tournaments.seating.tables import Seating, Terms

# Sharing out takes the best swap that this many seats offer.
SEATS_A_STEP = 6


class FairSearch(Search):
    """It offers no swap that is less fair, or that has a pair meet over `limit` times."""

    def __init__(
        self,
        rounds: list[list[list[int]]],
        earlier: Sequence[Seating],
        terms: Terms,
        rng: Random,
        misfit: Misfit = lambda entrant, table: 0,
        *,
        short: ShortTables,
        limit: int = APART,
    ) -> None:
        super().__init__(rounds, earlier, terms, rng, misfit)
        self.short, self.limit = short, limit

    def share_out(self) -> None:
        """Make the cheapest swaps that even out the smaller tables, short of seating a pair
        who are kept apart."""
        while self.short.unfairness:
            seats = [
                (number, entrant)
                for number, tables in enumerate(self.rounds)
                for full in [max(map(len, tables))]
                for table in tables
                if len(table) < full
                for entrant in table
            ]
            self.rng.shuffle(seats)
            seats.sort(key=lambda seat: -self.short.times[seat[1]])
            best = filter(None, (min(self._fairer(*seat), default=None) for seat in seats))
            if (chosen := min(islice(best, SEATS_A_STEP), default=None)) is None:
                return
            self.swap(*chosen[-1])

    def offers(
        self, number: int, entrant: int, near: list[int] | None = None
    ) -> Iterator[tuple[int, int]]:
        for change, other in super().offers(number, entrant, near):
            moved = self._giver_and_taker(number, entrant, other)
            if not (moved and self.short.change(*moved) > 0) and self._fits(number, entrant, other):
                yield change, other

    def swap(self, number: int, one: int, other: int) -> None:
        if moved := self._giver_and_taker(number, one, other):
            self.short.hand_over(*moved)
        super().swap(number, one, other)

    def _fairer(
        self, number: int, giver: int
    ) -> Iterator[tuple[int, float, float, tuple[int, int, int]]]:
        tables = self.rounds[number]
        size = len(tables[self.table_of[number][giver]])
        larger = [index for index, table in enumerate(tables) if len(table) > size]
        for change, taker in self.offers(number, giver, larger):
            if self.short.change(giver, taker) < 0:
                drift = self._drift(number, giver, taker)
                yield change, drift, self.rng.random(), (number, giver, taker)

    def _giver_and_taker(self, number: int, one: int, other: int) -> tuple[int, int] | None:
        tables, table_of = self.rounds[number], self.table_of[number]
        larger = len(tables[table_of[other]]) - len(tables[table_of[one]])
        return None if not larger else (one, other) if larger > 0 else (other, one)

    def _fits(self, number: int, one: int, other: int) -> bool:
        tables, table_of = self.rounds[number], self.table_of[number]
        for joiner, leaver in (one, other), (other, one):
            met = self.met[joiner]
            for mate in tables[table_of[leaver]]:
                if met[mate] >= self.limit and mate != leaver:
                    return False
        return True
