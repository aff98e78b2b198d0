import pytest

from tests.games.engines.steampunk_rally.table import PROJECTS, drafting, racing, venting

JUMP = ". . . jump jump . . . . . . . finish . ."


def attack(table, card="bomb"):
    table.players[0].has(stash=[card]).orders(f"play {card}")
    table.resolve()


def test_a_boost_left_ready_saves_a_part_from_an_attack_in_the_race():
    table, _, bob = racing()
    bob.has("wheel", "fan", "tank", stash=["patch"]).orders("play patch if hit")
    attack(table)
    assert (table.label, len(bob.machine), bob.stash) == ("R3 pick 1", 3, [])
    assert "patch" in table.state.discards["boost"]


@pytest.mark.parametrize(("card", "gauge"), [("patch", 2), ("purse", 0), ("sprint", 0)])
def test_a_boost_left_ready_is_kept_if_it_would_save_nothing(card, gauge):
    table, _, bob = racing()
    bob.has("wheel", "fan", "tank", stash=[card], gauge=gauge).orders(f"play {card} if hit")
    attack(table)
    assert bob.stash == [card]


def test_a_boost_left_ready_is_kept_if_the_part_that_it_spared_would_be_stranded():
    table, _, bob = racing(cockpit="right", trick="reinforce")
    bob.has("frame", "top cap", stash=["trick"]).orders("scrap frame", "play trick if hit")
    attack(table)
    assert (bob.machine, bob.stash) == ([], ["trick"])


def test_a_boost_left_ready_is_not_spent_on_the_racers_own_damage():
    table, _, bob = racing()
    bob.has("wheel", "fan", stash=["patch"], gauge=-1).orders("play patch if hit")
    table.resolve()
    assert (len(bob.machine), bob.stash) == (1, ["patch"])


def test_an_attack_in_the_vent_phase_is_answered_when_its_damage_would_cost_a_part():
    table, _, bob = venting()
    bob.has("wheel", "fan", stash=["patch"]).orders("play patch if hit")
    attack(table)
    assert (bob.gauge, bob.stash) == (-2, ["patch"])
    table.resolve()
    assert (len(bob.machine), bob.stash) == (2, [])


def test_damage_from_the_vent_phase_that_is_mended_in_the_race_needs_no_answer():
    table, _, bob = venting()
    bob.has("wheel", stash=["patch"], gauge=1).orders("play patch if hit")
    attack(table)
    bob.orders("bulb reinforce")
    table.resolve()
    assert (bob.machine, bob.stash) == (["wheel"], ["patch"])


def test_an_attack_in_the_draft_is_answered_at_once_if_the_gauge_hits_bottom():
    table, _, bob = drafting()
    bob.has("wheel", "fan", stash=["patch"], gauge=-7).orders("play patch if hit")
    attack(table)
    assert (table.label, len(bob.machine), bob.stash) == ("R2 pick 2", 2, [])


def test_last_rounds_attack_sets_off_no_answer():
    table, _, bob = racing()
    bob.has("wheel", "fan", stash=["patch"], gauge=2).orders("play patch if hit")
    attack(table)
    table.play_to("R3 race")
    bob.has(gauge=-1)
    table.resolve()
    assert bob.stash == ["patch"]


@pytest.mark.parametrize(("later", "parts"), [([], 3), (["cancel patch if hit"], 1)])
def test_an_answer_stands_from_round_to_round_until_it_is_cancelled(later, parts):
    table, _, bob = racing()
    bob.has("wheel", "fan", "tank", stash=["patch"]).orders("play patch if hit")
    table.play_to("R3 race")
    assert "cancel patch if hit" in bob.choices
    bob.orders(*later)
    attack(table)
    assert len(bob.machine) == parts


def test_an_answer_lapses_with_its_card_and_does_not_pass_to_a_later_copy():
    table, _, bob = drafting()
    bob.has(stash=["patch"]).orders("play patch if hit", "play patch")
    table.resolve()
    assert "no card left ready" in bob.has(stash=["patch"]).refused("cancel patch if hit")


def test_two_copies_are_played_together_where_one_would_not_stop_the_explosion():
    table, _, bob = racing(trick="hit 5 all")
    bob.has("wheel", stash=["patch"] * 3, space=5).orders("play patch if hit")
    attack(table, "trick")
    assert (table.label, bob.space, bob.machine, bob.stash) == ("R3 pick 1", 5, ["wheel"], [])


def test_only_the_card_that_is_enough_is_spent():
    table, _, bob = racing(trick="reinforce")
    bob.has("wheel", "fan", stash=["trick", "patch"])
    bob.orders("play trick if hit", "play patch if hit")
    attack(table)
    assert (len(bob.machine), bob.stash) == (2, ["trick"])


def test_an_answer_that_is_not_enough_is_kept_for_the_last_chance():
    table, _, bob = racing(trick="hit 4 all")
    bob.has("wheel", stash=["patch", "purse"]).orders("play patch if hit")
    attack(table, "trick")
    assert (table.label, bob.stash) == ("R2 last chance", ["patch", "purse"])


def test_an_answer_that_stops_the_explosion_spares_the_table_a_last_chance():
    table, _, bob = racing()
    bob.has(stash=["patch", "purse"]).orders("play patch if hit")
    attack(table)
    assert (table.label, bob.machine) == ("R3 pick 1", ["bob motor"])


def test_an_attack_made_in_a_last_chance_is_answered_too():
    table, ada, bob = racing()
    bob.has(stash=["bomb"])
    ada.has(stash=["bomb", "patch"]).orders("play bomb", "play patch if hit")
    table.resolve()
    bob.orders("play bomb")
    table.resolve()
    assert (ada.machine, ada.stash) == (["ada motor"], [])


def test_motion_left_ready_wins_back_ground_lost_to_a_push():
    table, _, bob = racing(JUMP)
    bob.has(space=6, stash=["sprint", "sprint"]).orders("play sprint if hit")
    attack(table, "hook")
    assert (bob.space, bob.stash) == (6, ["sprint"])


@pytest.mark.parametrize("track", [JUMP, ". . . . 2 . . . finish ."], ids=["falls back", "rough"])
def test_motion_left_ready_is_kept_if_it_would_gain_nothing_or_cost_a_part(track):
    table, _, bob = racing(track, trick="push 3 ahead")
    bob.has("wheel", "fan", space=5, stash=["sprint"]).orders("play sprint if hit")
    attack(table, "trick")
    assert (bob.space, bob.stash) == (2, ["sprint"])


@pytest.mark.parametrize("firer", [0, 2])
def test_an_any_time_shield_left_ready_wards_off_a_boost_from_any_seat(firer):
    table, _, bob, _ = venting(seats=3, trick="shield, cog")
    bob.has(stash=["trick"]).orders("play trick if hit")
    table.players[firer].has(stash=["bomb"]).orders("play bomb")
    table.resolve()
    assert (bob.gauge, bob.cogs, bob.stash) == (0, 1, [])


def test_a_shield_left_ready_is_not_spent_on_a_rivals_part():
    table, ada, bob = racing(trick="shield")
    bob.has(stash=["trick"], gauge=1).orders("play trick if hit")
    ada.has("cannon", pool="h1").orders("use h1 on cannon")
    table.resolve()
    assert (bob.gauge, bob.stash) == (0, ["trick"])


@pytest.mark.parametrize(("stash", "revealed"), [([], "dome"), (["patch"], "")])
def test_a_secret_project_left_ready_is_spent_only_if_no_boost_will_do(stash, revealed):
    table, _, bob = racing(options=PROJECTS)
    bob.has("wheel", "fan", project="dome", level=2, stash=stash)
    bob.orders("reveal if hit", *(f"play {card} if hit" for card in stash))
    attack(table)
    assert (len(bob.machine), bob.revealed) == (2, revealed)


def test_a_pick_still_goes_in_by_itself_and_its_boost_can_be_left_ready_afterwards():
    table, _, bob = drafting()
    bob.has(hand=["patch", "wheel", "fan", "tank"]).orders("stash patch")
    assert bob.turn.submitted
    bob.orders("play patch if hit")
    assert bob.turn.submitted
    table.resolve()
    bob.orders("sell a cogs")
    assert bob.turn.submitted
    table.play_to("R2 race")
    attack(table)
    assert (bob.machine, bob.stash) == (["bob motor"], [])


def test_a_boost_answers_no_attack_in_the_wait_in_which_it_is_stashed():
    table, _, bob = drafting()
    bob.has("wheel", "fan", hand=["patch", "wheel", "fan", "tank"], gauge=-7)
    bob.orders("stash patch", "play patch if hit")
    attack(table)
    assert (bob.machine, bob.stash) == ([], ["patch"])


def test_taking_a_pick_back_takes_back_the_answer_that_needed_it():
    _, _, bob = drafting()
    bob.has(hand=["patch", "wheel", "fan", "tank"]).orders("stash patch")
    bob.orders("play patch if hit")
    [undone] = bob.turn.reopen().made[0].events
    assert (undone.facts, bob.turn.steps) == (("stash patch", "done", "play patch if hit"), [])


def test_a_vent_shield_cannot_be_held_ready_once_the_turn_is_in():
    _, _, bob = venting()
    bob.has(stash=["cage"]).orders("sell a cogs", "done")
    assert "Send 'undo' first" in bob.refused("play cage if hit")


def test_rivals_cannot_tell_that_a_card_is_left_ready():
    seen = []
    for lines in ([], ["play patch if hit"]):
        table, ada, bob = racing()
        bob.has(stash=["patch"], gauge=2).orders(*lines)
        attack(table)
        seen.append((ada.sees, table.story(0), table.story()))
    assert seen[0] == seen[1]


def test_only_cards_that_could_save_something_are_listed():
    _, _, bob = racing()
    bob.has(stash=["patch", "sprint", "purse", "cage"])
    listed = [line for line in bob.choices if line.endswith("if hit")]
    assert listed == ["play patch if hit", "play sprint if hit"]


def test_if_needed_on_a_card_that_is_no_shield_is_pointed_to_if_hit():
    _, _, bob = racing()
    assert "Write 'play patch if hit'" in bob.has(stash=["patch"]).refused("play patch if needed")


def test_a_solo_racer_has_nobody_to_answer():
    _, ada = racing(seats=1)
    assert "solo game" in ada.has(stash=["patch"]).refused("play patch if hit")
    assert "play patch if hit" not in ada.choices


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("Don't play Patch if I'm hit", "cancel patch if hit"),
        ("cancel play patch if hit", "cancel patch if hit"),
        ("cancel reveal if hit", "cancel reveal if hit"),
        ("withdraw my project if attacked", "cancel reveal if hit"),
        ("cancel dome if hit", "cancel reveal if hit"),
    ],
)
def test_an_answer_is_cancelled_in_several_wordings(line, stored):
    _, _, bob = racing(options=PROJECTS)
    bob.has(project="dome", level=2, stash=["patch"]).orders("play patch if hit", "reveal if hit")
    assert bob.orders(line).made[0].line == stored


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("bulb cogs, then if I'm hit then play patch", ["play patch if hit"]),
        ("bulb cogs then if hit play patch then done", ["play patch if hit", "done"]),
        ("bulb cogs, then if it rains then play patch", []),
    ],
)
def test_an_order_is_never_cut_off_from_its_if(line, stored):
    _, _, bob = racing()
    bob.has(stash=["patch"]).orders(line)
    assert (bob.turn.steps[1:], bob.stash) == (stored, ["patch"])


def test_the_steady_bot_leaves_reinforcement_ready_but_not_motion():
    table, _, bob = racing(trick="motion, 3 damage")
    bob.has(stash=["patch", "trick"], gauge=3).orders("auto")
    assert bob.turn.steps[-2:] == ["play patch if hit", "done"]
    table.resolve()
    assert [answer.card for answer in bob.sees.own.if_hit] == ["patch"]
