"""Upright cards on a grid, joined by their valves.

Functions take a list of shapes and give a cell for each. The first shape is the cockpit's.
"""

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from math import ceil, sqrt
from typing import NamedTuple

from games.engines.steampunk_rally.content.valves import ACROSS, SIDES, UPRIGHT, WAYS_OF, Cell, Grid
from games.engines.steampunk_rally.rules.layout_search import Search, comb

# The sides of other cards that each shape can join.
_MEETS = [sum(facing for _, facing, _, _ in ways) for ways in WAYS_OF]
# Budgets are counts of placements, not times, so that every computer gets the same result.
_TIDY_BUDGET = 1500
# These two are at least five times what the hardest known sets of built-in cards need.
_JOIN_BUDGET = 50_000
_DROP_BUDGET = 200_000
_EXACT_TIDY = 6  # up to this many cards, every layout is tried


class _Found(NamedTuple):
    grid: Grid | None
    placements: int


def joined_sides(grid: Mapping[Cell, int], cell: Cell, shape: int) -> int:
    x, y = cell
    sides = 0
    for side, facing, dx, dy in WAYS_OF[shape]:
        if grid.get((x + dx, y + dy), 0) & facing:
            sides |= side
    return sides


def open_valves(grid: Mapping[Cell, int]) -> int:
    return sum((s & ~joined_sides(grid, cell, s)).bit_count() for cell, s in grid.items())


def is_joined(grid: Mapping[Cell, int]) -> bool:
    apart = dict(grid)
    reached = [apart.popitem()]
    for (x, y), shape in reached:
        for _, facing, dx, dy in WAYS_OF[shape]:
            if apart.get(cell := (x + dx, y + dy), 0) & facing:
                reached.append((cell, apart.pop(cell)))
    return not apart


def has_room(grid: Grid, shape: int) -> bool:
    return bool(room(grid, shape))


def room(grid: Grid, wanted: int = ACROSS | UPRIGHT) -> int:
    """Which of the wanted sides a new card could join by, as things stand."""
    missing = wanted
    # The newest cards are the likeliest to have a valve open.
    for (x, y), there in reversed(grid.items()):
        for _, facing, dx, dy in WAYS_OF[there & _MEETS[missing]]:
            if (x + dx, y + dy) not in grid:
                missing ^= facing
        if not missing:
            break
    return wanted ^ missing


def free_cell(grid: Mapping[Cell, int], shape: int) -> Cell | None:
    """Where the shape joins most valves as things stand, keeping the layout compact."""
    joins: dict[Cell, int] = {}
    for (x, y), there in grid.items():
        for _, _, dx, dy in WAYS_OF[there & _MEETS[shape]]:
            if (cell := (x + dx, y + dy)) not in grid:
                joins[cell] = joins.get(cell, 0) + 1
    if len(joins) < 2:
        return next(iter(joins), None)
    xs, ys = zip(*grid, strict=True)
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    costs = [
        (-n, not left <= x <= right, not top <= y <= bottom, x, y) for (x, y), n in joins.items()
    ]
    return min(costs)[3:]


def arrange(shapes: Sequence[int]) -> list[Cell] | None:
    """Cells that join every shape, or None when there are none, or the budget finds none."""
    grid = _first_grid(bytes(sorted(shapes))).grid
    return None if grid is None else _cells(grid, shapes)


def can_join(shapes: Sequence[int]) -> bool:
    return _verdict(bytes(sorted(shapes)))[0]


def tidiest(shapes: Sequence[int]) -> list[Cell] | None:
    """The fewest open valves: exact for a small invention, and else what a fixed effort finds."""
    grid = _tidiest_grid(bytes(sorted(shapes)))
    return None if grid is None else _cells(grid, shapes)


def fewest_conceivable(shapes: Sequence[int]) -> int:
    """No layout has fewer open valves: each join takes one valve from two facing sides."""
    top, right, bottom, left = (sum(1 for s in shapes if s & side) for side in SIDES.values())
    return abs(top - bottom) + abs(left - right)


def largest_joining(shapes: Sequence[int], ranking: Sequence[int]) -> list[int]:
    """The fewest indexes to drop so that the rest join, the earliest in `ranking` on a tie.

    Past the budget, they are dropped in the order of `ranking` until the rest join.
    """

    def without(dropped: Sequence[int]) -> bytes:
        return bytes(sorted(shape for i, shape in enumerate(shapes) if i not in dropped))

    spent = 0
    for dropped in (drop for size in count() for drop in _drops(shapes, ranking, size)):
        joins, placements = _verdict(without(dropped))
        if joins:
            return dropped
        if (spent := spent + placements + 1) > _DROP_BUDGET:
            break
    heads = (list(ranking[:size]) for size in range(len(ranking) + 1))
    return next(head for head in heads if _verdict(without(head))[0])


def _drops(shapes: Sequence[int], ranking: Sequence[int], size: int) -> Iterator[list[int]]:
    if size == 0:
        yield []
        return
    for position, index in enumerate(ranking[: len(ranking) - size + 1]):
        # Keeping one part and dropping a later one of its shape is never better.
        passed = {shapes[i] for i in ranking[:position]}
        if shapes[index] not in passed:
            later = [i for i in ranking[position + 1 :] if shapes[i] not in passed]
            yield from ([index, *rest] for rest in _drops(shapes, later, size - 1))


def _cells(grid: Grid, shapes: Sequence[int]) -> list[Cell]:
    spare: dict[int, list[Cell]] = {}
    for cell, shape in grid.items():
        spare.setdefault(shape, []).append(cell)
    return [spare[shape].pop(0) for shape in shapes]


@lru_cache(maxsize=20_000)
def _verdict(shapes: bytes) -> tuple[bool, int]:
    """Whether they join, and how many placements the search needed to find out."""
    if comb(shapes):
        return True, 0
    grid, placements = _first_grid(shapes)
    return grid is not None, placements


@lru_cache(maxsize=2_000)
def _first_grid(shapes: bytes) -> _Found:
    # One bad early placement can cost minutes, so start again in another order, with more patience.
    attempt = spent = 0
    while spent < _JOIN_BUDGET:
        budget = 4 * len(shapes) << attempt // 8
        search = Search(shapes, budget, variant=attempt)
        grid = search.most_joined()
        attempt, spent = attempt + 1, spent + budget - search.budget
        if grid or search.budget > 0:
            return _Found(grid, spent)
    return _Found(comb(shapes), spent)


@lru_cache(maxsize=2_000)
def _tidiest_grid(shapes: bytes) -> Grid | None:
    if (best := _first_grid(shapes).grid) is None:
        return None
    size, valves = len(shapes), sum(map(int.bit_count, shapes))
    # So many cells share most edges when they are nearest to a square.
    most = min(2 * size - ceil(2 * sqrt(size)), (valves - fewest_conceivable(shapes)) // 2)

    def joins(grid: Grid) -> int:
        return (valves - open_valves(grid)) // 2

    if joins(best) < most:
        best = Search(shapes, _TIDY_BUDGET).most_joined(joins(best), most) or best
    while (now := joins(best)) < most and (improved := next(_improvements(best), None)):
        best = improved
    if now < most and size <= _EXACT_TIDY:
        best = Search(shapes, sys.maxsize).most_joined(now, most) or best
    return best


def _improvements(grid: Grid) -> Iterator[Grid]:
    """Each grid with one card moved, or two swapped, that has more joins and holds together."""
    for cell, shape in grid.items():
        rest = {c: s for c, s in grid.items() if c != cell}
        if (moved := free_cell(rest, shape)) is not None:
            trial = rest | {moved: shape}
            if _joins_at(trial, moved) > _joins_at(grid, cell) and is_joined(trial):
                yield trial
        for other, there in rest.items():
            if there > shape:
                trial = grid | {cell: there, other: shape}
                gain = _joins_of_two(trial, cell, other) - _joins_of_two(grid, cell, other)
                if gain > 0 and is_joined(trial):
                    yield trial


def _joins_at(grid: Grid, cell: Cell) -> int:
    return joined_sides(grid, cell, grid[cell]).bit_count()


def _joins_of_two(grid: Grid, one: Cell, other: Cell) -> int:
    shared = joined_sides({other: grid[other]}, one, grid[one]).bit_count()
    return _joins_at(grid, one) + _joins_at(grid, other) - shared
