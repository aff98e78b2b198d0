"""Overcharge, gears, discard bonuses and inflicted damage."""

import pytest

from tests.games.engines.steampunk_rally.table import FUSION, drafting, racing, venting

HAND = ["wheel", "boiler", "till", "purse"]


def test_overcharge_is_offered_after_the_standard_effects_and_may_be_declined():
    _, ada, _ = racing(options=FUSION)
    ada.has("burner", pool="h4").orders("use h4 on burner")
    assert (ada.space, ada.choices) == (2, ["choose no overcharge", "choose overcharge"])
    ada.orders("no overcharge")
    assert (ada.space, ada.machine) == (2, ["burner h4"])


def test_overcharge_fires_once_however_many_repetitions_and_discards_the_part():
    table, ada, _ = racing(options=FUSION)
    ada.has("burner", pool="h6").orders("use h6 on burner, overcharge")
    assert (ada.space, ada.machine, ada.cogs) == (6, [], 0)
    table.resolve()
    assert table.state.discards["gold"][-1] == "burner"


def test_a_part_with_no_overcharge_refuses_one_before_anything_fires():
    _, ada, _ = racing(options=FUSION)
    assert "not a choice" in ada.has("wheel", pool="h3").refused("use h3 on wheel, overcharge")
    assert "use h4 on afterburner, overcharge" in ada.refused("overcharge")


def test_a_part_torn_off_by_its_own_move_cannot_be_overcharged():
    _, ada, _ = racing(". 1 . . . . finish .", options=FUSION)
    ada.has("burner", "frame", pool="h2", gauge=-7)
    ada.orders("use h2 on burner, lose burner, overcharge")
    assert (ada.space, ada.machine) == (1, ["frame"])


def test_a_part_torn_off_during_its_overcharge_is_discarded_once():
    _, ada, _ = racing(". . 1 . . . finish .", options=FUSION)
    ada.has("burner", "frame", pool="h2", gauge=-7)
    ada.orders("use h2 on burner, overcharge, lose burner")
    assert (ada.space, ada.machine, ada.turn.turn_state.discarded) == (4, ["frame"], ["burner"])


def test_the_invention_closes_up_around_a_burnt_out_link():
    _, ada, _ = racing(options=FUSION)
    ada.has("frame", "squib", "left cap", pool="h1").orders("use h1 on squib, overcharge")
    assert (ada.machine, ada.cogs) == (["frame", "left cap"], 3)


def test_twin_bulb_parts_are_overcharged_one_by_one():
    _, ada, _ = racing(options=FUSION)
    ada.has("flare", "flare").orders("bulb reinforce, overcharge", "no overcharge")
    assert (ada.space, ada.cogs, [part.number for part in ada.parts]) == (2, 2, [1, 3])


def test_a_gear_bonus_comes_with_each_repetition_whichever_side_is_chosen():
    _, ada, _ = racing(options=FUSION)
    ada.has("winch", pool="s4", cogs=1).orders("gear up winch", "use s4 on winch, motion, cogs")
    assert (ada.space, ada.cogs, ada.gauge) == (1, 1, 2)


def test_gears_fill_in_any_order_and_any_turn_and_stay_filled():
    table, ada, _ = drafting(options=FUSION)
    ada.has("winch", cogs=3).orders("gear up winch, slot 2")
    assert "'gear up winch, slot 1'" in ada.refused("gear up winch, slot 2")
    table.play_to("R3 race")
    ada.has(pool="s2").orders("gear up winch")
    assert "geared up already" in ada.refused("gear up winch")
    ada.orders("use s2 on winch, motion")
    assert (ada.space, ada.cogs, ada.gauge) == (1, 1, 1)


def test_a_gear_needs_all_its_cogs_at_once():
    _, ada, _ = racing(options=FUSION)
    ada.has("crank", "wheel", cogs=2)
    assert "costs 3 cogs, and you have 2" in ada.refused("gear up crank")
    assert "no gears" in ada.refused("gear up wheel")


@pytest.mark.parametrize(("gauge", "lines"), [(0, ["discard crank"]), (-1, []), (-2, [])])
def test_a_lost_part_gives_the_cogs_on_its_gears_back(gauge, lines):
    table, ada, _ = racing(options=FUSION)
    ada.has("crank", cogs=3, gauge=gauge).orders("gear up crank", *lines)
    table.resolve()
    assert (ada.machine, ada.cogs) == ([], 3)


def test_a_twin_that_is_geared_is_told_from_one_that_is_not():
    _, ada, _ = racing(options=FUSION)
    ada.has("crank", "crank", cogs=6, pool="h3").orders("gear up crank")
    assert "Give its number" in ada.refused("use h3 on crank", "ambiguous")
    ada.orders("gear up crank", "use h3 on crank")
    assert ada.space == 2


@pytest.mark.parametrize(
    ("line", "cogs"),
    [
        *(("sell wheel dice", 2), ("sell wheel cogs", 4), ("sell till cogs", 4)),
        *(("sell purse dice", 0), ("attach wheel", 0), ("discard frame", 0)),
    ],
)
def test_each_discard_bonus_pays_when_a_part_is_sold_and_only_then(line, cogs):
    _, ada, _ = drafting(options=FUSION)
    ada.has("till", "till", "frame", hand=HAND).orders(line)
    assert ada.cogs == cogs


def test_a_card_pays_no_bonus_for_its_own_sale():
    _, ada, _ = drafting(options=FUSION)
    ada.has(hand=HAND).orders("sell till dice")
    assert ada.cogs == 0


@pytest.mark.parametrize("answers", [[], ["choose discard h5"]])
def test_a_new_pick_takes_a_discard_bonus_back_answered_or_not(answers):
    _, ada, _ = drafting(options=FUSION)
    ada.has("sieve", "till", "wheel: h5 h2", hand=HAND).orders("sell a dice", *answers)
    assert ada.turn.submitted == bool(answers)
    ada.orders("stash purse")
    assert (ada.machine[2], ada.cogs, ada.pool) == ("wheel h5 h2", 0, [])
    assert ada.turn.submitted


def test_a_discard_bonus_can_pay_for_venting():
    _, ada, _ = venting(options=FUSION)
    ada.has("till", "wheel: h2", hand=["frame"]).orders("sell frame dice", "vent h2")
    assert ada.machine == ["till", "wheel"]


@pytest.mark.parametrize(
    ("part", "gauges"),
    [("spike", [3, 1, 3]), ("lance", [3, 1, 1]), ("tail", [1, 1, 3]), ("horn", [1, 1, 1])],
)
def test_inflicted_damage_hits_its_own_space_and_follows_its_arrows(part, gauges):
    table, ada, *rivals = racing(seats=4, options=FUSION)
    for rival, space in zip(rivals, (1, 4, 9), strict=True):
        rival.has(space=space, gauge=3)
    ada.has(part, space=4, pool="h1 h1").orders(f"use h1 h1 on {part}")
    table.resolve()
    assert ([rival.gauge for rival in rivals], ada.gauge, ada.machine) == (
        gauges,
        0,
        [f"{part} h1 h1"],
    )


@pytest.mark.parametrize(("line", "gauges"), [("", [2, 3]), (", motion first", [3, 2])])
def test_damage_is_inflicted_before_the_move_unless_motion_goes_first(line, gauges):
    table, ada, bob, cy = racing(seats=3, options=FUSION, trick="2 motion, inflict 1")
    bob.has(gauge=3)
    cy.has(gauge=3, space=2)
    ada.has(stash=["trick"]).orders(f"play trick{line}")
    table.resolve()
    assert [bob.gauge, cy.gauge] == gauges


def test_a_shield_stops_no_damage_from_a_part():
    table, ada, bob = racing(options=FUSION)
    bob.has(shielded=True, gauge=1)
    ada.has("spike", pool="h1").orders("use h1 on spike")
    table.resolve()
    assert bob.gauge == 0
