"""Traps, canals and fusion factories."""

import pytest

from tests.games.engines.steampunk_rally.table import FUSION, drafting, racing

TRAP = ". steam-trap+3 . . . finish ."
CANAL = ". canal . . . . finish ."
FACTORY = "fusion-factory . . finish ."


@pytest.mark.parametrize(
    ("answer", "pool", "gauge"),
    [("pay", "h1 s5 f4", 0), ("pay f4", "h1 s2 s5", 0), ("no pay", "h1 s2 s5 f4", -3)],
)
def test_a_trap_takes_a_die_of_its_colour_or_a_fusion_die_or_does_its_damage(answer, pool, gauge):
    _, ada, _ = racing(TRAP, options=FUSION)
    ada.has(pool="h1 s2 s5 f4", stash=["sprint"]).orders("play sprint")
    assert "no h1 on offer" in ada.refused("choose pay h1")
    ada.orders(f"choose {answer}")
    assert (ada.space, ada.pool, ada.gauge) == (2, pool.split(), gauge)


@pytest.mark.parametrize("lines", [["use s4 on skates"], ["play hover", "play sprint"]])
def test_smooth_motion_does_not_spare_a_trap(lines):
    _, ada, _ = racing(TRAP, options=FUSION)
    ada.has("skates", pool="s4" * (len(lines) == 1), stash=["hover", "sprint"]).orders(*lines)
    assert (ada.space, ada.gauge) == (2, -3)


def test_an_unrolled_die_disarms_a_trap_in_the_draft():
    _, ada, _ = drafting(TRAP, options=FUSION)
    ada.has(stash=["head of steam", "sprint"]).orders("play head of steam", "play sprint, pay")
    assert (ada.pool, ada.gauge) == (["s"], 0)


def test_a_trap_does_nothing_to_a_racer_going_back_or_standing_on_it():
    table, ada, bob = racing(TRAP, options=FUSION)
    bob.has(space=3)
    ada.has(stash=["hook"]).orders("play hook")
    table.play_to("R4 pick 1")
    assert (bob.space, bob.machine) == (1, ["bob motor"])


@pytest.mark.parametrize(
    ("line", "space"),
    [("use h3 on wheel", 0), ("use h6 on wheel", 1), ("use h6 h3 on wheel", 2), ("use s2 on 3", 1)],
)
def test_a_canal_takes_two_motion_from_one_activation_or_one_smooth(line, space):
    _, ada, _ = racing(CANAL, options=FUSION)
    ada.has("wheel", "skates", pool="h3 h6 s2").orders(line)
    assert ada.space == space


def test_lone_points_do_not_add_up_at_a_canal():
    _, ada, _ = racing(CANAL, options=FUSION)
    ada.has("wheel", "sail", "sail", pool="h3").orders("bulb cogs", "use h3 on wheel")
    assert ada.space == 0


@pytest.mark.parametrize("line", ["play sprint", "rails", "reveal", "use h3 on crank"])
def test_a_boost_rails_a_project_and_a_geared_part_are_each_one_activation(line):
    _, ada, _ = racing("rails canal canal . finish .", options=FUSION)
    ada.has("crank", pool="h3 e1", cogs=3, stash=["sprint"], project="moon gun", level=6)
    ada.orders("gear up crank", f"{line}, motion" if line == "reveal" else line)
    assert ada.space == 1


def test_an_overcharge_adds_to_a_point_that_a_canal_held_up():
    _, ada, _ = racing(". canal canal . finish .", options=FUSION)
    ada.has("burner", pool="h2").orders("use h2 on burner, overcharge")
    assert ada.space == 2


def test_a_lone_point_takes_the_dry_branch_and_two_may_choose():
    _, ada, _ = racing(". ( canal | . . ) . finish .", options=FUSION)
    ada.has("wheel", pool="h3 h6").orders("use h3 on wheel")
    assert ada.space == 2
    ada.orders("undo", "use h6 on wheel")
    assert ada.choices == ["choose left", "choose right"]


def test_smooth_motion_that_enters_a_canal_spares_no_terrain_as_well():
    _, ada, _ = racing(". 3 canal . finish .", options=FUSION)
    ada.has("hybrid", pool="h4").orders("use h4 on hybrid, smooth pays")
    assert (ada.space, ada.gauge) == (2, -3)


def test_a_point_that_a_canal_would_waste_frees_smooth_motion_for_the_terrain():
    _, ada, _ = racing(". 3 canal canal finish .", options=FUSION, trick="2 motion, smooth")
    ada.has(stash=["trick"]).orders("play trick")
    assert (ada.space, ada.gauge) == (2, 0)


@pytest.mark.parametrize(
    ("line", "left"),
    [("done", "wheel h2"), ("canal h2", "wheel h5"), ("canal none", "wheel h5 h2")],
)
def test_ending_the_race_in_a_canal_may_wash_one_die_out(line, left):
    table, ada, _ = racing(CANAL, options=FUSION)
    ada.has("wheel: h5 h2", space=1).orders(line)
    table.resolve()
    assert ada.machine == [left]


def test_a_canal_washes_nothing_out_in_the_draft_or_in_passing():
    table, ada, _ = drafting(CANAL, options=FUSION)
    ada.has("wheel: h5", space=1)
    table.play_to("R2 race")
    ada.has(stash=["sprint"]).orders("canal h5", "play sprint")
    assert "not in a canal" in ada.refused("canal h5")
    table.resolve()
    assert ada.machine == ["wheel h5"]


def test_discarding_a_die_in_a_canal_is_told_the_order_for_it():
    _, ada, _ = racing(CANAL, options=FUSION)
    assert "'canal h5'" in ada.has("wheel: h5 h2", space=1).refused("discard h5")


def test_the_site_washes_out_a_die_on_a_part_that_damage_will_spare():
    table, ada, _ = racing(CANAL, options=FUSION)
    ada.has("wheel: h6", "rocket: h1", space=1, gauge=-1).orders("scrap wheel")
    table.resolve()
    assert ada.machine == ["rocket"]


def test_a_factory_sells_any_number_of_fusion_dice_at_two_cogs_each():
    _, ada, _ = racing(FACTORY, options=FUSION)
    ada.has(cogs=5).will_roll(1, 6)
    ada.orders("buy", "buy a fusion die")
    assert ada.pool == ["f4", "f9"]
    assert "costs 2 cogs, and you have 1" in ada.refused("buy")


def test_a_factory_is_open_in_the_draft():
    _, ada, _ = drafting(FACTORY, options=FUSION)
    ada.orders("sell a cogs", "buy")
    assert (ada.pool, ada.cogs) == (["f"], 0)


def test_a_factory_cannot_be_used_in_the_middle_of_a_move():
    _, ada, _ = racing(". fusion-factory ( . | . ) . finish .", options=FUSION)
    ada.has(cogs=2, stash=["sprint"]).orders("play sprint")
    assert (ada.space, "waiting for your choice" in ada.refused("buy")) == (1, True)
