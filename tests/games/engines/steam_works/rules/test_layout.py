"""The workshop against a brute force that tries every square and facing under the four rules."""

from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from tests.games.engines.steam_works.table import Table

CONTENT = Table().engine.content
TILES, WORKSHOP = CONTENT.tiles, CONTENT.workshop
SIDES = {(0, -1): "n", (1, 0): "e", (0, 1): "s", (-1, 0): "w"}


def role(part):
    return TILES[part[0]].role


def side(part, other):
    return SIDES.get((other[1] - part[1], other[2] - part[2]))


def linked(giver, taker):
    if not (out := side(giver, taker)):
        return False
    back = side(taker, giver)
    if role(taker) == "iterator":
        return role(giver) == "component" and taker[3] == back
    gives = role(giver) == "source" or (role(giver) == "converter" and giver[3] != out)
    takes = {"component": TILES[taker[0]].sides, "converter": taker[3], "source": ""}[role(taker)]
    return gives and back in takes and bool({*TILES[giver[0]].powers} & {*TILES[taker[0]].powers})


def spread(start, links):
    reached = set(start)
    while more := {b for a, b in links if a in reached} - reached:
        reached |= more
    return reached


def legal(parts):
    links = [(a, b) for a, b in permutations(parts, 2) if linked(a, b)]
    sources = {part for part in parts if role(part) == "source"}
    return (
        0 < len(sources) < len(parts)
        and sources <= {a for a, _ in links}
        and spread(sources, links) == set(parts)
        and spread(parts[:1], links + [(b, a) for a, b in links]) == set(parts)
    )


def facings(tile):
    return "nesw" if TILES[tile].role in ("iterator", "converter") else [""]


def beside(squares):
    return {(x + dx, y + dy) for x, y in squares for dx, dy in SIDES} - set(squares)


def cornered(squares):
    left, top = min(x for x, _ in squares), min(y for _, y in squares)
    return frozenset((x - left, y - top) for x, y in squares)


@cache
def shapes(size):
    if size == 1:
        return {frozenset({(0, 0)})}
    return {cornered({*shape, square}) for shape in shapes(size - 1) for square in beside(shape)}


def every_build(tiles):
    tried = (
        [(tile, x, y, facing) for tile, (x, y), facing in zip(order, shape, turned, strict=True)]
        for shape in shapes(len(tiles))
        for order in set(permutations(tiles))
        for turned in product(*map(facings, order))
    )
    return {frozenset(parts) for parts in tried if legal(parts)}


def wiring(parts):
    """Alike for two layouts exactly if their links and numbers of free connectors are."""
    taken = {(x, y) for _, x, y, _ in parts}

    def free(part):
        sides = part[3] if role(part) == "iterator" else TILES[part[0]].sides
        return sum(
            s in sides and (part[1] + d[0], part[2] + d[1]) not in taken for d, s in SIDES.items()
        )

    links = {(a, b) for a, b in permutations(parts, 2) if linked(a, b)}
    return min(
        tuple((a[0], free(a), tuple((a, b) in links for b in order)) for a in order)
        for order in permutations(parts)
        if [part[0] for part in order] == sorted(part[0] for part in parts)
    )


def handful(rng, size):
    sources = [key for key, tile in TILES.items() if tile.role == "source"]
    components = [key for key, tile in TILES.items() if tile.role == "component"]
    pools = [sources, components, components, ["iterator", "converter"]]
    return tuple(
        sorted([rng.choice(sources), *(rng.choice(rng.choice(pools)) for _ in range(size - 1))])
    )


def check_builds(tiles):
    expected, found = every_build(tiles), WORKSHOP.builds(tiles)
    assert WORKSHOP.can_build(tiles) == bool(expected), tiles
    assert {frozenset(map(tuple, parts)) for parts in found.all} == expected, tiles
    assert len(found.all) == len(expected), tiles
    offered = [wiring(parts) for parts in found.all[: found.distinct]]
    assert sorted(offered) == sorted({wiring(parts) for parts in expected}), tiles
    return bool(expected)


@pytest.mark.parametrize(("size", "handfuls"), [(2, 60), (3, 30), (4, 8)])
def test_the_builds_are_exactly_the_legal_ones_and_each_wiring_is_offered_once(size, handfuls):
    rng = Random(size)
    assert {check_builds(handful(rng, size)) for _ in range(handfuls)} == {True, False}


@pytest.mark.parametrize(
    "tiles", ["condenser condenser steam steam", "converter electrical haiku steam"]
)
def test_like_tiles_and_a_converter_between_two_sources_are_laid_every_legal_way(tiles):
    assert check_builds(tuple(tiles.split()))


def test_the_additions_are_exactly_the_legal_ones_and_move_no_tile():
    rng = Random(1)
    for _ in range(6):
        parts = WORKSHOP.builds(("converter", "steam")).all[0]
        for tile in (rng.choice(handful(rng, 4)) for _ in range(15)):
            squares = beside([(part.x, part.y) for part in parts])
            tried = ((*parts, (tile, x, y, f)) for x, y in squares for f in facings(tile))
            expected, found = set(filter(legal, tried)), WORKSHOP.additions(parts, tile).all
            assert (set(found), WORKSHOP.can_add(parts, tile)) == (expected, bool(expected))
            parts = rng.choice(found or [parts])
        assert len(parts) > 4
