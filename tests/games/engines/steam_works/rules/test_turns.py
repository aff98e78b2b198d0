"""A turn by post: shortcuts, `done`, `undo`, `try`, looking ahead, and what the player is told."""

from random import Random

import pytest

from tests.games.engines.steam_works.table import Table


def test_a_first_line_places_the_mechanic_on_the_personas_space_for_it():
    table = Table().hold("clockwork monetiser").play("build clockwork, monetiser")
    assert [placed.space for placed in table.works.placed] == ["p3"]


def test_a_refused_first_line_places_no_mechanic():
    table = Table().belt("a", "rack alarm").belt("b", "")
    assert table.refusal("take alarm")
    assert (table.works.placed, table.me.sent) == ([], 0)


def test_a_mechanic_that_has_done_nothing_waits_for_done():
    table = Table().play("use p3")
    assert table.works.turn == 0
    assert table.play("done").works.turn == 1


def test_done_declines_the_choices_but_keeps_what_comes_free_after_them():
    table = Table().device("gears monetiser librarifier").play("use 1; done")
    assert table.goods() == {"money": 11}


def test_naming_sources_that_came_by_themselves_does_not_hold_up_the_turn():
    table = Table().device("steam condenser").play("use 1; take steam")
    assert (table.goods(), table.turn) == ({"money": 5, "steam": 2}, None)


def test_naming_more_sources_than_came_is_refused():
    assert "Nothing here" in Table().refusal("take steam; take steam")
    assert "Nothing here" in Table().device("steam condenser").refusal("use 1; take clockwork")


def test_a_source_that_a_persona_gives_unasked_may_be_the_first_line():
    table = Table(persona="tobias b").hold("monetiser")
    assert table.play("take clockwork; build clockwork, monetiser").goods() == {"money": 5}


def test_naming_the_activation_that_came_with_an_instafactor_does_not_repeat_it():
    table = Table().device("clockwork instafactor").hold("clockwork monetiser")
    table.play("use 1; build clockwork, monetiser; activate 2")
    assert (table.me.money, table.turn) == (6, None)


def test_paying_a_price_by_hand_is_explained():
    table = Table().device("clockwork instafactor").hold("clockwork monetiser")
    assert "paid for you" in table.refusal("pay 2")
    assert "paid for you" in table.refusal("use 1; pay 2")


def test_two_components_that_could_do_it_must_be_told_apart():
    table = Table().device("clockwork rack librarifier").belt("a", "- alarm").belt("b", "")
    assert "with librarifier" in table.refusal("use 1; take alarm")
    assert table.play("take alarm with rack").goods() == {"money": 4, "alarm": 1}


def test_a_refusal_gives_the_reason_of_each_component_that_may_have_been_meant():
    table = Table().device("universal haiku anthem").hold("steam")
    table.me.money = 2
    assert "That costs £3, and you have £2." in table.refusal("use 1; pay 3")


def test_any_of_the_components_with_an_owners_bonus_may_be_left_out_together():
    table = Table().device("steam inflator amplicondenser monetiser converter", owner=1)
    assert "use 1a without amplicondenser, inflator" in table.choices


def test_layouts_are_asked_about_only_when_they_differ():
    assert Table().hold("steam condenser").play("build steam, condenser").turn is None
    table = Table(persona="broderick b").hold("steam converter condenser")
    table.play("build steam, converter, condenser")
    assert table.choices[:2] == ["layout 1", "layout 2"]
    assert "no layout 999" in table.refusal("layout 999")
    assert table.play("layout 2").goods() == {"money": 5}


def test_undo_takes_back_the_wage_the_clock_and_the_bonus():
    table = Table().device("steam inflator distiller", owner=1).hold("steam")
    table.me.sent = 1
    assert table.play("use 1").works != table.state.works
    assert table.play("undo").works == table.state.works


def test_undo_stops_at_a_draw():
    table = Table().device("steam turbine distiller").stack(1, "rack alarm").hold("steam")
    table.play("use 1; peek 1", "keep rack", "undo all")
    assert table.choices == ["keep rack", "keep alarm"]
    assert "seen a roll or a draw" in table.refusal("undo")


def test_try_changes_nothing():
    table = Table().powered("monetiser", owner=1)
    report = table.send("try use 1")
    assert [event.kind for event in report.tried[0].events] == ["sent", "clock", "gained"]
    assert (table.works, table.turn.steps) == (table.state.works, [])


def test_try_does_not_show_the_top_of_a_stack():
    def tried(stack):
        return Table().powered("turbine").stack(1, stack).send("try use 1; draw 1").tried

    assert tried("rack alarm sourcer") == tried("sourcer rack alarm")


def foreseen(table, seat):
    return table.engine.foresee(table.engine.observe(table.state, seat), Random(0))


def test_the_foreseen_turn_of_a_waiting_seat_has_the_spaces_as_they_are():
    table = Table().powered("monetiser").play("use 1")
    state, left = foreseen(table, 2)
    assert (table.engine.pending(state), left) == ([2], 2)
    assert state.works.placed == table.works.placed


def test_the_foreseen_turn_of_the_seat_to_move_is_the_one_after_this():
    state, left = foreseen(Table(), 0)
    assert (state.works.players[0].sent, left) == (1, 1)


def test_after_a_seats_last_mechanic_the_next_round_is_foreseen_with_no_invented_tile():
    table = Table().belt("a", "rack alarm").play("take steam", "pass", "pass", "pass")
    table.works.clocks[0] = 0
    state, left = foreseen(table, 0)
    works = state.works
    assert (works.round, works.age, works.marker, works.placed, left) == (2, 2, 1, [], 0)
    assert works.belts[0] == ["alarm", "", "", ""]


@pytest.mark.parametrize(("clocks", "number"), [(0, 9), (5, 30)])
def test_nothing_is_foreseen_after_the_last_round(clocks, number):
    table = Table(age=3)
    table.me.sent, table.works.turn = 4, 1
    table.works.clocks[2], table.works.round = clocks, number
    assert foreseen(table, 0) is None


def test_a_visit_is_told_from_the_readers_side():
    table = Table().device("steam inflator distiller", owner=1).hold("steam")
    assert table.play("use 1; discard steam").story(viewer=1)[1:] == [
        "You earned a clock for the visit.",
        "Ann took 1 prestige.",
        "You took 1 prestige as the Inflator's owner.",
        "Ann gave 1 steam source for £5.",
    ]


def test_both_of_the_turbines_tiles_are_told_to_all():
    table = Table().powered("turbine").stack(1, "rack alarm").play("use 1; peek 1", "keep rack")
    told = "Ann kept the Scroll Rack, and put the Alarm Chronometer under the stack."
    assert table.story(viewer=2)[-1] == told


def test_a_component_that_could_not_be_used_is_told_apart_from_one_that_ran_dry():
    table = Table().device("steam distiller iterator").play("use 1; done")
    assert table.story()[-1] == "Ann could not use the Distiller."
    table = Table().device("steam distiller iterator").hold("steam").play("use 1; discard steam")
    assert table.story()[-1] == "Ann could not use the Distiller again."


def test_a_build_is_told_with_its_tiles():
    table = Table().hold("clockwork monetiser").play("build clockwork, monetiser")
    assert table.story(0)[-1] == "You built device 1 from 1 clockwork source and the Monetiser."


@pytest.mark.parametrize(
    ("device", "turn", "reason"),
    [
        ("steam manufacturer", "use 1; build steam, haiku", "exactly 3 tiles"),
        ("steam condenser", "use p3; build steam, haiku", "needs electrical power"),
        ("steam statue", "use 1; discard steam, steam", "only 1 Steam Source"),
    ],
)
def test_an_order_for_an_effect_that_cannot_be_used_at_all_is_told_why(device, turn, reason):
    assert reason in Table().device(device).hold("steam haiku").refusal(turn)


def test_naming_the_automaton_that_came_by_itself_does_not_hold_up_the_turn():
    table = Table().powered("automaton").play("use 1; take my automaton")
    assert (table.me.automaton, table.goods(), table.turn) == ("ready", {"money": 5}, None)


def test_undo_goes_back_past_a_stored_step_that_the_rules_no_longer_allow():
    table = Table().device("universal ubiquity haiku anthem sonnet").hold("steam")
    table.belt("a", "rack alarm").play("use 1; take rack; pay 1; discard steam")
    table.turn.steps.insert(3, "take alarm at a2 with ubiquity")
    table.play("try; pay 2", "undo")
    assert table.turn.steps == ["use 1a", "take rack at a1 with ubiquity", "pay 1 with haiku"]
    assert table.goods() == {"money": 4, "chips": 1, "steam": 1, "rack": 1}
