"""The rulebook's numbered examples and its FAQ. Seth sits first, then Michelle, then Alex."""

from tests.games.engines.steam_works.table import Table


def test_example_5_wages_are_nothing_then_one_pound_then_two():
    table, left = Table(age=2).belt("a", "rack"), []
    for turn in ("take steam", "take rack", "use p3; done"):
        left.append(table.pass_until(0).play(turn).me.money)
    assert left == [5, 4, 2]


def test_example_6a_a_visit_takes_the_last_clock_of_the_age():
    table = Table().powered("monetiser")
    table.works.clocks[0] = 1
    table.play("pass", "use 1")
    assert (table.me.clocks, table.works.clocks, table.works.age) == (1, [0, 9, 9], 1)


def test_example_6b_later_clocks_that_round_come_from_the_supply():
    table = Table().powered("monetiser").powered("monetiser", owner=1)
    table.works.clocks[0] = 1
    table.play("pass", "use 1", "use 2")
    assert (table.goods(1)["clocks"], table.works.clocks) == (1, [0, 9, 9])


def test_example_7_a_monetiser_gives_three_pounds():
    assert Table().device("clockwork monetiser").play("use 1").goods() == {"money": 8}


def test_example_8_steam_runs_an_amplicondenser_and_a_manufacturer():
    table = Table().device("steam amplicondenser manufacturer").hold("condenser", seat=1)
    table.play("pass", "use 1")
    assert (table.goods(1)["steam"], table.goods()["steam"]) == (3, 1)
    assert "exactly 3" in table.refusal("build steam, condenser")
    assert table.play("build 2 steam, condenser").tiles_of(2) == "condenser steam steam"


def test_a_player_may_use_the_sculptifier_and_not_the_distiller():
    table = Table().device("steam statue distiller").hold("steam electrical clockwork")
    table.play("use 1; discard steam, electrical; done")
    assert table.goods() == {"money": 5, "chips": 2, "clockwork": 1}


def michelles_device():
    return Table().laid("condenser clockwork", "electrosteam inflator", owner=1)


def test_example_9a_an_electrosteam_source_runs_the_inflator_and_chooses_for_the_condenser():
    table = michelles_device().play("use 1b")
    assert [line.split()[1] for line in table.choices[:-1]] == ["steam", "electrical"]
    assert table.play("take electrical").goods() == {"money": 5, "chips": 1, "electrical": 2}
    assert table.goods(1) == {"money": 5, "chips": 1, "clocks": 1}


def test_example_9b_a_clockwork_source_beside_the_inflator_does_not_run_it():
    table = michelles_device().play("pass", "pass", "use 1a")
    assert table.goods(2) == {"money": 5, "clockwork": 2}
    assert table.goods(1) == {"money": 5, "clocks": 1}


def refusal_to_build(tiles):
    table = Table().device("universal manufacturer").hold(f"{tiles} steam condenser")
    return table.refusal(f"use 1; build {tiles}")


def test_example_10_each_source_must_reach_a_component():
    assert "would power nothing" in refusal_to_build("clockwork steam monetiser")


def test_example_10_each_component_must_be_reached_by_a_source():
    assert "needs electrical power" in refusal_to_build("clockwork monetiser haiku")


def test_example_10_an_iterator_needs_a_component_that_is_no_modifier():
    assert "needs a component" in refusal_to_build("steam iterator")
    assert "needs a component" in refusal_to_build("steam converter iterator")


def test_example_11_an_iterated_librarifier_takes_two_of_age_one_or_two_of_age_two():
    for first, second, other in [("rack", "alarm", "haiku"), ("haiku", "statue", "rack")]:
        table = Table(age=2).device("steamwork librarifier iterator")
        table.belt("b", "rack alarm").belt("c", "haiku statue haiku")
        assert "takes only from" in table.refusal(f"use 1; take {first}; take {other}")
        assert table.play(f"take {second}").me.tiles == sorted([first, second])


def test_example_12_a_converter_lets_clockwork_run_a_monetiser_and_a_haiku_generator():
    table = Table().device("clockwork converter monetiser haiku").play("use 1; pay 3")
    assert table.goods() == {"money": 5, "chips": 2}


def test_faq_a_device_needs_a_source_and_a_component():
    assert "at least one source" in refusal_to_build("monetiser rack")
    assert "at least one component" in refusal_to_build("steam steamwork")


def test_faq_a_device_may_do_nothing():
    for tiles in ("chrome electrical", "clockwork converter"):
        assert Table().hold(tiles).play(f"build {tiles} layout 1").tiles_of(1) == tiles


def test_faq_a_component_added_during_an_activation_is_not_activated_by_it():
    table = Table().device("clockwork upgrader", owner=1).hold("monetiser")
    table.play("use 1; add monetiser to 1 layout 1")
    assert (table.goods(), table.turn) == ({"money": 5}, None)
    assert table.engine.progress(table.state)[1] == [0, 1 + 2, 0]


def test_faq_nor_is_it_activated_by_the_second_turn_of_iteration_gears():
    table = Table().device("gears upgrader").hold("monetiser")
    assert table.play("use 1; add monetiser to 1 layout 1").goods() == {"money": 5}


def test_faq_the_turbine_may_choose_a_stack_of_one_tile():
    for line, left in [("draw 1", 5), ("peek 1", 4)]:
        table = Table().powered("turbine").stack(1, "rack").play(f"use 1; {line}")
        assert (table.goods(), table.state.stacks[0]) == ({"money": left, "rack": 1}, [])


def test_faq_the_size_of_each_stack_is_public():
    table = Table().stack(1, "sourcer rack")
    assert table.engine.observe(table.state, None).stacks[0] == ["rack", "sourcer"]
