"""Fusion dice, lowering, and slots of several colours."""

import pytest

from tests.games.engines.steampunk_rally.table import FUSION, drafting, racing, venting


@pytest.mark.parametrize(("face", "die"), [(1, "f4"), (6, "f9")])
def test_a_fusion_die_shows_four_to_nine_and_can_be_used_at_once(face, die):
    _, ada, _ = racing(options=FUSION)
    ada.has("reactor", "skates", pool="h1").will_roll(face)
    ada.orders("use h1 on reactor", "use best fusion on skates")
    assert ada.machine[1] == f"skates {die}"


def test_a_fusion_die_gained_outside_the_race_is_rolled_when_it_starts():
    table, ada, _ = venting(options=FUSION, trick="fusion")
    ada.has(stash=["trick"]).orders("sell a cogs", "play trick")
    assert ada.pool == ["f"]
    ada.will_roll(5)
    table.resolve()
    assert ada.pool == ["f8"]


def test_a_fusion_die_stays_within_its_faces():
    _, ada, _ = racing(options=FUSION)
    ada.has(pool="f4 f8", cogs=9, stash=["tuner"]).will_roll(1)
    assert "below 4" in ada.refused("lower f4")
    assert "above 9" in ada.refused("raise f8 by 2")
    ada.orders("play tuner")
    assert ada.pool == ["f6", "f9"]
    ada.orders("reroll f9")
    assert ada.pool == ["f6", "f4"]


def test_nothing_takes_a_fusion_die_from_its_slot():
    table, ada, _ = venting(". canal . finish .", options=FUSION)
    ada.has("wheel: f5", "fan", "brush", space=1, stash=["ice", "thrift"])
    ada.orders("sell a cogs", "play ice")
    assert "never leaves its slot" in ada.refused("vent f5")
    table.resolve()
    assert "never leaves its slot" in ada.has(pool="s1 e1").refused("canal f5")
    ada.orders("use e1 on brush", "use s1 on fan")
    table.resolve()
    assert ada.machine == ["wheel f5", "fan", "brush"]


def test_a_fusion_die_takes_the_colour_with_most_to_spare_unless_told():
    _, ada, _ = racing(options=FUSION)
    ada.has("rover", pool="f6 s3").orders("use f6 on rover", "use s3 on rover", "undo all")
    ada.orders("use f6 on rover, steam slot")
    assert "no free steam slot" in ada.refused("use s3 on rover")


def test_a_fusion_die_leaves_room_for_the_dice_placed_with_it():
    _, ada, _ = racing(options=FUSION)
    ada.has("rover", pool="f6 h1 h2")
    assert "no heat slot to spare" in ada.refused("use f6 h1 h2 on rover, heat slot")
    ada.orders("use f6 h1 h2 on rover")
    assert (ada.space, ada.parts[1].fused) == (3, "s")


def test_only_a_fusion_die_chooses_its_slot():
    _, ada, _ = racing(options=FUSION)
    assert "Only a fusion die" in ada.has("rover", pool="h3").refused("use h3 on rover, steam slot")


def test_a_slot_that_a_fusion_die_fills_is_not_said_to_be_ventable():
    _, ada, _ = racing(options=FUSION)
    refusal = ada.has("rocket: f5 f6", pool="h3").refused("use h3 on rocket")
    assert "fusion" in refusal
    assert "Vent" not in refusal


def test_each_colour_has_its_own_slots_on_a_mixed_part():
    _, ada, _ = racing(options=FUSION)
    ada.has("rover", pool="h1 h2 h6 s3 s4 e6")
    assert "heat or steam dice, not electricity" in ada.refused("use e6 on rover")
    assert "only 1 free steam slot" in ada.refused("use s3 s4 on rover")
    ada.orders("use all heat all steam on rover")
    assert (ada.machine, ada.space) == (["rover h6 h2 s4"], 4)


def test_lowering_costs_a_cog_a_pip_and_stops_at_one():
    _, ada, _ = racing(options=FUSION)
    ada.has(pool="e5", cogs=5).orders("lower e5 to 3", "lower e3 by 2")
    assert (ada.pool, ada.cogs) == (["e1"], 1)
    assert "below 1" in ada.refused("lower e1")


def test_the_classic_game_lowers_no_die_and_takes_no_die_with_too_few_pips():
    _, ada, _ = racing()
    assert "only raises" in ada.has("wheel", pool="h2", cogs=1).refused("lower h2")
    assert "needs 3 pips" in ada.refused("use h2 on wheel")


def test_dice_are_lowered_only_in_the_race():
    _, ada, _ = drafting(options=FUSION)
    assert "Race Phase" in ada.has(pool="h", cogs=1).refused("lower heat")


def test_too_few_pips_are_never_offered_and_give_no_gear_bonus_or_overcharge():
    _, ada, _ = racing(options=FUSION)
    ada.has("crank", "burner", pool="h1 h1", cogs=3).orders("gear up crank")
    assert "use h1 on crank" not in ada.choices
    ada.orders("use h1 on crank", "use h1 on burner, overcharge")
    assert (ada.space, ada.machine) == (0, ["crank h1", "burner h1"])


def test_discarding_a_part_first_lowers_a_question_mark():
    _, ada, _ = racing(options=FUSION)
    ada.has("abacus", "frame", pool="h4").orders("discard frame", "use h4 on abacus")
    assert ada.space == 2


def test_a_star_fires_once_for_a_fusion_die_too():
    _, ada, _ = racing(options=FUSION)
    ada.has("buffer", pool="f9").orders("use f9 on buffer")
    assert ada.space == 1


def test_a_white_discard_takes_a_die_of_any_colour():
    _, ada, _ = racing(options=FUSION)
    ada.has("rover: f7 h2 s3", "brush", pool="e1").orders("use e1 on brush")
    assert [line.split()[2] for line in ada.choices] == ["h2", "s3", "e1"]
    ada.orders("choose discard s3")
    assert ada.machine == ["rover f7 h2", "brush e1"]


@pytest.mark.parametrize(
    ("track", "line", "space"),
    [
        ("rails . .", "rails", 2),
        ("steam-pony . .", "pony", 0),
        (". glaciers .", "play sprint, pay", 2),
    ],
)
def test_a_fusion_die_pays_for_rails_the_pony_and_glaciers(track, line, space):
    _, ada, _ = racing(f"{track} finish .", options=FUSION)
    ada.has(pool="f5", stash=["sprint"]).orders(line)
    assert (ada.pool, ada.space, ada.gauge) == ([], space, 0)
