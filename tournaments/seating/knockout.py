"""Knockout: the top half of each table goes on, until one table is left."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from random import Random

from tournaments.seating.search import Search
from tournaments.seating.tables import Seating, Terms, table_sizes


def rounds(entrants: int, terms: Terms) -> int:
    """The final included. A field too small for a table has none."""
    if entrants < terms.smallest:
        return 0
    count = 1
    while entrants > terms.size:
        entrants = _survivors(entrants, _extra_places(entrants, terms), terms)
        count += 1
    return count


def sizes(field: int, terms: Terms) -> list[int]:
    """A round's tables. The top seeds have the smaller ones, from which it is easier to go on."""
    if terms.size == 2 and field > 2:
        # All the byes come in the first round, or the top seed could have one in every round.
        bracket = 1 << ((field - 1).bit_length() - 1)
        return [2] * (field - bracket)
    return table_sizes(field, terms)[::-1]


def places_that_advance(table_size: int, field: int, terms: Terms) -> int:
    """`field` counts the byes. From the final, only the champion goes on."""
    if field <= terms.size:
        return 1
    return _places(table_size, _extra_places(field, terms), terms)


def seat(ranked: Sequence[int], terms: Terms, rng: Random) -> Seating:
    """`ranked` is best first. At each table the better seed has the earlier seat."""
    room = sizes(len(ranked), terms)
    resting = len(ranked) - sum(room)
    seed = {entrant: index for index, entrant in enumerate(ranked)}
    tables: list[list[int]] = [[] for _ in room]
    snake = cycle([*range(len(room)), *reversed(range(len(room)))])
    for entrant in ranked[resting:]:
        tables[next(index for index in snake if len(tables[index]) < room[index])].append(entrant)
    if any(entrant in seed for pair in terms.apart for entrant in pair):
        due = [[seed[entrant] for entrant in table] for table in tables]

        def misfit(entrant: int, table: int) -> float:
            # Of two equal swaps, the one between lower seeds is made.
            weight = 2 - seed[entrant] / len(seed)
            return weight * min(abs(seed[entrant] - other) for other in due[table]) ** 2

        Search([tables], (), terms, rng, misfit).separate()
    return Seating(
        [sorted(table, key=seed.__getitem__) for table in tables], list(ranked[:resting])
    )


def swap_equal_seeds(seating: Seating, seeds: Mapping[int, int], terms: Terms) -> Seating:
    """Part the pairs in `terms.apart` only where that makes nobody's table easier or harder."""
    tables = [list(table) for table in seating.tables]

    def clashes(entrant: int, table: list[int], instead_of: int) -> bool:
        return any(frozenset((entrant, e)) in terms.apart for e in table if e != instead_of)

    for table in tables:
        for seat, entrant in enumerate(table):
            if not clashes(entrant, table, entrant):
                continue
            equals = ((t, e) for t in tables if t != table for e in t if seeds[e] == seeds[entrant])
            for other_table, other in equals:
                if not (clashes(other, table, entrant) or clashes(entrant, other_table, other)):
                    table[seat], other_table[other_table.index(other)] = other, entrant
                    break
    return Seating(tables, seating.byes)


def _places(table_size: int, extra: int, terms: Terms) -> int:
    half = min((table_size + 1) // 2, terms.size // 2)
    return min(half + extra, table_size - 1)


def _survivors(field: int, extra: int, terms: Terms) -> int:
    return field - sum(size - _places(size, extra, terms) for size in sizes(field, terms))


def _extra_places(field: int, terms: Terms) -> int:
    """More than half go on where half would be too few for the title."""
    return next(
        extra for extra in range(terms.size) if _survivors(field, extra, terms) >= terms.smallest
    )
