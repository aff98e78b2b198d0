"""The tile glossary's sources and modifiers. A test's name begins with its tile's key."""

import pytest

from tests.games.engines.steam_works.table import Table


def kinds_from_a_condenser_on(source):
    table = Table().device(f"{source} condenser").play("use 1")
    if table.turn:
        return [line.split()[1] for line in table.choices if line != "done"]
    return [goods for goods in table.goods() if goods != "money"]


def test_clockwork_source_supplies_clockwork():
    assert kinds_from_a_condenser_on("clockwork") == ["clockwork"]


def test_steam_source_supplies_steam():
    assert kinds_from_a_condenser_on("steam") == ["steam"]


def test_electrical_source_supplies_electricity():
    assert kinds_from_a_condenser_on("electrical") == ["electrical"]


def test_electroclock_source_supplies_either_of_its_powers():
    assert kinds_from_a_condenser_on("electroclock") == ["clockwork", "electrical"]


def test_electrosteam_source_supplies_either_of_its_powers():
    assert kinds_from_a_condenser_on("electrosteam") == ["steam", "electrical"]


def test_steamwork_source_may_send_a_different_power_each_way():
    assert kinds_from_a_condenser_on("steamwork") == ["clockwork", "steam"]
    table = Table().device("steamwork condenser condenser")
    table.play("use 1; take steam; take clockwork")
    assert table.goods() == {"money": 5, "steam": 2, "clockwork": 2}


def test_universal_source_supplies_any_power():
    assert kinds_from_a_condenser_on("universal") == ["clockwork", "steam", "electrical"]


def test_universal_source_holds_two_mechanics_and_no_third():
    table = Table().device("universal monetiser").play("use 1", "use 1")
    assert "taken" in table.refusal("use 1")


def test_universal_source_gives_a_clock_for_each_visit_by_the_same_rival():
    table = Table().device("universal monetiser", owner=1).play("use 1").pass_until(0).play("use 1")
    assert (table.goods()["money"], table.goods(1)["clocks"]) == (5 + 3 - 1 + 3, 2)


def test_gears_supply_clockwork_twice():
    assert Table().device("gears condenser").play("use 1").goods() == {"money": 5, "clockwork": 4}


def test_gears_supply_again_only_after_each_component_has_had_its_turn():
    table = Table().device("gears anthem librarifier").hold("steam steam").belt("a", "rack alarm")
    assert "comes later" in table.refusal("use 1; discard steam; discard steam")
    table.play("skip librarifier; discard steam; take alarm")
    assert table.goods() == {"money": 5, "chips": 2, "alarm": 1}
    assert table.turn is None


@pytest.mark.parametrize(
    ("left_off", "supplies"),
    [("", 2), (" without amplicondenser once", 1), (" without amplicondenser", 0)],
)
def test_gears_supplies_are_chosen_one_by_one(left_off, supplies):
    table = Table().device("gears amplicondenser monetiser", owner=1)
    assert f"use 1a{left_off}" in table.choices
    table.play(f"use 1a{left_off}")
    assert (table.me.money, table.me.sources["clockwork"]) == (5 + 6, 3 * supplies)
    assert table.works.players[1].sources["clockwork"] == supplies


def test_gears_one_supply_comes_first_so_that_its_gain_can_be_spent_in_both():
    table = Table().device("gears amplicondenser anthem", owner=1)
    table.play("use 1 without amplicondenser the second time; discard clockwork; discard clockwork")
    assert (table.goods(), table.turn) == ({"money": 5, "chips": 2, "clockwork": 1}, None)


def test_gears_supply_that_is_left_off_takes_its_iterators_repeat_with_it():
    table = Table().device("gears amplicondenser iterator", owner=1)
    assert "only twice" in table.refusal("use 1 without amplicondenser 3 times")
    assert table.play("use 1 without amplicondenser once").me.sources["clockwork"] == 6


def test_gears_may_power_a_component_in_either_supply_alone():
    for orders in ("take steam; skip miscellanerie", "skip miscellanerie; take steam"):
        table = Table().device("gears miscellanerie", owner=1).play(f"use 1; {orders}")
        assert (table.goods(), table.turn) == ({"money": 7, "steam": 1}, None)


def test_gears_through_a_converter_may_send_another_power_the_second_time():
    table = Table().laid("condenser converter:e gears").play("use 1; take steam; take electrical")
    assert table.goods() == {"money": 5, "steam": 2, "electrical": 2}


def test_steam_source_may_power_one_of_two_like_components():
    table = Table().device("steam inflator inflator", owner=1)
    assert "use 1a without inflator once" in table.choices
    table.play("use 1 without inflator once")
    assert (table.me.chips, table.goods(1)["chips"]) == (1, 1)


def test_gears_and_an_iterator_fire_a_component_four_times():
    assert Table().device("gears monetiser iterator").play("use 1").me.money == 5 + 12


def test_iterator_repeats_its_host_and_two_add_up():
    assert Table().device("clockwork monetiser iterator").play("use 1").me.money == 5 + 6
    assert Table().device("clockwork monetiser iterator iterator").play("use 1").me.money == 5 + 9


def test_iterator_repeats_with_the_same_power():
    table = Table().device("steamwork condenser iterator").play("use 1; take steam")
    assert (table.goods(), table.turn) == ({"money": 5, "steam": 4}, None)


def test_iterator_repeats_at_once_before_any_other_component():
    table = Table().laid("librarifier -", "electrical haiku iterator:w").belt("d", "chrome")
    assert "comes later" in table.refusal("use 1; pay 1; take chrome")
    table.play("pay 3; take chrome")
    assert table.goods() == {"money": 1, "chips": 3, "chrome": 1}


def test_iterator_repeats_the_owners_bonus():
    table = Table().device("steam inflator iterator", owner=1).play("use 1")
    assert (table.me.chips, table.goods(1)) == (2, {"money": 5, "chips": 2, "clocks": 1})


def test_iterator_repeats_only_the_host_that_it_faces():
    table = Table().laid("clockwork monetiser", "miscellanerie iterator:n")
    table.play("use 1; take steam")
    assert (table.goods(), table.turn) == ({"money": 5 + 6 + 2, "steam": 1}, None)


def test_converter_supplies_any_power_even_through_another():
    table = Table().laid("condenser converter:e converter:e steam").play("use 1; take electrical")
    assert table.goods() == {"money": 5, "electrical": 2}


def test_converter_gives_a_second_route_but_no_second_firing():
    table = Table().laid("condenser steam", "converter:e converter:n").play("use 1; take clockwork")
    assert (table.goods(), table.turn) == ({"money": 5, "clockwork": 2}, None)
