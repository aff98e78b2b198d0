"""Each example in the Fusion rulebook, then each answer in its FAQ, in the book's order."""

import pytest

from tests.games.engines.steampunk_rally.small_set import FIVE_TILES
from tests.games.engines.steampunk_rally.table import (
    EVENTS,
    FUSION,
    PROJECTS,
    Table,
    drafting,
    racing,
    venting,
)

ZONE = ". artifact artifact . . . . finish ."
TRIPODS = ". tripod . tripod . . . finish ."


def test_example_the_setup_for_two():
    table = Table(FIVE_TILES, options=FUSION)
    assert len(table.state.route.middle) == 3
    assert [len(pile) for pile in table.state.discards.values()] == [1, 1, 1, 1]
    table.start()
    for player, name in zip(table.players, ("ada", "bob"), strict=True):
        assert [part.card for part in player.parts] == [f"{name} cabin", f"{name} motor"]
        assert (player.space, player.gauge, player.cogs, player.pool) == (0, 0, 0, [])
        assert player.bulb
        decks = [table.engine.content.cards[card].deck for card in player.hand]
        assert decks == ["gold", "silver", "copper", "boost"]


def test_example_a_cog_vents_two_pips_from_one_die_or_one_from_each_of_two():
    _, ada, _ = venting(options=FUSION)
    ada.has("wheel: h2 h1 h4").orders("sell a cogs", "vent h2", "vent h1 h4 by 1")
    assert (ada.machine, ada.cogs) == (["wheel h3"], 0)


def test_example_a_steam_five_and_a_heat_one_fire_a_three_twice():
    _, ada, _ = racing(options=FUSION)
    ada.has("rover", pool="s5 h1").orders("use s5 h1 on rover")
    assert ada.space == 2


def test_example_the_run_three_four_five_six():
    _, ada, _ = racing(options=PROJECTS)
    ada.has(pool="h3 s4 e5 h6 h1").orders("run h3 s4 e5 h6")
    assert (ada.level, ada.pool) == (4, ["h1"])


def test_example_a_fusion_die_carries_a_run_past_six():
    _, ada, _ = racing(options=PROJECTS)
    ada.has(pool="h5 s6 f7 f9", cogs=1).orders("lower f9", "run h5 s6 f7 f8")
    assert ada.level == 4


def test_example_three_cogs_gear_a_part_up_for_one_more_motion():
    _, ada, _ = racing(options=FUSION)
    ada.has("crank", pool="h3", cogs=3).orders("gear up crank", "use h3 on crank")
    assert (ada.space, ada.cogs) == (2, 0)


@pytest.mark.parametrize(
    ("firer", "part", "gauges"),
    [
        *((0, "lance", [3, 3, 3]), (1, "lance", [3, 3, 3]), (2, "lance", [2, 2, 3])),
        *((0, "tail", [3, 3, 2]), (1, "tail", [3, 3, 2]), (2, "tail", [3, 3, 3])),
    ],
)
def test_example_two_in_a_fork_are_level_and_both_ahead_of_one_before_it(firer, part, gauges):
    table, *players = racing(". . ( . . | . . ) . finish .", seats=3, options=FUSION)
    for player, space in zip(players, (2, 5, 1), strict=True):
        player.has(part, space=space, gauge=3)
    players[firer].has(pool="h1").orders(f"use h1 on {part}")
    table.resolve()
    assert [player.gauge for player in players] == gauges


def test_everyone_picks_before_the_hands_move_on():
    table, ada, bob = drafting(options=FUSION)
    passed = bob.hand[1:]
    ada.orders("sell a cogs")
    assert ada.choices == []
    assert (table.label, len(ada.hand)) == ("R2 pick 1", 4)
    table.resolve()
    assert (table.label, ada.hand) == ("R2 pick 2", passed)


def test_a_short_deck_is_reshuffled_and_if_still_short_each_seat_keeps_four():
    table, ada, bob = racing(options=FUSION)
    ada.has(*["frame"] * 6)
    bob.has(*["frame"] * 4)
    state = table.state
    state.decks["gold"], state.discards["gold"] = [], ["wheel"] * 3
    state.decks["copper"], state.discards["copper"] = [], []
    table.resolve()
    assert (table.label, state.pending) == ("R3 short deck", [0])
    ada.orders("discard frame", "discard frame")
    table.resolve()
    assert [(player.hand[0], player.hand[2]) for player in (ada, bob)] == [("wheel", "frame")] * 2


def test_the_three_actions_come_in_any_order_and_as_often_as_wanted():
    _, ada, _ = racing(options=FUSION)
    ada.has("wheel", pool="h3 h2 h4", cogs=1)
    ada.orders("use h3 on wheel", "raise h2", "bulb cogs", "use h3 on wheel", "lower h4")
    ada.orders("use h3 on wheel")
    assert ada.space == 3


def test_the_bulb_and_the_dice_may_go_unused():
    table, ada, _ = racing(options=FUSION)
    ada.has("wheel", "sail", pool="h6").orders("done")
    table.resolve()
    assert (ada.space, ada.machine) == (0, ["wheel", "sail"])


def test_the_bulb_is_used_once_a_round_unless_a_boost_lights_it_again():
    _, ada, _ = racing(options=FUSION)
    ada.has(stash=["second wind"]).orders("bulb cogs")
    assert "off until the next round" in ada.refused("bulb cogs")
    ada.orders("play second wind", "bulb cogs")
    assert ada.cogs == 4


def test_the_bulb_fires_every_bulb_part_before_anything_else_is_done():
    _, ada, _ = racing(options=FUSION)
    ada.has("sail", "fuse", "wheel", pool="h3").orders("bulb sail first")
    assert "waiting for your choice" in ada.refused("use h3 on wheel")
    ada.orders("choose cogs")
    assert (ada.space, ada.gauge, ada.cogs) == (1, -1, 2)


def test_lowering_a_die_can_lengthen_a_run():
    _, ada, _ = racing(options=PROJECTS)
    ada.has(pool="h2 s3 e5", cogs=1).orders("lower e5", "run longest")
    assert ada.level == 3


def test_not_every_slot_need_be_filled():
    _, ada, _ = racing(options=FUSION)
    ada.has("wheel", pool="h3 h3 h3").orders("use h3 on wheel")
    assert (ada.space, ada.machine) == (1, ["wheel h3"])


def test_too_few_pips_may_be_placed_to_no_effect():
    table, ada, _ = racing(options=FUSION)
    ada.has("wheel", pool="h2 h1").orders("use h2 on wheel", "use h1 on wheel")
    assert (ada.space, ada.machine) == (0, ["wheel h2 h1"])
    table.resolve()
    assert "You put h2 on Wheel to no effect: it needs 3 pips at once." in table.story(0)


def test_a_slash_is_chosen_anew_for_each_repetition():
    _, ada, _ = racing(options=FUSION)
    ada.has("paddle", pool="s6").orders("use s6 on paddle, motion, cogs, motion")
    assert (ada.space, ada.cogs) == (2, 1)


def test_a_part_may_be_activated_more_than_once_in_a_race():
    _, ada, _ = racing(options=FUSION)
    ada.has("wheel", pool="h3 h6").orders("use h3 on wheel", "use h6 on wheel")
    assert ada.space == 3


@pytest.mark.parametrize(("others", "spaces"), [(0, 3), (1, 2), (4, 1), (5, 0)])
def test_a_question_mark_needs_as_many_pips_as_there_are_parts_with_the_cockpit(others, spaces):
    _, ada, _ = racing(options=FUSION)
    ada.has("abacus", *["frame"] * others, pool="h6").orders("use h6 on abacus")
    assert ada.space == spaces


@pytest.mark.parametrize(("order", "gauge", "cogs"), [("reinforce", 1, 2), ("motion", 3, 0)])
def test_all_effects_resolve_in_the_order_that_the_player_chooses(order, gauge, cogs):
    _, ada, _ = racing(". 2 . finish .", options=FUSION)
    ada.has("ballast", pool="h1", gauge=3).orders(f"use h1 on ballast, {order} first")
    assert (ada.space, ada.gauge, ada.cogs) == (1, gauge, cogs)


def test_dice_leave_their_slots_by_venting_by_an_effect_or_by_a_boost():
    table, ada, _ = venting(options=FUSION)
    ada.has("wheel: h1 h2 h3", "fan", stash=["ice"]).orders("sell a cogs", "vent h1")
    table.resolve()
    ada.has(pool="s1").orders("use s1 on fan, discard h2")
    assert ada.machine == ["wheel h3", "fan s1"]
    ada.orders("play ice")
    assert ada.machine == ["wheel", "fan"]


def test_a_die_just_placed_can_be_discarded_unless_it_is_a_fusion_die():
    _, ada, _ = racing(options=FUSION)
    ada.has("brush", pool="e2 f5").orders("use e2 on brush")
    assert ada.machine == ["brush"]
    ada.orders("use f5 on brush")
    assert ada.machine == ["brush f5"]


def test_damage_may_take_an_inner_part_and_the_rest_are_rearranged():
    table, ada, _ = racing(options=FUSION)
    ada.has("pipe", "pipe", "left cap", gauge=-1)
    ada.orders("arrange 1:d1 2:c1 3:b1 4:a1", "scrap 2")
    table.resolve()
    assert ada.machine == ["pipe", "left cap"]


def test_having_to_lose_the_cockpit_is_an_explosion():
    table, ada, bob = racing(options=FUSION)
    ada.has(space=5, gauge=-2)
    bob.has(space=3, gauge=-1)
    table.resolve()
    assert [(p.space, p.gauge, len(p.parts)) for p in (ada, bob)] == [(2, 0, 1), (3, 0, 1)]


def test_a_gauge_above_zero_carries_over():
    table, ada, _ = racing(options=FUSION)
    ada.has(gauge=2)
    table.play_to("R3 race")
    assert ada.gauge == 2


def test_a_stored_die_is_rolled_again_in_the_next_race():
    table, ada, _ = racing(options=FUSION)
    ada.has("tank", pool="f4")
    table.play_to("R3 pick 4")
    assert ada.parts[1].stored == ["f"]
    table.resolve()
    assert ada.parts[1].stored == []
    assert sum(die[0] == "f" and 4 <= int(die[1]) <= 9 for die in ada.pool) == 1


def test_each_storage_slot_holds_one_die():
    table, ada, _ = racing(options=FUSION)
    assert "2 storage slots" in ada.has("tank", pool="h1 s1 e1").refused("store h1 s1 e1")
    table.resolve()
    assert (len(ada.parts[1].stored), ada.pool) == (2, [])


def test_motion_past_the_last_space_still_counts_and_meets_no_terrain():
    _, ada, _ = racing("3 3 finish .", options=FUSION)
    ada.has("wheel", space=2, pool="h6 h6").orders("use h6 h6 on wheel")
    assert (ada.sees.racers[0].to_go, ada.gauge) == (-4, 0)


def test_the_furthest_wins_though_explosions_leave_nobody_past_the_line():
    table, ada, bob = racing(". . . finish . .", options=FUSION)
    bob.has(space=1)
    ada.has(space=2, pool="e3").orders("use e3 on motor")
    table.play_to("R3 race")
    ada.has(gauge=-2)
    table.resolve()
    assert [standing.seat for standing in table.result.standings] == [1, 0]


def test_everyone_can_see_which_artifact_belongs_to_which_zone():
    table, ada, bob = racing(f". artifact artifact {ZONE}", options=EVENTS, events=["cog"] * 2)
    ada.has(space=2)
    bob.has(space=4)
    table.resolve()
    assert table.engine.observe(table.state, None).drawn == ((1, "omen 0"), (4, "omen 1"))


def test_an_artifact_acts_again_on_a_racer_who_has_met_it_before():
    table, ada, _ = racing(ZONE, options=EVENTS, events=["cog", "damage"])
    ada.has(space=1)
    table.play_to("R4 pick 1")
    assert (ada.cogs, ada.gauge) == (2, 0)


def test_one_tripod_card_serves_every_tripod_space():
    table, ada, bob, cy = racing(TRIPODS, seats=3, options=EVENTS, events=["cog", "damage"])
    ada.has(space=1)
    bob.has(space=3)
    table.resolve()
    assert ([p.cogs for p in (ada, bob, cy)], len(table.state.drawn)) == ([1, 1, 0], 1)


@pytest.mark.parametrize("track", [ZONE, TRIPODS])
def test_each_racer_chooses_its_own_side_of_an_event(track):
    table, ada, bob = racing(track, options=EVENTS, events=["cog / reinforce"])
    ada.has(space=1)
    bob.has(space=1)
    table.resolve()
    ada.orders("choose cogs")
    bob.orders("choose reinforce")
    assert [(p.cogs, p.gauge) for p in (ada, bob)] == [(1, 0), (0, 1)]


def test_the_last_racer_explodes_one_space_back():
    table, ada, bob = racing(options=FUSION)
    ada.has(space=4, gauge=-2)
    bob.has(space=9)
    table.resolve()
    assert ada.space == 3


def test_racers_who_explode_together_all_go_behind_whoever_was_last():
    table, *players = racing(seats=3, options=FUSION)
    for player, space, gauge in zip(players, (9, 4, 6), (-2, -2, 0), strict=True):
        player.has(space=space, gauge=gauge)
    table.resolve()
    assert [player.space for player in players] == [3, 3, 6]


def test_a_slash_gives_one_side_and_must_be_chosen():
    _, ada, _ = racing(options=FUSION)
    ada.has("paddle", pool="s2").orders("use s2 on paddle")
    assert ada.choices == ["choose motion", "choose cogs"]
    ada.orders("choose cogs")
    assert (ada.space, ada.cogs) == (0, 1)


def test_without_a_slash_no_effect_can_be_declined():
    _, ada, _ = racing(options=FUSION)
    assert "not a choice" in ada.has("rocket", pool="h2").refused("use h2 on rocket, cogs")
    ada.orders("use h2 on rocket, motion")
    assert (ada.space, ada.gauge) == (2, -1)


def test_one_die_is_a_run():
    _, ada, _ = racing(options=PROJECTS)
    ada.has(pool="s6").orders("run s6")
    assert ada.level == 1


def test_the_supply_of_dice_never_runs_out():
    _, ada, _ = racing(options=FUSION, trick="40 heat, 20 fusion")
    ada.has(stash=["trick"]).orders("play trick")
    assert len(ada.pool) == 60
