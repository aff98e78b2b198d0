"""The persona glossary, and the A side."""

import pytest

from tests.games.engines.steam_works.table import Table

PERSONAS = ["alice", "augustus", "broderick", "eva", "lucius", "permelia", "rowena", "tobias"]


def at(persona, **more):
    return Table(persona=persona, **more).belt("a", "- rack alarm").belt("b", "sourcer upgrader")


def spaces(table):
    return [line.split()[1] for line in table.choices if line.startswith("use p")]


@pytest.mark.parametrize("persona", PERSONAS)
def test_every_a_side_has_the_same_four_spaces(persona):
    table = at(f"{persona} a", age=3).hold("monetiser money")
    assert spaces(table) == ["p1", "p2", "p3", "p4"]
    for line in ("p1; take rack", "p2; take clockwork", "p3; build clockwork, monetiser layout 1"):
        table.play(f"use {line}").pass_until(0)
    table.play("use p4; activate 1")
    assert table.goods() == {"money": 6 - (0 + 1 + 2 + 3) + 3, "rack": 1}


# Each persona's plain spaces, with the money that comes or goes with them.
@pytest.mark.parametrize(
    ("persona", "extra"), [("augustus", 0), ("broderick", 0), ("lucius", 0), ("permelia", 1)]
)
def test_the_first_space_takes_the_rightmost_tile_present(persona, extra):
    table = at(f"{persona} b")
    assert "rack or sourcer" in table.refusal("use p1; take alarm")
    assert table.play("take rack").goods() == {"money": 5 + extra, "rack": 1}
    assert table.turn is None


@pytest.mark.parametrize(
    ("persona", "extra"),
    [("augustus", 0), ("broderick", 0), ("eva", 0), ("lucius", 0), ("rowena", 0), ("permelia", 1)],
)
def test_the_second_space_takes_any_basic_source(persona, extra):
    table = at(f"{persona} b").play("use p2")
    assert table.choices == ["take clockwork", "take steam", "take electrical", "done"]
    assert table.play("take steam").goods() == {"money": 5 + extra, "steam": 1}


@pytest.mark.parametrize(
    ("persona", "space", "extra"),
    [("alice", 2, 0), ("augustus", 3, 0), ("eva", 3, -1), ("permelia", 3, 1), ("rowena", 3, -1)],
)
def test_the_building_space_builds_at_size_two(persona, space, extra):
    table = at(f"{persona} b").hold("clockwork monetiser iterator")
    assert "exactly 2" in table.refusal(f"use p{space}; build clockwork, monetiser, iterator")
    table.play("build clockwork, monetiser")
    assert table.goods() == {"money": 5 + extra, "iterator": 1}
    assert table.tiles_of(1) == "clockwork monetiser"


@pytest.mark.parametrize(
    ("persona", "space", "extra"),
    [
        *((persona, 4, {}) for persona in ("augustus", "broderick", "lucius")),
        *((persona, 3, {}) for persona in ("alice", "tobias")),
        ("eva", 4, {"electrical": 1}),
        ("permelia", 4, {"money": 6}),
        ("rowena", 4, {"money": 4}),
    ],
)
def test_the_last_space_activates_a_source_of_ones_own(persona, space, extra):
    table = at(f"{persona} b").device("steam condenser").device("steam condenser", owner=1)
    assert spaces(table)[-1] == f"p{space}"
    assert "not yours" in table.refusal(f"use p{space}; activate 2")
    assert table.play("activate 1").goods() == {"money": 5, "steam": 2} | extra


def test_activating_needs_no_vacant_space_takes_none_and_gives_no_clock_or_bonus():
    table = Table().device("steam inflator").play("activate 1")
    assert (table.goods(), table.works.clocks) == ({"money": 5, "chips": 1}, [3, 9, 9])
    assert "use 1a" in table.choices
    table = Table().device("steam inflator").play("use 1").pass_until(0).play("activate 1")
    assert table.me.chips == 2


def test_alice_takes_a_clockwork_source_with_her_tile():
    table = at("alice b").play("use p1; take rack")
    assert table.goods() == {"money": 5, "rack": 1, "clockwork": 1}


def test_alice_has_no_space_for_steam_or_electricity():
    assert "No space of your persona" in at("alice b").refusal("take steam")


def test_alice_earns_more_for_activating_a_basic_clockwork_source():
    table = at("alice b").device("clockwork monetiser").play("activate 1")
    assert table.goods() == {"money": 5 + 3 + 1, "clockwork": 1}
    assert at("alice b").device("steamwork monetiser").play("activate 1").goods() == {"money": 8}


def test_augustus_has_his_automaton_every_round_and_need_not_send_it_first():
    table = at("augustus b").play("pass").pass_until(0).play("take steam with automaton")
    assert (table.goods(), table.works.turns_left(0)) == ({"money": 5, "steam": 1}, 1)
    assert table.pass_the_round().works.turns_left(0) == 3


def test_augustus_sends_his_automaton_only_to_his_persona():
    table = at("augustus b").powered("monetiser")
    assert "use 1a with automaton" not in table.choices
    assert "only on your persona" in table.refusal("use 1 with automaton")


def test_augustus_cannot_use_the_automaton_tile():
    table = at("augustus b").powered("automaton").play("take steam with automaton")
    table.pass_until(0).play("use 1; done")
    assert table.works.turns_left(0) == 1


@pytest.mark.parametrize("tiles", ["clockwork monetiser", "clockwork monetiser iterator"])
def test_broderick_builds_at_size_two_or_three(tiles):
    table = at("broderick b").hold("clockwork monetiser iterator iterator")
    assert "2 or 3" in table.refusal("use p3; build clockwork, monetiser, 2 iterators")
    assert table.play(f"build {tiles} layout 1").tiles_of(1).split() == sorted(tiles.split())


def test_eva_discards_one_electrical_source_for_two_rightmost_tiles():
    table = at("eva b").hold("electrical").play("use p1; take rack; take alarm")
    assert (table.goods(), table.turn) == ({"money": 5, "rack": 1, "alarm": 1}, None)
    assert at("eva b").play("use p1").choices == ["done"]


def test_eva_pays_and_collects_wages_in_electrical_sources():
    table = at("eva b").hold("electrical " * 5)
    wage = table.engine.content.side(table.me).wages[1]
    assert wage
    table.play("pass").pass_until(0).play("take steam")
    assert table.goods() == {"money": 5, "steam": 1, "electrical": 5 - wage}
    table = at("eva b").play("pass", "pass", "pass")
    assert table.goods() == {"money": 5, "electrical": wage}


def test_lucius_may_build_with_the_tile_that_he_has_just_taken():
    table = at("lucius b").belt("a", "monetiser").hold("clockwork")
    table.play("use p1; take monetiser; build clockwork, monetiser")
    assert (table.goods(), table.tiles_of(1)) == ({"money": 5}, "clockwork monetiser")


def test_lucius_adds_to_anyones_device():
    table = at("lucius b").device("steam condenser", owner=1).hold("clockwork")
    table.play("use p3; add clockwork to 1")
    assert (table.goods(), table.tiles_of(1)) == ({"money": 5}, "clockwork condenser steam")


def test_permelia_may_spend_her_pound_in_the_activation_that_it_comes_with():
    table = at("permelia b").device("electrical haiku")
    table.me.money = 0
    assert table.play("use p4; activate 1; pay 1").goods() == {"chips": 1}


def test_rowena_takes_two_rightmost_tiles():
    table = at("rowena b").play("use p1; take sourcer; take rack")
    assert (table.goods(), table.turn) == ({"money": 5, "rack": 1, "sourcer": 1}, None)


def test_rowena_cannot_build_or_activate_without_her_pound():
    table = at("rowena b").device("steam condenser").hold("clockwork monetiser")
    table.me.money = 0
    assert "costs £1" in table.refusal("activate 1")
    assert "costs £1" in table.refusal("build clockwork, monetiser")
    assert table.works.placed == []


def test_tobias_draws_blind_with_a_steam_source_and_a_pound():
    table = at("tobias b", age=2).stack(2, "haiku statue")
    assert "unseen" in table.refusal("use p1; peek 2")
    assert table.play("draw 2").goods() == {"money": 6, "steam": 1, "haiku": 1}


def test_tobias_may_build_with_the_clockwork_source_that_he_takes():
    table = at("tobias b").hold("monetiser").play("use p2; build clockwork, monetiser")
    assert (table.goods(), table.tiles_of(1)) == ({"money": 5}, "clockwork monetiser")


def test_a_persona_space_holds_one_mechanic_and_is_its_owners_alone():
    table = at("alice a").play("take steam", "take steam", "pass")
    assert "have used" in table.refusal("take steam")
    assert "p2" in spaces(table.pass_the_round().pass_until(0))


def test_a_declined_effect_costs_nothing_and_the_spaces_other_effect_still_comes():
    assert at("permelia b").play("use p3; done").goods() == {"money": 6}
    assert at("rowena b").device("steam condenser").play("use p4; done").goods() == {"money": 5}
