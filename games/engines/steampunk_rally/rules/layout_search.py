"""Two ways to join cards: a comb, which is quick and often fits, and a search that misses none."""

from collections.abc import Sequence
from zlib import crc32

from games.engines.steampunk_rally.content.valves import (
    ACROSS,
    BOTTOM,
    LEFT,
    RIGHT,
    SHAPES,
    TOP,
    UPRIGHT,
    WAYS_OF,
    Cell,
    Grid,
)

# A valve that faces an empty cell: that cell, and the side that a card there would join by.
_Opening = tuple[Cell, int]


def comb(shapes: Sequence[int]) -> Grid | None:
    """A row of the cards that join both left and right, and the rest in columns or at its ends."""
    row = [shape for shape in shapes if shape & ACROSS == ACROSS]
    grid = {(x, 0): shape for x, shape in enumerate(row)}
    if not row:
        return None
    # By the side that a card joins with, the cells where one can. No two columns ever meet.
    free = {
        BOTTOM: [(x, -1) for x, shape in enumerate(row) if shape & TOP],
        TOP: [(x, 1) for x, shape in enumerate(row) if shape & BOTTOM],
        RIGHT: [(-1, 0)],
        LEFT: [(len(row), 0)],
    }
    for shape in sorted(shapes, key=_COMB_ORDER.__getitem__)[len(row) :]:
        for side, cells in free.items():
            if shape & side and cells:
                x, y = cell = cells.pop()
                grid[cell] = shape
                if y and shape & UPRIGHT == UPRIGHT:
                    cells.append((x, y + 1 if y > 0 else y - 1))
                break
        else:
            return None
    return grid


# The row, then cards that leave their column open, then those with least choice.
_COMB_ORDER = [(s & ACROSS != ACROSS, s & UPRIGHT != UPRIGHT, s.bit_count()) for s in SHAPES]


class Search:
    """Grows a layout from one card. Each opening is filled or given up, so none is missed.

    `budget` counts placements rather than time, so that every computer gets the same result.
    """

    def __init__(self, shapes: Sequence[int], budget: int, variant: int = 0) -> None:
        # Cards with many valves go first, as they keep most ways open; variants stir that order.
        def rank(shape: int) -> int:
            stir = crc32(b"%d %d" % (variant, shape)) % 250 if variant else 0
            return stir - 100 * shape.bit_count()

        self.order = sorted(dict.fromkeys(shapes), key=rank)
        self.size, self.left, self.tally = len(shapes), [0] * len(SHAPES), 0
        for shape in shapes:
            self.left[shape] += 1
            self.tally += _CARD[shape]
        self.newest_first = variant % 2 == 1
        self.grid: Grid = {}
        self.given_up: dict[Cell, int] = {}
        self.budget = budget
        self.best: Grid | None = None
        self.to_beat = self.enough = 0

    def most_joined(self, to_beat: int = -1, enough: int = 0) -> Grid | None:
        """The first grid with most joins, of those above `to_beat`. `enough` ends the search."""
        self.to_beat, self.enough = to_beat, enough
        self._place((0, 0), self.order[0], [], self.tally, 0)
        return self.best

    def _place(
        self, cell: Cell, shape: int, openings: list[_Opening], tally: int, joins: int
    ) -> bool:
        """True when the search is over."""
        self.budget -= 1
        grid, (x, y), new = self.grid, cell, []
        for _, facing, dx, dy in WAYS_OF[shape]:
            if (there := grid.get(beside := (x + dx, y + dy))) is None:
                new.append((beside, facing))
            elif there & facing:
                joins += 1
        if len(grid) + 1 == self.size:
            if joins <= self.to_beat:
                return False
            self.best, self.to_beat = grid | {cell: shape}, joins
            return joins >= self.enough
        grid[cell] = shape
        self.left[shape] -= 1
        old = [opening for opening in openings if opening[0] != cell]
        over = self._grow(
            new + old if self.newest_first else old + new, tally - _CARD[shape], joins
        )
        self.left[shape] += 1
        del grid[cell]
        return over

    def _grow(self, openings: list[_Opening], tally: int, joins: int) -> bool:
        left, given_up, before = self.left, self.given_up, []
        is_last = len(self.grid) + 1 == self.size
        wanted = 0 if is_last else sum([_OPENING[side] for _, side in openings])
        for index, (cell, side) in enumerate(openings, 1):
            if self.budget <= 0 or not (is_last or _hopeful(tally, wanted)):
                break
            barred = given_up.get(cell, 0)
            for shape in self.order:
                fits = left[shape] and shape & side and not shape & barred
                if fits and self._place(cell, shape, openings[index:], tally, joins):
                    return True
            given_up[cell] = barred | side
            before.append((cell, barred))
            wanted -= _OPENING[side]
        given_up.update(reversed(before))
        return False


def _on_axis(shape: int, one: int, other: int) -> list[bool]:
    has = [bool(shape & mask) for mask in (one, other, one | other)]
    return [*has, shape == one, shape == other, not shape & ~(one | other)]


# Counts are kept a byte each in one number, so that one addition updates them all. No game deals
# a seat 255 cards.
_CARD = [
    int.from_bytes([1, *_on_axis(shape, LEFT, RIGHT), *_on_axis(shape, TOP, BOTTOM)])
    for shape in SHAPES
]
_OPENING = {LEFT: 1 << 24, RIGHT: 1 << 16, TOP: 1 << 8, BOTTOM: 1}


def _hopeful(tally: int, wanted: int) -> bool:
    """Whether the valves could suffice if cards never got in each other's way."""
    cards, (left, right, top, bottom) = tally.to_bytes(13), wanted.to_bytes(4)
    if not (left * cards[1] or right * cards[2] or top * cards[7] or bottom * cards[8]):
        return False
    across, upright = _most_joins(cards[1:7], left, right), _most_joins(cards[7:], top, bottom)
    return across >= 0 and upright >= 0 and across + upright >= cards[0]


def _most_joins(cards: bytes, want_one: int, want_other: int) -> int:
    """How many cards could join along one axis, or -1 if some that have no other way cannot."""
    ones, others, either, only_one, only_other, only_here = cards
    # A card with a single valve spends it on joining, and offers nothing.
    if only_one > want_one + others - only_other or only_other > want_other + ones - only_one:
        return -1
    most = min(ones + want_other, others + want_one, either)
    return most if most >= only_here else -1
