"""Upright cards on a grid, joined by their valves. A shape is a mask of the sides with a valve.

Functions take a list of shapes and give a cell for each. The first shape is the cockpit's.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from zlib import crc32

Cell = tuple[int, int]
Grid = dict[Cell, int]

TOP, RIGHT, BOTTOM, LEFT = 1, 2, 4, 8
SIDES = {"top": TOP, "right": RIGHT, "bottom": BOTTOM, "left": LEFT}
# side, the side that faces it, and the way to that neighbour
_WAYS = ((RIGHT, LEFT, 1, 0), (LEFT, RIGHT, -1, 0), (BOTTOM, TOP, 0, 1), (TOP, BOTTOM, 0, -1))
FACING = {side: facing for side, facing, _, _ in _WAYS}
_SHAPES = range(16)
_WAYS_OF = [[way for way in _WAYS if shape & way[0]] for shape in _SHAPES]
_AXES = (LEFT, RIGHT), (TOP, BOTTOM)
# The sides and the axes on which each shape has a valve.
_HAS = [[m for m in (*FACING, LEFT | RIGHT, TOP | BOTTOM) if shape & m] for shape in _SHAPES]
_TIDY_BUDGET = 1500  # placements; a count rather than a time, so that every machine agrees


def joined_sides(grid: Mapping[Cell, int], cell: Cell, shape: int) -> int:
    x, y = cell
    sides = 0
    for side, facing, dx, dy in _WAYS_OF[shape]:
        if grid.get((x + dx, y + dy), 0) & facing:
            sides |= side
    return sides


def open_valves(grid: Mapping[Cell, int]) -> int:
    return sum((s & ~joined_sides(grid, cell, s)).bit_count() for cell, s in grid.items())


def is_joined(grid: Mapping[Cell, int]) -> bool:
    reached = [next(iter(grid))]
    for x, y in reached:
        for _, facing, dx, dy in _WAYS_OF[grid[x, y]]:
            cell = (x + dx, y + dy)
            if grid.get(cell, 0) & facing and cell not in reached:
                reached.append(cell)
    return len(reached) == len(grid)


def has_room(grid: Mapping[Cell, int], shape: int) -> bool:
    return any(_free_cells(grid, shape))


def _free_cells(grid: Mapping[Cell, int], shape: int) -> Iterator[Cell]:
    # The newest cards are the likeliest to have a valve open.
    for (x, y), there in reversed(list(grid.items())):
        for _, facing, dx, dy in _WAYS_OF[there]:
            if shape & facing and (cell := (x + dx, y + dy)) not in grid:
                yield cell


def free_cell(grid: Mapping[Cell, int], shape: int) -> Cell | None:
    """Where the shape joins most valves as things stand, keeping the machine compact."""
    if not (cells := set(_free_cells(grid, shape))):
        return None
    xs, ys = [x for x, _ in grid], [y for _, y in grid]
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)

    def cost(cell: Cell) -> tuple[int, bool, bool, Cell]:
        joins = joined_sides(grid, cell, shape).bit_count()
        return -joins, not left <= cell[0] <= right, not top <= cell[1] <= bottom, cell

    return min(cells, key=cost)


def arrange(shapes: Sequence[int]) -> list[Cell] | None:
    """Cells that join every shape, or None when there are none. Exact."""
    grid = _first_grid(tuple(sorted(shapes)))
    return None if grid is None else _cells(grid, shapes)


def can_join(shapes: Sequence[int]) -> bool:
    return _first_grid(tuple(sorted(shapes))) is not None


def tidiest(shapes: Sequence[int]) -> list[Cell]:
    """The fewest open valves that a fixed effort finds, for shapes that can join."""
    return _cells(_tidiest_grid(tuple(sorted(shapes))), shapes)


def fewest_conceivable(shapes: Sequence[int]) -> int:
    """No layout has fewer open valves: each join takes one valve from two facing sides."""
    top, right, bottom, left = (sum(1 for s in shapes if s & side) for side in SIDES.values())
    return abs(top - bottom) + abs(left - right)


def largest_joining(shapes: Sequence[int], ranking: Sequence[int]) -> list[int]:
    """The fewest indexes to drop so that the rest join, the earliest in `ranking` on a tie."""
    for size in count():
        for dropped in _drops(shapes, ranking, size):
            if can_join([shape for i, shape in enumerate(shapes) if i not in dropped]):
                return dropped
    raise AssertionError("a cockpit joins by itself")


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
def _first_grid(shapes: tuple[int, ...]) -> Grid | None:
    # One bad early placement can cost minutes, so start again in another order, with more patience.
    for attempt in count():
        search = _Search(shapes, budget=4 * len(shapes) << attempt // 8, variant=attempt)
        grid = next(search.grids(), None)
        if grid is not None or search.budget > 0:
            break
    return grid


@lru_cache(maxsize=5_000)
def _tidiest_grid(shapes: tuple[int, ...]) -> Grid:
    floor = fewest_conceivable(shapes)
    best = _first_grid(shapes)
    assert best is not None
    fewest = open_valves(best)
    for grid in _Search(shapes, _TIDY_BUDGET).grids():
        if fewest == floor:
            return best
        if (found := open_valves(grid)) < fewest:
            best, fewest = grid, found
    while fewest > floor:
        better = (g for g in _neighbours(best) if open_valves(g) < fewest and is_joined(g))
        if (improved := next(better, None)) is None:
            break
        best, fewest = improved, open_valves(improved)
    return best


def _neighbours(grid: Grid) -> Iterator[Grid]:
    """The grid with one card moved, or two swapped."""
    for cell, shape in grid.items():
        rest = {c: s for c, s in grid.items() if c != cell}
        if (moved := free_cell(rest, shape)) is not None:
            yield rest | {moved: shape}
        for other, there in rest.items():
            if there > shape:
                yield grid | {cell: there, other: shape}


# A valve that faces an empty cell: that cell, and the side that a card there would join by.
_Opening = tuple[Cell, int]


class _Search:
    """Grows a machine from one card. Each opening is filled or given up, so none is missed."""

    def __init__(self, shapes: Sequence[int], budget: int, variant: int = 0) -> None:
        # Cards with many valves go first, as they keep most ways open; variants stir that order.
        def rank(shape: int) -> int:
            return (
                crc32(b"%d %d" % (variant, shape)) % 250 * bool(variant) - 100 * shape.bit_count()
            )

        self.order = sorted(dict.fromkeys(shapes), key=rank)
        # The cards still to place: in all, by shape, and by the sides and axes that they can join.
        self.unplaced, self.left, self.having = 0, [0] * len(_SHAPES), [0] * len(_SHAPES)
        for shape in shapes:
            self._count(shape, 1)
        self.newest_first = variant % 2 == 1
        self.grid: Grid = {}
        self.given_up: dict[Cell, int] = {}
        self.budget = budget

    def grids(self) -> Iterator[Grid]:
        return self._place((0, 0), self.order[0], [])

    def _count(self, shape: int, change: int) -> None:
        self.unplaced += change
        self.left[shape] += change
        for mask in _HAS[shape]:
            self.having[mask] += change

    def _place(self, cell: Cell, shape: int, openings: list[_Opening]) -> Iterator[Grid]:
        self.budget -= 1
        self.grid[cell] = shape
        self._count(shape, -1)
        x, y = cell
        new = [((x + dx, y + dy), facing) for _, facing, dx, dy in _WAYS_OF[shape]]
        openings = new + openings if self.newest_first else openings + new
        yield from self._grow([opening for opening in openings if opening[0] not in self.grid])
        self._count(shape, 1)
        del self.grid[cell]

    def _grow(self, openings: list[_Opening]) -> Iterator[Grid]:
        if not self.unplaced:
            yield dict(self.grid)
            return
        if not openings or self.budget <= 0 or not self._hopeful(openings):
            return
        (cell, side), rest = openings[0], openings[1:]
        barred = self.given_up.get(cell, 0)
        for shape in self.order:
            if self.left[shape] and shape & side and not shape & barred:
                yield from self._place(cell, shape, rest)
        self.given_up[cell] = barred | side
        yield from self._grow(rest)
        self.given_up[cell] = barred

    def _hopeful(self, openings: list[_Opening]) -> bool:
        """Whether the valves could suffice if cards never got in each other's way."""
        left, having, wanted = self.left, self.having, [0] * len(_SHAPES)
        usable = joins = 0
        for _, side in openings:
            wanted[side] += 1
            usable += having[side]
        if not usable:
            return False
        for one, other in _AXES:
            axis, ones, others = one | other, having[one], having[other]
            # A card with a single valve spends it on joining, and offers nothing.
            if left[one] > wanted[one] + others - left[other]:
                return False
            if left[other] > wanted[other] + ones - left[one]:
                return False
            most = min(ones + wanted[other], others + wanted[one], having[axis])
            if most < left[0] + left[one] + left[other] + left[axis]:
                return False
            joins += most
        return joins >= self.unplaced
