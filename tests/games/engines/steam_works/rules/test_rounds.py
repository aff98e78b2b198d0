"""Turns, the end of a round, ages, the two-player game and scoring."""

from tests.games.engines.steam_works.table import Table


def test_turns_go_clockwise_until_every_mechanic_is_used_and_the_marker_passes_left():
    table, order = Table(), []
    for _ in range(12):
        order.append(table.works.turn)
        table.play("pass")
    assert order == [0, 1, 2, 0, 1, 2, 1, 2, 0, 1, 2, 0]


def test_passing_collects_one_mechanics_wage_and_the_player_goes_on():
    table = Table(age=2).play("pass").pass_until(0).play("pass")
    assert table.me.money == 6
    assert table.pass_until(0).play("take steam").goods() == {"money": 4, "steam": 1}


def test_the_wage_is_paid_before_the_space_gives_anything():
    table = Table().powered("automaton").powered("monetiser")
    table.me.money, table.me.sent = 0, 1
    assert "Write 'pass'" in table.refusal("use 2")


def test_a_seat_that_cannot_pay_passes_by_itself():
    table = Table()
    table.me.money = 0
    table.play("pass", "pass", "pass")
    assert (table.works.turn, table.me.money) == (1, 1)
    assert table.story()[-1] == "Ann could only pass, and collected £1."


def test_a_seat_with_no_vacant_space_passes_by_itself():
    table = Table(persona="tobias b", age=3)
    table.me.money = 9
    for space in ("p1", "p2", "p3"):
        table.pass_until(0).play(f"use {space}; done")
    assert table.play("pass", "pass").me.sent == 4


def test_a_seat_that_cannot_pay_is_still_asked_about_its_automaton():
    table = Table().powered("automaton")
    table.me.money = 0
    table.play("use 1", "pass", "pass", "take steam")
    assert (table.goods(), table.me.automaton) == ({"steam": 1}, "used")


def test_a_source_holds_one_mechanic_until_the_round_ends():
    table = Table().device("clockwork clockwork monetiser").play("use 1a")
    assert "taken" in table.refusal("use 1a")
    assert "1a or 1b" in table.refusal("use 1")
    assert "use 1a" in table.play("use 1b").pass_the_round().choices


def test_ones_own_device_gives_no_clock_and_no_bonus():
    table = Table().device("steam amplicondenser").play("use 1")
    assert (table.goods(), table.works.clocks) == ({"money": 5, "steam": 3}, [3, 9, 9])


def test_a_declined_component_gives_no_bonus_but_the_clock_is_earned():
    for tile, turn in [
        ("miscellanerie", "use 1; done"),
        ("inflator", "use 1 without inflator; done"),
    ]:
        table = Table().powered(tile, owner=1).play(turn)
        assert (table.goods(), table.goods(1)) == ({"money": 5}, {"money": 5, "clocks": 1})


def test_a_component_that_cannot_be_paid_for_is_skipped():
    table = Table().device("steam distiller inflator", owner=1).play("use 1")
    assert (table.goods(), table.turn) == ({"money": 5, "chips": 1}, None)


def test_components_work_in_the_order_of_the_players_choice():
    table = Table().device("clockwork librarifier manufacturer").belt("a", "- monetiser")
    table.hold("clockwork").play("use 1; take monetiser; build clockwork, monetiser")
    assert table.tiles_of(2) == "clockwork monetiser"


def test_belts_keep_their_gaps_then_drop_the_rightmost_close_up_and_refill():
    table = Table().belt("a", "rack alarm sourcer upgrader").belt("b", "rack distiller - turbine")
    table.stack(1, "monetiser condenser librarifier manufacturer manufacturer")
    table.device("clockwork librarifier").play("use 1; take sourcer", "take rack at b1")
    assert table.works.belts[0] == ["rack", "alarm", "", "upgrader"]
    assert table.pass_the_round().works.belts == [
        ["alarm", "upgrader", "monetiser", "condenser"],
        ["distiller", "turbine", "librarifier", "manufacturer"],
        [""] * 5,
        [""] * 6,
    ]
    assert table.state.stacks[0] == ["manufacturer", "rack"]


def test_an_empty_lock_brings_the_next_age_with_a_mechanic_and_a_belt():
    table = Table()
    for age, belts in [(2, [True, True, True, False]), (3, [True] * 4)]:
        table.works.clocks[age - 2] = 0
        assert table.works.age == age - 1
        table.pass_the_round()
        assert (table.works.age, table.works.turns_left(0)) == (age, age + 1)
        assert [all(belt) for belt in table.works.belts] == belts


def test_the_game_ends_with_the_round_in_which_the_last_lock_empties():
    table = Table(age=3).powered("monetiser", owner=1)
    table.works.clocks = [0, 0, 1]
    assert table.engine.result(table.play("use 1").state) is None
    assert table.engine.result(table.pass_the_round().state).by_the_rules


def test_a_short_stack_brings_the_next_age_and_its_mechanic():
    table = Table().belt("a", "").stack(1, "rack rack").pass_the_round()
    assert (table.works.age, table.works.clocks, table.works.turns_left(0)) == (2, [0, 9, 9], 3)
    assert all(table.works.belts[2])


def test_a_stack_that_just_fills_its_belts_is_not_short():
    table = Table().belt("a", "").stack(1, "rack rack rack rack").pass_the_round()
    assert (table.works.age, table.state.stacks[0]) == (1, [])


def test_an_earlier_ages_short_stack_does_not_count():
    assert Table(age=2).belt("a", "").stack(1, "").pass_the_round().works.age == 2


def test_a_short_third_stack_ends_the_game():
    table = Table(age=3).stack(3, "chrome").pass_the_round()
    assert table.engine.result(table.state).by_the_rules


def test_a_game_that_nobody_ends_is_scored_after_round_30():
    table = Table()
    table.works.round = 29
    assert table.engine.result(table.pass_the_round().state) is None
    result = table.engine.result(table.pass_the_round().state)
    assert (table.works.round, result.by_the_rules, len(result.standings)) == (30, False, 3)


def test_with_two_players_a_visit_pays_a_coin_and_no_clock():
    table = Table(2).powered("monetiser", owner=1).play("use 1")
    assert (table.goods(1), table.works.clocks) == ({"money": 6}, [1, 6, 6])


def test_with_two_players_a_coin_goes_each_round_and_the_last_unlocks_the_age():
    table = Table(2).pass_the_round()
    assert (table.works.age, table.works.clocks) == (1, [1, 6, 6])
    assert (table.pass_the_round().works.age, table.works.clocks) == (2, [0, 6, 6])


def test_with_two_players_no_coin_goes_if_the_age_was_ending_anyway():
    table = Table(2).powered("monetiser", owner=1).powered("monetiser")
    table.play("use 1", "use 2").pass_the_round()
    assert (table.works.age, table.works.clocks) == (2, [0, 6, 6])


def places(table):
    table.works.ended = "clocks"
    return [(s.seat, s.place, s.score) for s in table.engine.result(table.state).standings]


def test_the_score_is_chips_clocks_and_built_tiles_but_not_basic_sources_or_the_supply():
    table = (
        Table().device("electrical chrome iterator").device("steamwork converter").hold("chrome")
    )
    table.me.chips, table.me.clocks = 10, 20
    assert places(table)[0] == (0, 1, 10 + 20 + 3 + 2)


def test_a_tie_goes_to_the_most_money_sources_and_tiles_together():
    table = Table().hold("steam rack", seat=1).hold("money", seat=2)
    assert places(table) == [(1, 1, 0), (2, 2, 0), (0, 3, 0)]


def test_a_further_tie_is_shared_and_leftovers_never_beat_prestige():
    table = Table().hold("steam", seat=1).hold("money", seat=2).hold("money " * 9)
    table.works.players[1].chips = table.works.players[2].clocks = 1
    assert places(table) == [(1, 1, 1), (2, 1, 1), (0, 3, 0)]


def test_one_rounds_end_brings_two_ages_if_the_new_stack_is_short_too():
    works = Table().belt("a", "").stack(1, "").stack(2, "haiku").pass_the_round().works
    assert (works.age, works.turns_left(0), works.clocks) == (3, 4, [0, 0, 9])


def test_the_round_waits_for_an_automaton_which_may_pass_for_nothing():
    table = Table(persona="augustus b").play(*["pass"] * 6)
    assert (table.works.round, table.choices[-1]) == (1, "pass with automaton")
    assert (table.play("pass").works.round, table.me.money) == (2, 6)
