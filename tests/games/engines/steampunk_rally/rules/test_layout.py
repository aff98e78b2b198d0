import os
from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random
from types import SimpleNamespace

import pytest

from games.engines.steampunk_rally.content.valves import BOTTOM, LEFT, RIGHT, TOP
from games.engines.steampunk_rally.rules import invention, layout
from games.engines.steampunk_rally.rules.layout_search import comb
from games.engines.steampunk_rally.rules.state import Part, Racer

LONG = bool(os.environ.get("RALLY_TEST_LONG"))
SHAPES = range(1, 16)
SPARSE = [shape for shape in SHAPES if shape.bit_count() < 3]
WAYS = ((TOP, BOTTOM, 0, -1), (BOTTOM, TOP, 0, 1), (LEFT, RIGHT, -1, 0), (RIGHT, LEFT, 1, 0))
# A card of each shape, named by its number.
CONTENT = SimpleNamespace(cards={str(s): SimpleNamespace(id=str(s), valves=s) for s in SHAPES})


def every_layout(grid, left, seen):
    """Brute force, sharing nothing with the engine: add any card at any valve that takes it."""
    if not left:
        yield grid
    for shape in set(left):
        rest = list(left)
        rest.remove(shape)
        for (x, y), there in grid.items():
            for side, facing, dx, dy in WAYS:
                if there & side and shape & facing and (x + dx, y + dy) not in grid:
                    grown = grid | {(x + dx, y + dy): shape}
                    if (key := frozenset(grown.items())) not in seen:
                        seen.add(key)
                        yield from every_layout(grown, rest, seen)


def layouts(shapes):
    return every_layout({(0, 0): shapes[0]}, shapes[1:], set())


@cache
def joins(shapes):
    return any(layouts(shapes))


def meetings(grid):
    """Each valve that meets another, as its own cell and the other's."""
    return [
        ((x, y), (x + dx, y + dy))
        for (x, y), shape in grid.items()
        for side, facing, dx, dy in WAYS
        if shape & side and grid.get((x + dx, y + dy), 0) & facing
    ]


def left_open(grid):
    return sum(shape.bit_count() for shape in grid.values()) - len(meetings(grid))


def laid(shapes, cells):
    grid = dict(zip(cells, shapes, strict=True))
    reached, pairs = {cells[0]}, meetings(grid)
    for _ in shapes:
        reached |= {other for cell, other in pairs if cell in reached}
    assert len(reached) == len(shapes)
    return grid


def check(shapes):
    cells = layout.arrange(shapes)
    assert (cells is not None) == layout.can_join(shapes) == joins(shapes), shapes
    if cells:
        laid(shapes, cells)


def check_tidying(shapes):
    fewest = min(map(left_open, layouts(shapes)))
    grid = laid(shapes, layout.tidiest(shapes))
    assert layout.open_valves(grid) == left_open(grid) == fewest, shapes
    assert layout.fewest_conceivable(shapes) <= fewest


@pytest.mark.parametrize("size", range(1, 6 if LONG else 5))
def test_whether_cards_join_matches_brute_force_on_every_small_set(size):
    for shapes in combinations_with_replacement(SHAPES, size):
        check(shapes)


@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_whether_cards_join_matches_brute_force_on_awkward_larger_sets(size):
    rng = Random(size)
    for _ in range(3000 if LONG else 100):
        check((rng.choice(SHAPES), *rng.choices(SPARSE, k=size - 1)))


def test_whether_a_card_attaches_matches_brute_force_as_a_machine_grows_to_eight_parts():
    rng, outcomes = Random(4), set()
    for _ in range(1000 if LONG else 40):
        shapes = (rng.choice(SHAPES),)
        racer = Racer(parts=[Part(1, str(shapes[0]), 0, 0)])
        for shape in rng.choices([*SHAPES, *SPARSE], k=14):
            card, before = CONTENT.cards[str(shape)], invention.grid(CONTENT, racer.parts)
            if len(shapes) == 8:
                break
            attaches = invention.can_attach(CONTENT, racer.parts, card)
            assert attaches == joins((*shapes, shape)), (shapes, shape)
            if attaches:
                invention.attach(CONTENT, racer, card)
                shapes += (shape,)
                laid(shapes, [(part.x, part.y) for part in racer.parts])
            outcomes.add((attaches, layout.has_room(before, shape)))
    assert outcomes == {(True, True), (True, False), (False, False)}


def test_a_comb_holds_every_card_and_is_joined():
    rng = Random(5)
    sets = [rng.choices(SHAPES, k=rng.randint(1, 25)) for _ in range(300)]
    combs = [(shapes, grid) for shapes in sets if (grid := comb(shapes))]
    assert len(combs) > 30
    for shapes, grid in combs:
        assert sorted(grid.values()) == sorted(shapes)
        laid(list(grid.values()), list(grid))


def test_the_largest_set_that_joins_matches_brute_force():
    rng = Random(1)
    for _ in range(150):
        shapes = rng.choices([1, 2, 4, 8, 3, 5, 10, 12, 7], k=5)
        ranking = rng.sample(range(1, 5), 4)
        drops = (list(drop) for size in range(5) for drop in combinations(ranking, size))
        best = next(d for d in drops if joins(tuple(s for i, s in enumerate(shapes) if i not in d)))
        assert layout.largest_joining(shapes, ranking) == best


@pytest.mark.parametrize(("size", "sets"), [(2, 30), (3, 60), (4, 60), (5, 20), (6, 6)])
def test_tidying_a_small_machine_finds_the_fewest_open_valves(size, sets):
    rng = Random(size)
    for _ in range(sets * (40 if LONG else 1)):
        if joins(shapes := tuple(rng.choices(SHAPES, k=size))):
            check_tidying(shapes)


@pytest.mark.parametrize("shapes", [(6, 7, 7, 15, 15, 15), (3, 7, 7, 15, 15, 15)])
def test_tidying_six_parts_goes_on_past_the_effort_that_a_larger_machine_gets(shapes):
    check_tidying(shapes)


@pytest.fixture
def budget(monkeypatch):
    def forget():
        for cached in (layout._verdict, layout._first_grid, layout._tidiest_grid):
            cached.cache_clear()

    forget()
    yield lambda name, placements: monkeypatch.setattr(layout, name, placements)
    forget()


def test_a_search_that_runs_out_refuses_the_card_and_tidies_nothing(budget):
    budget("_JOIN_BUDGET", 500)
    shapes = [int(digit, 16) for digit in "14666888889aaaabcceffffff"]
    assert not layout.can_join(shapes)
    assert layout.arrange(shapes) is None
    assert layout.tidiest(shapes) is None
    assert 500 <= layout._first_grid(bytes(shapes)).placements < 700


def test_cards_that_fit_a_comb_are_laid_out_even_if_the_search_runs_out(budget):
    budget("_JOIN_BUDGET", 0)
    shapes = [15, 11, 14, 5, 3, 12]
    assert layout.can_join(shapes)
    laid(shapes, layout.arrange(shapes))


def test_past_its_budget_the_largest_set_gives_way_to_dropping_in_order(budget):
    shapes, ranking = [LEFT | RIGHT, LEFT, RIGHT, TOP], [1, 3, 2]
    assert layout.largest_joining(shapes, ranking) == [3]
    budget("_DROP_BUDGET", 0)
    assert layout.largest_joining(shapes, ranking) == [1, 3]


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
