"""The tile glossary's components. A test's name begins with its tile's key."""

import pytest

from games.engines.core import snapshots
from games.engines.steam_works.title import TITLE
from tests.games.engines.steam_works.effects import test_power
from tests.games.engines.steam_works.table import Table

BY_POWER = [("clockwork", 2), ("steam", 3), ("electrical", 4)]


def test_every_tile_has_a_test():
    tiles = set(Table().engine.content.tiles)
    assert len(tiles) == 35
    names = [*globals(), *vars(test_power)]
    assert tiles <= {name.split("_")[1] for name in names if name.startswith("test_")}


@pytest.mark.parametrize(("paid", "holder"), [(0, 1), (1, 2), (2, 3)])
def test_alarm_moves_the_marker_once_and_again_for_each_pound(paid, holder):
    table = Table(5).powered("alarm").play(f"use 1; pay {paid}")
    assert (table.works.marker, table.me.money) == (holder, 5 - paid)


def test_alarm_leaves_this_rounds_order_and_the_marker_still_passes():
    table = Table(4).powered("alarm").play("use 1; pay 1")
    assert table.works.turn == 1
    assert table.pass_the_round().works.turn == 3


@pytest.mark.parametrize("power", ["clockwork", "steam", "electrical"])
def test_amplicondenser_gives_three_of_its_power_and_its_owner_one(power):
    table = Table().device(f"{power} amplicondenser", owner=1).play("use 1")
    assert table.goods() == {"money": 5, power: 3}
    assert table.goods(1) == {"money": 5, "clocks": 1, power: 1}


@pytest.mark.parametrize(("given", "chips"), [("steam", 1), ("steam steam clockwork", 2)])
def test_anthem_organ_takes_one_source_or_three(given, chips):
    table = Table().powered("anthem").hold(given).play(f"use 1; discard {given}")
    assert table.goods() == {"money": 5, "chips": chips}


def test_anthem_organ_has_no_rate_for_two():
    table = Table().powered("anthem").hold("steam steam")
    assert "1 source or 3 sources" in table.refusal("use 1; discard 2 steam")


def test_automaton_is_a_free_extra_worker_on_any_later_turn_of_the_round():
    table = Table().powered("automaton").powered("monetiser", owner=1).play("use 1")
    table.pass_until(0).play("pass").pass_until(0).play("use 2")
    assert table.works.round == 2
    assert (table.me.money, table.goods(1)["clocks"], table.me.automaton) == (5 + 1 + 3, 1, "")


def test_automaton_may_go_before_a_mechanic():
    table = Table().powered("automaton").play("use 1").pass_until(0)
    table.play("take steam with automaton")
    assert (table.goods(), table.works.turns_left(0)) == ({"money": 5, "steam": 1}, 1)


def test_automaton_comes_only_once_a_round():
    table = Table().powered("automaton").powered("automaton").play("use 1").pass_until(0)
    table.play("use 2 with automaton; done")
    assert table.works.turns_left(0) == 1


def test_chrome_does_nothing_and_scores_two():
    table = Table().device("electrical chrome").play("use 1; done")
    assert table.goods() == {"money": 5}
    assert table.engine.progress(table.state)[1] == [2, 0, 0]


def test_condenser_gives_two_of_the_power_sent_and_no_other():
    table = Table().device("electrosteam condenser")
    assert "not clockwork" in table.refusal("use 1; take clockwork")
    assert table.play("take electrical").goods() == {"money": 5, "electrical": 2}


@pytest.mark.parametrize(("given", "chips"), [("steam steam", 2), ("steam steam electrical", 3)])
def test_crescendo_organ_takes_two_sources_or_three(given, chips):
    table = Table().powered("crescendo").hold(given).play(f"use 1; discard {given}")
    assert table.goods() == {"money": 5, "chips": chips}


@pytest.mark.parametrize("source", ["electrical", "steamwork", "gears"])
def test_distiller_turns_any_source_into_five_pounds(source):
    table = Table().powered("distiller").hold(f"{source} converter").play("use 1")
    assert table.choices == [f"discard {source} with distiller", "done"]
    assert "Power Converter is not a source" in table.refusal("discard converter")
    assert table.play(f"discard {source}").goods() == {"money": 10, "converter": 1}


@pytest.mark.parametrize(
    ("tile", "given", "chips"),
    [
        ("anthem", "universal", 1),
        ("anthem", "steam steamwork steamwork", 2),
        ("crescendo", "electroclock gears", 2),
        ("crescendo", "clockwork steam universal", 3),
        ("statue", "electrosteam steam", 1),
        ("statue", "electroclock steamwork", 1),
    ],
)
def test_any_source_includes_those_that_are_not_basic(tile, given, chips):
    table = Table().powered(tile).hold(given).play("use 1")
    assert f"discard {', '.join(given.split())} with {tile}" in table.choices
    assert table.play(f"discard {given}").goods() == {"money": 5, "chips": chips}


def test_a_discarded_source_that_is_not_basic_goes_under_its_stack():
    table = Table().powered("crescendo").hold("steam gears").stack(3, "chrome")
    table.play("use 1; discard steam, gears")
    assert (table.state.stacks[2], table.works.ground) == (["chrome", "gears"], [])


def test_a_discarded_source_can_be_drawn_from_an_empty_stack_in_the_same_turn():
    table = Table(age=2).device("steam distiller turbine").hold("steamwork").stack(2, "")
    table.play("use 1; discard steamwork; draw 2")
    assert (table.goods(), table.state.stacks[1]) == ({"money": 10, "steamwork": 1}, [])


def test_expander_adds_from_the_supply_to_a_device_of_any_size_or_owner():
    table = Table().powered("expander").hold("iterator")
    table.device("clockwork monetiser iterator iterator condenser", owner=1)
    table.play("use 1; add iterator to 2 layout 1")
    assert (len(table.works.devices[1].parts), table.goods()) == (6, {"money": 5})


def test_inflator_gives_a_chip_and_its_owner_one_only_for_a_rivals_visit():
    table = Table().device("steam inflator").device("steam inflator").play("use 1")
    assert table.me.chips == 1
    table.play("use 2")
    assert (table.me.chips, table.goods(1)["chips"]) == (2, 1)


def test_turbine_draws_the_top_tile_of_any_unlocked_stack():
    table = Table(age=2).powered("turbine").stack(1, "alarm rack")
    assert "locked" in table.refusal("use 1; draw 3")
    assert "which age" in table.refusal("draw")
    assert table.play("draw 1").goods() == {"money": 5, "alarm": 1}
    assert table.state.stacks[0] == ["rack"]


def test_turbine_shows_two_for_a_pound_and_the_other_goes_underneath():
    table = Table().powered("turbine").stack(1, "alarm rack sourcer").play("use 1; peek 1")
    assert table.choices == ["keep alarm", "keep rack"]
    assert table.play("keep rack").goods() == {"money": 4, "rack": 1}
    assert table.state.stacks[0] == ["sourcer", "alarm"]


def test_turbine_can_draw_again_what_it_put_underneath():
    table = Table().device("steam turbine iterator").stack(1, "alarm rack")
    table.play("use 1; peek 1", "keep rack; draw 1")
    assert (table.me.tiles, table.state.stacks[0]) == (["alarm", "rack"], [])


@pytest.mark.parametrize(("power", "size"), BY_POWER)
def test_instafactor_builds_for_two_pounds_and_activates_one_source(power, size):
    tiles = "clockwork monetiser" + " iterator" * (size - 2)
    table = Table().device(f"{power} instafactor").hold(tiles)
    table.play(f"use 1; build {tiles} layout 1")
    assert table.goods() == {"money": 5 - 2 + 3 * (size - 1)}


def test_instafactor_activates_only_the_new_device_and_leaves_its_space_vacant():
    table = Table().device("steam instafactor").hold("steam clockwork condenser")
    table.play("use 1; build steam, clockwork, condenser layout 1")
    assert "new device" in table.refusal("activate 1")
    table.play("activate 2a")
    assert sum(table.me.sources.values()) == 2
    assert {"use 2a", "use 2b"} <= set(table.choices)


def test_instafactor_is_no_use_without_the_two_pounds():
    table = Table().device("clockwork instafactor").hold("clockwork monetiser")
    table.me.money = 1
    assert table.play("use 1").choices == ["done"]


@pytest.mark.parametrize(
    ("power", "tiles"),
    [("clockwork", "rack alarm sourcer"), ("steam", "haiku"), ("electrical", "chrome")],
)
def test_librarifier_takes_any_tile_of_the_age_that_its_power_names(power, tiles):
    table = Table(age=3).device(f"{power} librarifier").belt("a", "rack - alarm")
    table.belt("b", "sourcer").belt("c", "- haiku").belt("d", "- - chrome").play("use 1")
    assert [line.split()[1] for line in table.choices[:-1]] == tiles.split()
    assert table.play(table.choices[0]).goods() == {"money": 5, tiles.split()[0]: 1}


@pytest.mark.parametrize(("power", "size"), BY_POWER)
def test_manufacturer_builds_exactly_the_size_that_its_power_names(power, size):
    table = Table().device(f"{power} manufacturer").hold("clockwork " * 3 + "monetiser")
    built = f"build {'clockwork, ' * (size - 1)}monetiser"
    assert table.play("use 1").choices == [f"{built} with manufacturer", "done"]
    table.play(f"{built} layout 1")
    assert (len(table.works.devices[1].parts), table.me.sources["clockwork"]) == (size, 4 - size)


def test_miscellanerie_gives_two_pounds_and_any_source_and_its_owner_the_same_source():
    table = Table().powered("miscellanerie", owner=1).play("use 1; take steam")
    assert table.goods() == {"money": 7, "steam": 1}
    assert table.goods(1) == {"money": 5, "steam": 1, "clocks": 1}


def test_monetiser_gives_three_pounds():
    assert Table().device("clockwork monetiser").play("use 1").goods() == {"money": 8}


@pytest.mark.parametrize(("given", "chips"), [("rack", 1), ("rack steamwork", 3)])
def test_grinder_takes_one_tile_or_two_out_of_the_game(given, chips):
    table = Table().powered("grinder").hold(f"{given} steam")
    stacks = [stack[:] for stack in table.state.stacks]
    assert "Basic sources do not count" in table.refusal("use 1; discard steam")
    assert table.play(f"discard {given}").goods() == {"money": 5, "steam": 1, "chips": chips}
    assert table.state.stacks == stacks


@pytest.mark.parametrize(("paid", "chips"), [(1, 1), (3, 2)])
def test_haiku_generator_takes_one_pound_or_three(paid, chips):
    table = Table().device("electrical haiku")
    assert "£1 or £3" in table.refusal("use 1; pay 2")
    assert table.play(f"pay {paid}").goods() == {"money": 5 - paid, "chips": chips}


@pytest.mark.parametrize(("paid", "chips"), [(2, 2), (4, 3)])
def test_sonnet_generator_takes_two_pounds_or_four(paid, chips):
    table = Table().powered("sonnet").play(f"use 1; pay {paid}")
    assert table.goods() == {"money": 5 - paid, "chips": chips}


def test_resonator_takes_any_tile_with_a_connector_of_its_power():
    table = Table(age=3).device("steam resonator").belt("a", "monetiser condenser").belt("b", "")
    table.belt("c", "electroclock iterator steamwork").belt("d", "- inflator").play("use 1")
    offered = [line.split()[1] for line in table.choices[:-1]]
    assert offered == ["condenser", "steamwork", "inflator"]
    assert "no steam connector" in table.refusal("take monetiser")
    assert table.play("take inflator").goods() == {"money": 5, "inflator": 1}


@pytest.mark.parametrize(("column", "price"), list(enumerate([0, 1, 1, 2, 2, 3])))
def test_rack_prices_by_column_whatever_the_gaps(column, price):
    table = Table(age=3).powered("rack").belt("d", "- " * column + "chrome")
    assert table.play("use 1; take chrome").goods() == {"money": 5 - price, "chrome": 1}


def test_rack_takes_the_cheapest_copy_and_none_that_is_too_dear():
    table = Table().powered("rack").belt("a", "- - - alarm").belt("b", "- alarm - sourcer")
    table.me.money = 1
    assert "costs £2" in table.refusal("use 1; take sourcer")
    assert table.play("take alarm").goods() == {"alarm": 1}
    assert table.works.belts[0][3] == "alarm"


def test_sourcer_adds_a_basic_source_from_the_bank_and_pays_its_owner():
    table = Table().powered("sourcer", owner=1).device("steam condenser", owner=2)
    table.hold("electrical steamwork")
    assert "only a basic source" in table.refusal("use 1; add steamwork to 2")
    table.play("add electrical to 2")
    assert table.tiles_of(2) == "condenser electrical steam"
    assert table.goods() == {"money": 5, "electrical": 1, "steamwork": 1}
    assert table.goods(1) == {"money": 6, "clocks": 1}


@pytest.mark.parametrize(("given", "chips"), [("steam clockwork", 1), ("steam electrical", 2)])
def test_statue_sculptifier_pays_more_for_steam_and_electrical(given, chips):
    table = Table().powered("statue").hold(given).play(f"use 1; discard {given}")
    assert table.goods() == {"money": 5, "chips": chips}


def test_ubiquity_conveyor_takes_any_tile_free_or_two_for_two_pounds():
    def table():
        return Table().powered("ubiquity").belt("a", "rack - alarm sourcer").belt("b", "")

    assert table().play("use 1; take sourcer; done").goods() == {"money": 5, "sourcer": 1}
    both = table().play("use 1; take sourcer; take alarm")
    assert (both.goods(), both.turn) == ({"money": 3, "sourcer": 1, "alarm": 1}, None)


def test_ubiquity_conveyor_needs_its_two_pounds_before_it_is_used():
    def table():
        table = Table().device("universal ubiquity distiller").hold("steam").belt("a", "rack alarm")
        table.me.money = 0
        return table

    late = table()
    assert "£2 beforehand" in late.refusal("use 1; take rack; discard steam; take alarm")
    assert late.goods() == {"money": 5, "rack": 1}
    early = table().play("use 1; discard steam; take rack; take alarm")
    assert early.goods() == {"money": 3, "rack": 1, "alarm": 1}


def test_ubiquity_conveyor_is_not_split_round_another_tile():
    table = Table().device("electrical ubiquity haiku").belt("a", "rack alarm")
    table.play("use 1; take rack; pay 1")
    assert (table.goods(), table.turn) == ({"money": 4, "chips": 1, "rack": 1}, None)


def test_ubiquity_conveyor_with_an_iterator_takes_up_to_four_and_is_still_not_split():
    def table():
        table = Table().laid("iterator:s -", "ubiquity -", "electrical haiku")
        return table.belt("a", "rack alarm sourcer turbine").play("use 1; take rack; take alarm")

    assert table().me.money == 5
    assert table().play("take sourcer; take turbine").me.money == 1
    assert table().play("skip ubiquity; pay 1").turn is None


def test_ubiquity_conveyor_can_be_left_between_its_tiles_and_taken_up_from_storage():
    table = Table().device("electrical ubiquity haiku").belt("a", "rack alarm")
    turn = table.play("use 1; take rack").turn
    stored = snapshots.dump(TITLE, turn.turn_state)
    turn.turn_state = snapshots.load(TITLE, stored, table.engine.turn_state_type)
    assert turn.turn_state.open_tasks[-1].effect == "ubiquity/then"  # as every release stores it
    assert table.play("take alarm; pay 1").goods() == {
        "money": 2,
        "chips": 1,
        "rack": 1,
        "alarm": 1,
    }


def test_ubiquity_conveyor_chooses_afresh_with_each_supply_of_the_gears():
    table = Table().device("gears ubiquity").belt("a", "rack alarm sourcer")
    table.play("use 1; take rack; skip ubiquity; take alarm; take sourcer")
    assert (table.me.money, len(table.me.tiles), table.turn) == (3, 3, None)


@pytest.mark.parametrize(("power", "size"), BY_POWER)
def test_upgrader_adds_only_to_a_device_of_the_size_that_its_power_names(power, size):
    table = Table().device(f"{power} upgrader" + " iterator" * 3).hold("iterator")
    for iterators in range(3):
        table.device("clockwork monetiser" + " iterator" * iterators, owner=1)
    assert table.play("use 1").choices == [f"add iterator to {size} with upgrader", "done"]
    table.play(f"add iterator to {size} layout 1")
    assert (len(table.works.devices[size - 1].parts), table.me.tiles) == (size + 1, [])
