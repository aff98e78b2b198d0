from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from games.engines.steampunk_rally import layout
from games.engines.steampunk_rally.valves import BOTTOM, LEFT, RIGHT, TOP

SHAPES = range(1, 16)
WAYS = ((TOP, BOTTOM, 0, -1), (BOTTOM, TOP, 0, 1), (LEFT, RIGHT, -1, 0), (RIGHT, LEFT, 1, 0))


def every_layout(grid, left):
    """Brute force: add any card at any valve that takes it."""
    if not left:
        yield grid
    for shape in set(left):
        rest = list(left)
        rest.remove(shape)
        for (x, y), there in grid.items():
            for side, facing, dx, dy in WAYS:
                if there & side and shape & facing and (x + dx, y + dy) not in grid:
                    yield from every_layout(grid | {(x + dx, y + dy): shape}, rest)


@cache
def joins(shapes):
    return next(every_layout({(0, 0): shapes[0]}, shapes[1:]), None) is not None


def laid(shapes, cells):
    grid = dict(zip(cells, shapes, strict=True))
    assert len(grid) == len(shapes)
    assert layout.is_joined(grid)
    return grid


def check(shapes):
    cells = layout.arrange(shapes)
    assert (cells is not None) == layout.can_join(shapes) == joins(shapes), shapes
    if cells:
        laid(shapes, cells)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_whether_cards_join_matches_brute_force_on_every_small_set(size):
    for shapes in combinations_with_replacement(SHAPES, size):
        check(shapes)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_whether_cards_join_matches_brute_force_on_awkward_larger_sets(size):
    rng, sparse = Random(size), [shape for shape in SHAPES if shape.bit_count() < 3]
    for _ in range(200):
        check((rng.choice(SHAPES), *rng.choices(sparse, k=size - 1)))


def test_the_largest_set_that_joins_matches_brute_force():
    rng = Random(1)
    for _ in range(150):
        shapes = rng.choices([1, 2, 4, 8, 3, 5, 10, 12, 7], k=5)
        ranking = rng.sample(range(1, 5), 4)
        drops = (list(drop) for size in range(5) for drop in combinations(ranking, size))
        best = next(d for d in drops if joins(tuple(s for i, s in enumerate(shapes) if i not in d)))
        assert layout.largest_joining(shapes, ranking) == best


def test_tidying_a_small_machine_finds_the_fewest_open_valves():
    rng = Random(2)
    for _ in range(60):
        if joins(shapes := tuple(rng.choices(SHAPES, k=4))):
            fewest = min(map(layout.open_valves, every_layout({(0, 0): shapes[0]}, shapes[1:])))
            assert layout.open_valves(laid(shapes, layout.tidiest(shapes))) == fewest
            assert layout.fewest_conceivable(shapes) <= fewest


def test_a_machine_grown_to_twenty_five_parts_can_be_laid_out_afresh():
    rng = Random(3)
    for _ in range(20):
        grid = {(0, 0): 15}
        for shape in rng.choices(SHAPES, k=24):
            if cell := layout.free_cell(grid, shape):
                grid[cell] = shape
        shapes = list(grid.values())
        laid(shapes, layout.arrange(shapes))


def test_a_valve_against_a_card_with_none_is_open():
    assert layout.open_valves({(0, 0): RIGHT | BOTTOM, (1, 0): LEFT, (0, 1): RIGHT}) == 2
