"""Artifacts, tripods, the play direction, and the questions that events leave for the next pick."""

import pytest

from games.engines.core.errors import OptionError
from tests.games.engines.steampunk_rally.table import EVENTS, FUSION, Table, fusion, racing

ZONES = ". artifact artifact . artifact artifact . . finish . ."
TRIPOD = ". . . tripod . . . finish . ."
SLASH = "2 cogs / reinforce"


def met(*events, track=TRIPOD, parts=(), **fields):
    """A table at the pick after Ada has ended a round on space 3."""
    table, ada, bob = racing(track, options=EVENTS, events=events)
    ada.has(*parts, space=3, **fields)
    table.resolve()
    return table, ada, bob


def test_events_are_only_for_machu_picchu_and_mars():
    with pytest.raises(OptionError, match="Machu Picchu or Mars"):
        Table(options=fusion("events", edition="atomic", track="swiss-alps"))


def test_without_events_their_spaces_are_plain_and_the_token_turns_each_round():
    table, ada, _ = racing(TRIPOD, options=FUSION)
    ada.has(space=3)
    table.resolve()
    assert (ada.cogs, table.state.drawn, table.state.direction) == (0, (), -1)


def test_both_spaces_of_a_zone_share_its_artifact_and_each_zone_has_its_own():
    table, *players = racing(ZONES, seats=3, options=EVENTS, events=["cog", "2 cogs", "3 cogs"])
    for player, space in zip(players, (1, 2, 5), strict=True):
        player.has(space=space)
    table.resolve()
    assert [player.cogs for player in players] == [1, 1, 2]


def test_passing_through_draws_nothing_and_leaves_the_direction_alone():
    table, ada, _ = racing(ZONES, options=EVENTS)
    ada.has("wheel", pool="h6 h3").orders("use h6 h3 on wheel")
    table.resolve()
    assert (table.state.drawn, table.state.direction) == ((), 1)


def test_an_event_that_carries_a_racer_into_another_zone_does_not_set_that_off():
    table, ada, _ = racing(ZONES, options=EVENTS, events=["2 motion", "cog"])
    ada.has(space=2)
    table.resolve()
    assert (ada.space, ada.cogs, len(table.state.drawn)) == (4, 0, 1)


def test_tripods_are_drawn_afresh_each_round_and_reshuffled_when_they_run_out():
    table, ada, _ = met("cog", "2 cogs")
    table.play_to("R6 pick 1")
    assert ada.cogs == 6


def test_each_draw_shows_an_arrow_that_orders_the_event_and_passes_the_hands():
    table, *players = racing(TRIPOD, seats=3, options=EVENTS)
    arrows = set()
    for player in players:
        player.has(space=3)
    for number in range(3, 9):
        table.play_to(f"R{number} pick 1")
        arrow = players[0].sees.direction
        order = [event.seat for event in table.events if event.kind == "met-event"]
        assert order == [0, 1, 2][::arrow]
        passed = players[0].hand[1:]
        table.resolve()
        assert players[arrow].hand == passed
        arrows.add(arrow)
    assert arrows == {1, -1}


def test_dice_from_an_event_are_kept_unrolled_for_the_next_race():
    _, ada, _ = met("fusion, steam", pool="h3")
    assert sorted(ada.pool) == ["f", "s"]


def test_damage_from_an_event_waits_on_the_gauge_for_the_next_damage_phase():
    table, ada, _ = met("damage", "cog")
    assert (ada.gauge, ada.machine) == (-1, ["ada motor"])
    table.play_to("R4 pick 1")
    assert (ada.gauge, ada.machine) == (0, [])


def test_an_event_below_the_gauge_takes_parts_by_the_scrap_order():
    _, ada, _ = met("8 damage", parts=["wheel", "frame"], scrap=[2])
    assert (ada.gauge, ada.machine) == (-7, ["frame"])


def test_an_event_can_explode_a_racer_who_is_towed_back_before_the_deal():
    table, ada, bob = racing(TRIPOD, options=EVENTS, events=["9 damage, heat"])
    ada.has(space=3)
    bob.has(space=2)
    table.resolve()
    assert (ada.space, ada.gauge, ada.machine, ada.pool) == (1, 0, [], ["h"])
    assert (table.label, ada.exploded) == ("R3 pick 1", False)


def test_events_go_by_the_positions_after_explosions():
    table, ada, bob = racing(TRIPOD, options=EVENTS)
    ada.has(space=6, gauge=-2)
    bob.has(space=4)
    table.resolve()
    assert (ada.space, ada.cogs) == (3, 1)


def test_an_events_move_takes_the_least_damaging_branch_and_pays_no_toll():
    track = ". . . tripod ( 1 3 | heat-trap+2 . ) . finish ."
    _, ada, _ = met("heat, 2 motion", track=track)
    assert (ada.space, ada.gauge, ada.pool) == (7, -2, ["h"])


@pytest.mark.parametrize(("gauge", "space", "left"), [(1, 7, 0), (0, 6, 0), (-1, 6, -1)])
def test_an_events_move_takes_the_short_branch_if_that_costs_no_part(gauge, space, left):
    track = ". . . tripod ( 1 | . . ) . . finish ."
    table, ada, _ = racing(track, options=EVENTS, events=["2 motion" + ", damage" * (gauge < 0)])
    ada.has("frame", "frame", space=3, gauge=max(gauge, 0))
    table.resolve()
    assert (ada.space, ada.gauge) == (space, left)


def test_an_events_move_keeps_its_smooth_motion_for_terrain_that_would_cost_a_part():
    _, ada, _ = met("2 motion, smooth", track=". . . tripod canal 1 . . finish .")
    assert (ada.space, ada.gauge) == (5, 0)


def test_crossing_the_line_by_an_event_makes_the_coming_round_the_last():
    table, *_ = met("4 motion")
    assert "Round 3 is the last." in table.story()


def test_a_move_chosen_with_the_next_pick_counts_as_made_in_that_draft():
    table, ada, _ = met("4 motion / cog")
    ada.orders("choose motion")
    table.resolve()
    assert "Round 4 is the last." in table.story()


def test_the_last_round_has_no_events():
    table, ada, _ = racing(TRIPOD, options=EVENTS, events=["2 motion"])
    table.state.final_round = 2
    ada.has(space=3)
    table.resolve()
    assert (table.label, ada.space) == ("R2 over", 3)


@pytest.mark.parametrize("order", [1, -1])
def test_an_events_question_is_answered_before_or_after_the_next_pick(order):
    table, ada, _ = met(SLASH)
    assert (table.label, ada.sees.own.question) == ("R3 pick 1", "slash")
    first, second = ["choose cogs", "sell a dice"][::order]
    ada.orders(first)
    assert ada.refused("done")
    ada.orders(second)
    assert (ada.cogs, ada.turn.submitted) == (2, True)
    table.resolve()
    assert ada.sees.own.question == ""


def test_a_new_pick_undoes_an_answer_after_the_old_one_and_keeps_one_before_it():
    _, ada, _ = met(SLASH)
    ada.orders("sell a dice", "choose cogs")
    ada.orders("sell b dice")
    assert (ada.cogs, ada.turn.submitted) == (0, False)
    ada.orders("undo all", "choose reinforce", "sell a dice")
    ada.orders("sell b dice")
    assert (ada.gauge, ada.turn.submitted) == (1, True)


def test_undo_asks_an_events_question_again():
    _, ada, _ = met(SLASH)
    ada.orders("choose cogs", "undo", "choose reinforce")
    assert (ada.cogs, ada.gauge) == (0, 1)


def test_an_events_die_is_chosen_with_the_pick_and_its_other_effects_come_at_once():
    _, ada, _ = met("discard any, cog", parts=["rover: h5 s2"])
    assert (ada.cogs, ada.sees.own.question) == (1, "die")
    ada.orders("choose discard s2")
    assert ada.machine == ["rover h5"]


def test_a_question_with_nothing_left_to_choose_lapses():
    table, ada, _ = met("discard any", parts=["rover: h5 s2"])
    ada.orders("discard rover", "sell a dice")
    assert ada.turn.submitted
    table.resolve()
    assert ada.due == ()


def test_an_events_question_and_a_discard_bonus_are_asked_in_turn():
    _, ada, _ = met(SLASH, parts=["sieve", "rover: h5 s2"])
    ada.orders("sell a dice", "choose discard h5", "choose cogs")
    assert (ada.machine[1], ada.cogs, ada.turn.submitted) == ("rover s2", 2, True)


def test_an_answer_that_explodes_the_racer_still_leaves_it_a_pick():
    table, ada, _ = met("9 damage / retreat 1")
    ada.orders("choose damage", "sell a cogs")
    table.resolve()
    assert (ada.space, ada.machine, table.label) == (0, [], "R3 pick 2")


def test_an_events_question_waits_out_a_short_deck():
    table, ada, _ = racing(TRIPOD, options=EVENTS, events=[SLASH])
    ada.has(*["frame"] * 6, space=3)
    table.state.decks["copper"], table.state.discards["copper"] = [], []
    table.resolve()
    assert (table.label, ada.sees.own.question) == ("R3 short deck", "")
    ada.orders("discard frame", "discard frame")
    table.resolve()
    assert ada.sees.own.question == "slash"
