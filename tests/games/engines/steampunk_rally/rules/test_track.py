import pytest

from tests.games.engines.steampunk_rally.table import FORK, drafting, racing


def test_terrain_is_taken_on_every_space_entered():
    _, ada, _ = racing("3 2 . 3 1 finish .")
    ada.has("wheel", pool="h6 h3").orders("use h6 h3 on wheel")
    assert (ada.space, ada.gauge) == (3, -5)


def test_smooth_motion_ignores_terrain_and_glaciers():
    _, ada, _ = racing(". 3 glaciers 1 . finish .")
    ada.has("skates", pool="s6 h1").orders("use s6 on skates")
    assert (ada.space, ada.gauge, ada.pool) == (3, 0, ["h1"])


def test_smooth_motion_in_a_mixed_move_is_spent_on_the_worst_spaces():
    _, ada, _ = racing(". 1 3 . finish .")
    ada.has("hybrid", pool="h4").orders("use h4 on hybrid")
    assert (ada.space, ada.gauge) == (2, -1)


@pytest.mark.parametrize(("branch", "space", "gauge"), [("left", 3, -4), ("right", 5, 0)])
def test_a_fork_is_asked_about_or_stated_ahead(branch, space, gauge):
    _, ada, bob = racing(FORK)
    ada.has("wheel", pool="h6 h3").orders("use h6 h3 on wheel", f"go {branch}")
    bob.has("wheel", pool="h6 h3").orders(f"use h6 h3 on wheel, {branch}")
    assert (ada.space, ada.gauge) == (bob.space, bob.gauge) == (space, gauge)


def test_ahead_and_behind_leave_out_racers_on_the_other_branch():
    table, ada, bob, cy, dee = racing(FORK, seats=4, trick="hit 1 ahead, hit 2 behind")
    bob.has(space=7, gauge=3)
    cy.has(space=3, gauge=3)
    dee.has(space=1, gauge=3)
    ada.has(space=2, stash=["trick"]).orders("play trick")
    table.resolve()
    assert (bob.gauge, cy.gauge, dee.gauge) == (3, 2, 1)


@pytest.mark.parametrize(
    ("branch", "dice", "back_to"), [("left", "s4 s4", 3), ("right", "s6 s6", 7)]
)
def test_going_back_through_a_merge_is_by_the_branch_the_racer_came_by(branch, dice, back_to):
    table, ada, bob = racing(FORK)
    bob.has("skates", space=1, pool=dice).orders(f"use {dice} on skates, {branch}")
    assert bob.space == 9
    ada.has(stash=["hook"]).orders("play hook")
    table.resolve()
    assert bob.space == back_to


def test_going_back_through_a_merge_never_passed_is_by_the_first_branch_and_takes_no_terrain():
    table, ada, bob = racing(FORK)
    bob.has(space=8)
    ada.has(stash=["hook"]).orders("play hook")
    table.resolve()
    assert (bob.space, bob.gauge, bob.machine) == (2, 0, ["bob motor"])


def test_past_the_last_space_the_count_goes_on_with_no_terrain():
    table, ada, _ = racing(". finish . 1")
    ada.has("wheel", pool="h6 h6 h6", weather=True, gauge=3).orders("use all heat on wheel")
    assert (ada.space, ada.gauge) == (6, 1)
    table.play_to("R3 over")
    assert table.winners_summary == "6 past the line, 2 parts"


@pytest.mark.parametrize(
    ("challenge", "die"), [("coal-mine", "h4"), ("newcomen-engine", "s4"), ("power-station", "e4")]
)
def test_a_supplier_sells_its_die_for_a_cog_as_often_as_cogs_last(challenge, die):
    _, ada, _ = racing(f"{challenge} . finish .")
    ada.has(cogs=2).will_roll(4, 4)
    ada.orders("buy", "buy a die")
    assert (ada.pool, ada.cogs) == ([die, die], 0)
    assert "you have none" in ada.refused("buy")


def test_a_supplier_sells_no_other_colour_and_serves_in_the_draft_too():
    _, ada, _ = drafting("coal-mine . finish .")
    assert "only heat" in ada.has(cogs=1).refused("buy steam")
    ada.orders("buy heat")
    assert ada.pool == ["h"]


@pytest.mark.parametrize(
    ("challenge", "line"), [("coal-mine", "buy"), ("rails", "rails"), ("steam-pony", "pony")]
)
def test_there_is_no_pause_at_a_challenge_during_a_move(challenge, line):
    _, ada, _ = racing(f". {challenge} . . finish .")
    ada.has("wheel", pool="h6 e1 s1", cogs=1).orders("use h6 on wheel")
    assert ada.space == 2
    assert "must end there" in ada.refused(line)


@pytest.mark.parametrize(("rails", "gauge"), [("rails", -3), ("smooth-rails", 0)])
def test_rails_give_two_motion_for_an_electricity_die(rails, gauge):
    _, ada, _ = racing(f"{rails} 1 2 . finish .")
    assert "take electricity" in ada.has(pool="e1 e5 h1").refused("rails h1")
    ada.orders("rails")
    assert (ada.space, ada.gauge, ada.pool) == (2, gauge, ["e5", "h1"])


def test_the_steam_pony_gives_three_cogs_for_a_steam_die_once_a_game():
    table, ada, _ = racing("steam-pony . finish .")
    ada.has(pool="s1").orders("pony s1")
    assert (ada.cogs, ada.pool) == (3, [])
    table.resolve()
    assert "once a game" in ada.has(pool="s").refused("pony")


def test_glaciers_take_a_heat_die_or_do_two_damage_each():
    _, ada, _ = racing(". glaciers glaciers . finish .")
    ada.has("wheel", pool="h6 h1 h2").orders("use h6 on wheel")
    assert ada.choices == ["choose pay h1", "choose pay h2", "choose no pay"]
    ada.orders("choose pay h2", "choose no pay")
    assert (ada.space, ada.gauge, ada.pool) == (2, -2, ["h1"])


def test_glaciers_ask_nothing_of_a_racer_with_no_heat():
    _, ada, _ = racing(". glaciers . finish .")
    ada.has("wheel", pool="h6").orders("use h6 on wheel")
    assert (ada.space, ada.gauge) == (2, -2)


def test_dice_gained_outside_the_race_can_pay_tolls_unrolled():
    _, ada, _ = drafting("rails glaciers . finish .")
    ada.has(pool="e h").orders("rails, pay")
    assert (ada.space, ada.gauge, ada.pool) == (2, 0, [])


def test_glaciers_and_crowds_do_nothing_to_a_racer_moving_back():
    table, ada, bob = racing(". crowd glaciers . finish .", cockpit="left")
    bob.has("left cap", space=3)
    ada.has(stash=["hook"]).orders("play hook")
    table.resolve()
    assert (bob.space, bob.cogs, bob.machine) == (1, 0, ["left cap"])


def test_a_race_that_ends_on_a_jump_falls_back_to_its_edge():
    table, ada, bob = racing(". 1 jump jump . finish .")
    ada.has("skates", pool="s6").orders("use s6 on skates")
    bob.has("skates", pool="s6 s2").orders("use s6 on skates", "use s2 on skates")
    table.resolve()
    assert (ada.space, ada.machine, bob.space) == (1, ["skates s6"], 4)


def test_a_jump_holds_a_racer_until_the_race_ends():
    table, ada, _ = drafting(". . jump . finish .")
    ada.has(stash=["sprint"]).orders("play sprint")
    table.play_to("R2 race")
    assert ada.space == 2
    table.resolve()
    assert ada.space == 1


def test_effects_on_other_seats_come_before_jumps():
    table, ada, bob = racing(". . jump jump . . finish .")
    bob.has(space=5)
    ada.has(stash=["hook"]).orders("play hook")
    table.resolve()
    assert bob.space == 1


@pytest.mark.parametrize(
    ("parts", "cogs"), [(["left cap", "top cap"], 3), ([""], 1), (["frame"], 0)]
)
def test_a_crowd_pays_five_cogs_less_one_for_each_open_valve_in_passing(parts, cogs):
    _, ada, _ = racing(". crowd . finish .")
    ada.has(*parts, stash=["sprint"]).orders("play sprint")
    assert ada.cogs == cogs


def test_the_site_arranges_the_invention_before_a_crowd_counts_its_valves():
    _, ada, _ = racing(". crowd . finish .", cockpit="right bottom")
    ada.has("frame", "frame", "elbow", stash=["sprint"])
    ada.orders("arrange 1:a1 2:b1 3:c1 4:d1", "play sprint")
    assert ada.cogs == 1
