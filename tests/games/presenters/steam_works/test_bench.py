"""Building on the grid, by following the bench's own taps."""

import pytest

from games.engines.steam_works.content.layout import Part
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.bench import CLOSED, open_bench
from tests.games.engines.steam_works.table import Table


def bench_of(table, asked=""):
    engine, turn_state = table.engine, table.turn.turn_state
    seen = engine.observe(table.state, 0, turn_state)
    choices = engine.choices(table.state, turn_state)
    return open_bench(Position(engine.content, seen, choices, ["Ada", "Bea", "Cy"]), str(asked))


def cells(bench):
    return [cell for grid in bench.grids for row in grid.rows for cell in row if cell.tapped]


def lay(table, *tiles):
    """Each tile in its best cell."""
    bench = bench_of(table)
    for key in tiles:
        [held] = [held for held in bench.held if held.tile.key == key]
        first = not bench.sketch.laid
        bench = bench if held.picked and not first else bench_of(table, held.tapped)
        if not first:
            bench = bench_of(table, next(cell.tapped for cell in cells(bench) if cell.best))
    return bench


def every_end(table):
    """Each confirming line that taps lead to, with what was on the grid. No tap is a dead end."""
    ends, seen, waiting = {}, set(), [bench_of(table).sketch]
    while waiting:
        if (sketch := waiting.pop()) in seen:
            continue
        seen.add(sketch)
        bench = bench_of(table, sketch)
        assert bench.sketch.laid == sketch.laid
        taps = [each.tapped for each in (*bench.held, *cells(bench))] + [bench.turned]
        assert bench.line or any(taps)
        waiting += filter(None, taps)
        if bench.line:
            ends[bench.line] = sketch
    return ends


def test_every_layout_can_be_tapped_and_is_built_as_it_was_shown():
    def table():
        return Table().hold("steam converter monetiser").device("universal manufacturer")

    ends, workshop = every_end(table().play("use 1a")), table().engine.content.workshop
    builds = [line for line in table().play("use 1a").choices if line.startswith("build")]
    tiles = [table().engine.parse(line).tiles for line in builds]
    assert len(ends) == sum(len(workshop.builds(each).all) for each in tiles) > 4
    for line, sketch in ends.items():
        built = table().play("use 1a", line).works.devices[-1]
        assert built.parts == workshop.tidied(sketch.laid)


def test_a_tile_can_be_added_wherever_it_links_and_turned_to_face_either_neighbour():
    def table():
        held = Table().hold("iterator").device("universal expander")
        return held.laid("steam librarifier", "turbine -", owner=1).play("use 1a")

    ends = every_end(table())
    for line, sketch in ends.items():
        assert table().play(line).works.devices[sketch.device - 1].parts[-1] == sketch.laid[0]
    corner = bench_of(table(), "expander_2__iterator.1.1.n")
    assert corner.turned.laid == (Part("iterator", 1, 1, "w"),)
    assert {corner.line, bench_of(table(), corner.turned).line} <= ends.keys()
    assert (corner.rival, corner.facing) == ("Bea", "above")
    assert sorted(times for _, times in corner.outputs[0].effects) == [1, 2]


def test_the_bench_says_what_the_device_will_do_and_score():
    table = Table().hold("clockwork monetiser").play("use p3")
    assert (bench_of(table).line, bench_of(table).lacking) == ("", 2)
    bench = lay(table, "monetiser", "clockwork")
    [output] = bench.outputs
    assert (output.source.key, output.effects) == ("clockwork", [("Take £3.", 1)])
    assert bench.points == table.engine.content.tiles["monetiser"].points


def test_a_tile_that_nothing_could_power_cannot_be_picked():
    table = Table().hold("clockwork monetiser turbine").play("use p3")
    assert {held.tile.key for held in bench_of(table).held if held.tapped} == {
        "clockwork",
        "monetiser",
    }


def test_tiles_that_were_named_in_an_order_are_laid_out_the_same_way():
    table = Table().hold("steam rack haiku converter").device("universal manufacturer")
    table.play("use 1a", "build steam, converter, haiku, rack show layouts")
    line = lay(table, "steam", "converter", "haiku", "rack").line
    assert line.startswith("layout ")
    assert table.play(line).tiles_of(2) == "converter haiku rack steam"


def test_the_bench_waits_to_be_opened_if_something_else_could_come_first():
    table = Table().hold("steam condenser").device("universal manufacturer turbine").play("use 1a")
    assert bench_of(table) is None
    assert bench_of(table, "manufacturer_0_").held
    assert bench_of(Table().hold("steam condenser").play("use p3"), CLOSED) is None


@pytest.mark.parametrize(
    "asked",
    ["<b>", "_0_chrome", "_7__steam.0.0.", "_0__chrome.0.0.", "_0__steam.5.5.n", "_0__steam.x.0."],
)
def test_a_made_up_sketch_gives_an_empty_bench(asked):
    bench = bench_of(Table().hold("steam condenser").play("use p3"), asked)
    assert (bench.sketch.laid, bench.sketch.picked, bench.line) == ((), "", "")
