import pytest

from games.engines.steampunk_rally.rules import invention, layout
from tests.games.engines.steampunk_rally.table import drafting, racing

# Spaces 2 and 3 are the left branch, 4 to 7 the right, and they meet at 8.
FORK = ". . ( . . | . . . . ) . . . . . finish . ."


def test_the_damage_phase_takes_a_part_for_each_point_below_zero_and_resets_the_gauge():
    table, ada, bob = racing()
    ada.has("wheel: h3", "fan", "frame", gauge=-2).orders("scrap frame, wheel")
    bob.has(gauge=2)
    table.resolve()
    assert (ada.machine, ada.gauge, bob.gauge) == (["fan"], 0, 2)
    assert table.state.discards["gold"][-1] == "wheel"


def test_the_gauge_stops_at_plus_three_and_each_point_above_gives_a_cog():
    _, ada, _ = racing()
    ada.has("plate", pool="e6", gauge=2).orders("use e6 on plate")
    assert (ada.gauge, ada.cogs) == (3, 2)


def test_the_gauge_stops_at_minus_seven_and_each_point_below_costs_a_part_at_once():
    _, ada, _ = racing(trick="3 damage")
    ada.has("wheel", "fan", "frame", gauge=-6, stash=["trick"]).orders("play trick")
    assert ada.choices == ["choose lose wheel", "choose lose fan", "choose lose frame"]
    ada.orders("choose lose fan", "choose lose wheel")
    assert (ada.gauge, ada.machine) == (-7, ["frame"])


def test_which_part_to_lose_is_not_asked_when_all_must_go():
    _, ada, _ = racing(trick="2 damage")
    ada.has("wheel", "fan", gauge=-7, stash=["trick"]).orders("play trick")
    assert (ada.machine, ada.exploded, ada.sees.own.question) == ([], False, "")


def test_owing_exactly_the_parts_besides_the_cockpit_is_no_explosion():
    table, ada, _ = racing()
    ada.has("wheel", "fan", gauge=-2, space=5)
    table.resolve()
    assert (ada.machine, ada.space) == ([], 5)


def test_an_explosion_leaves_the_cockpit_cogs_and_stash():
    table, ada, bob = racing()
    ada.has("wheel", "fan", gauge=-3, space=9, cogs=2, stash=["storm"])
    bob.has(space=4)
    table.resolve()
    assert (len(ada.parts), ada.gauge, ada.cogs, ada.stash) == (1, 0, 2, ["storm"])
    assert (ada.space, ada.exploded) == (3, False)


@pytest.mark.parametrize(("space", "towed_to"), [(2, 1), (0, 0)])
def test_an_exploded_racer_already_last_goes_back_one_but_never_behind_the_start(space, towed_to):
    table, ada, bob = racing()
    ada.has(gauge=-2, space=space)
    bob.has(space=4)
    table.resolve()
    assert ada.space == towed_to


def test_racers_exploded_together_go_behind_whoever_was_last_before():
    table, ada, bob, cy = racing(seats=3)
    ada.has(gauge=-2, space=3)
    bob.has(gauge=-2, space=9)
    cy.has(space=6)
    table.resolve()
    assert (ada.space, bob.space) == (2, 2)


def test_last_place_goes_by_distance_and_an_exploded_racer_onto_that_branch():
    table, ada, bob, cy = racing(FORK, seats=3)
    ada.has(gauge=-2, space=10)
    bob.has(space=2)
    cy.has(space=5)
    table.resolve()
    assert ada.space == 4


def test_an_exploded_racer_level_with_the_last_stays_on_its_own_branch():
    table, ada, bob = racing(FORK)
    ada.has(gauge=-2, space=7)
    bob.has(space=3)
    table.resolve()
    assert ada.space == 6


def test_a_seat_that_explodes_in_its_own_race_loses_its_pool_and_takes_nothing_more():
    table, ada, bob = racing(trick="2 damage, 3 cogs")
    ada.has(gauge=-7, space=5, pool="e6", stash=["trick", "patch"])
    ada.orders("play trick, damage first")
    assert (ada.pool, ada.cogs, ada.turn.submitted) == ([], 0, True)
    bob.has(space=4, stash=["bomb", "hook"]).orders("play bomb", "play hook")
    table.resolve()
    assert (table.label, ada.space, ada.gauge, ada.stash) == ("R3 pick 1", 3, 0, ["patch"])


def test_an_explosion_in_the_draft_keeps_the_pool_and_the_pick():
    table, ada, bob = drafting(trick="2 damage")
    bob.has(space=3)
    ada.has(gauge=-7, space=5, pool="e", stash=["trick"], hand=["wheel", "fan", "tank", "bomb"])
    ada.orders("play trick", "attach wheel")
    table.resolve()
    assert (ada.space, ada.gauge, ada.pool, ada.machine) == (2, 0, ["e"], ["wheel"])


def test_damage_outside_the_race_stays_on_the_gauge_until_the_damage_phase():
    table, ada, bob = drafting()
    bob.has("wheel", "fan", "frame")
    ada.has(stash=["bomb"]).orders("play bomb")
    table.play_to("R2 race")
    assert (bob.gauge, len(bob.machine)) == (-2, 3)
    table.resolve()
    assert (bob.gauge, len(bob.machine)) == (0, 1)


def test_a_rivals_damage_below_the_gauge_costs_parts_at_once_by_the_scrap_order():
    table, ada, bob = drafting()
    bob.has("wheel", "fan", gauge=-6).orders("scrap wheel")
    ada.has(stash=["bomb"]).orders("play bomb")
    table.resolve()
    assert (bob.gauge, bob.machine) == (-7, ["fan"])


def test_the_site_proposes_a_scrap_order_and_shows_the_loss_beforehand():
    table, ada, _ = racing()
    ada.has("wheel", "boiler: h6 h5", "fan", gauge=-1)
    assert ada.sees.own.loss.scrapped == [3]
    table.resolve()
    assert ada.machine == ["wheel", "fan"]


def test_the_scrap_order_persists():
    table, ada, _ = racing()
    ada.has("wheel", "boiler: h6 h5").orders("scrap wheel")
    table.play_to("R3 race")
    ada.has(gauge=-1)
    table.resolve()
    assert ada.machine == ["boiler h6 h5"]


def test_scrap_lines_add_up_within_a_turn_until_one_names_a_part_again():
    _, ada, _ = racing()
    ada.has("wheel", "fan", "frame").orders("scrap fan", "scrap wheel")
    assert ada.scrap == [3, 2]
    ada.orders("scrap frame, fan")
    assert ada.scrap == [4, 3, 2]


def test_a_part_ranked_this_turn_and_then_lost_gives_its_place_to_the_next_named():
    _, ada, _ = racing()
    ada.has("wheel", "fan", "frame", "fuse", gauge=-7, scrap=[2], pool="h1")
    ada.orders("scrap fan", "bulb cogs, lose fan", "scrap frame")
    assert ada.scrap == [4, 2]


def test_the_race_waits_for_done_only_while_the_scrap_order_matters():
    _, ada, bob = racing()
    ada.has("wheel", "fan", gauge=-2).orders("bulb reinforce")
    bob.has("wheel", "fan", gauge=-1).orders("bulb reinforce")
    assert (ada.turn.submitted, bob.turn.submitted) == (False, True)


def test_damage_rearranges_what_is_left():
    table, ada, _ = racing(cockpit="left")
    ada.has("pipe", "left cap", gauge=-1).orders("scrap pipe")
    table.resolve()
    assert ada.machine == ["left cap"]
    assert layout.is_joined(invention.grid(table.engine.content, ada.parts))


def test_stranded_parts_pay_no_debt_and_cause_no_explosion():
    table, ada, _ = racing(cockpit="left")
    ada.has("frame", "top cap", "pipe", gauge=-2, space=5).orders("scrap frame, pipe")
    loss = ada.sees.own.loss
    assert (loss.explodes, loss.scrapped, loss.stranded) == (False, [2, 4], [3])
    table.resolve()
    assert (ada.machine, ada.space) == ([], 5)


@pytest.mark.parametrize(("first", "kept"), [(3, 5), (5, 3)])
def test_damage_keeps_the_largest_set_that_joins_with_ties_by_scrap_order(first, kept):
    table, ada, _ = racing(cockpit="top")
    ada.has("frame", "top cap", "frame", "top cap", gauge=-2)
    ada.orders(f"scrap 2, 4, {first}")
    table.resolve()
    assert [part.number for part in ada.parts] == [1, kept]


def test_discarding_a_part_gives_nothing_and_pays_no_damage():
    table, ada, _ = racing()
    ada.has("wheel: h3", "fan", "frame", gauge=-1).orders("discard wheel")
    assert (ada.pool, ada.cogs, ada.gauge) == ([], 0, -1)
    table.resolve()
    assert len(ada.machine) == 1
    assert "wheel" in table.state.discards["gold"]


def test_discarding_an_inventors_own_part_takes_it_out_of_the_game():
    table, ada, _ = drafting()
    assert "cockpit cannot be discarded" in ada.refused("discard cockpit")
    ada.orders("discard motor")
    table.resolve()
    assert ada.machine == []
    assert not any("ada motor" in pile for pile in table.state.discards.values())


def test_discarding_a_part_loses_those_that_then_cannot_join():
    _, ada, _ = racing(cockpit="left")
    ada.has("frame", "top cap", "left cap").orders("discard frame")
    assert ada.machine == ["left cap"]


def test_a_hand_made_layout_must_join_and_stands_unless_the_site_finds_a_better():
    _, ada, _ = racing()
    ada.has("frame", "frame", "frame")
    assert "no chain of valves" in ada.refused("arrange 1:a1 2:b1 3:c1 4:e1")
    assert "a cell of its own" in ada.refused("arrange 1:a1 2:a1 3:b1 4:c1")
    ada.orders("arrange 1:d4 2:c4 3:d3 4:c3", "arrange")
    assert [(part.x, part.y) for part in ada.parts] == [(3, 3), (2, 3), (3, 2), (2, 2)]
    [_, tidied] = ada.orders("arrange 1:a1 2:b1 3:c1 4:d1", "arrange").made
    assert tidied.events[0].facts == (8,)
