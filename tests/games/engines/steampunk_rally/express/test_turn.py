import re

import pytest

from tests.games.engines.steampunk_rally.express.table import building, rolled, sells_all
from tests.games.engines.steampunk_rally.table import drafting

HAND = ["wheel", "wheel", "boiler", "sprint"]


def test_one_turn_builds_vents_rolls_races_and_ranks():
    table, ada, _ = building()
    ada.has("rocket: h2", hand=HAND).will_roll(6, 3)
    assert (table.label, ada.sees.wait) == ("R2 turn", "pick")
    ada.orders("stash d", "attach a", "sell b dice", "sell c cogs", "vent h2")
    assert (ada.sees.wait, ada.pool) == ("pick", ["h", "h"])
    ada.orders("roll")
    assert (ada.sees.wait, ada.pool) == ("race", ["h6", "h3"])
    ada.orders("use h6 h3 on wheel", "done")
    assert (ada.sees.wait, ada.turn.submitted) == ("rank", False)
    ada.orders("rank f g h i j")
    assert ada.turn.submitted
    table.resolve()
    assert (table.label, ada.space) == ("R3 turn", 3)


def test_twins_in_a_hand_are_used_one_at_a_time():
    _, ada, _ = building()
    ada.has(hand=HAND).orders("attach wheel")
    assert "You still hold wheel, boiler and sprint" in ada.refused("roll")
    ada.orders("attach wheel")
    assert "already" in ada.refused("attach wheel")


def test_the_dice_wait_for_the_players_word_and_done_is_that_word_too():
    _, ada, _ = building()
    ada.has(hand=HAND, pool="h").orders("attach a", "attach b", "attach c", "stash d")
    assert (ada.sees.wait, ada.pool) == ("pick", ["h"])
    assert "send 'roll'" in ada.refused("use h on 2")
    assert [made.line for made in ada.orders("done").made] == ["roll"]


@pytest.mark.parametrize("lines", [("roll", "done"), ("done", "done")])
def test_a_done_written_straight_after_the_roll_does_not_throw_the_race_away(lines):
    _, ada, _ = building()
    sells_all(ada.has(pool="e")).orders(*lines)
    assert ada.sees.wait == "race"
    ada.orders("done")
    assert ada.sees.wait == "rank"


def test_undo_goes_back_through_the_stages_as_far_as_the_roll():
    _, ada, _ = building()
    rolled(ada.has(pool="e")).orders("done", "rank e f g i j")
    ada.orders("undo")
    assert (ada.sees.wait, ada.sees.own.ranking) == ("rank", ())
    assert "Your Race is over" in ada.refused("bulb")
    ada.orders("undo")
    assert ada.sees.wait == "race"
    assert "seen a roll" in ada.refused("undo")
    assert "You have rolled" in ada.refused("attach a")
    assert "rolled already" in ada.refused("roll")


def test_a_plan_finishes_the_build_and_the_race_and_leaves_the_ranking():
    _, ada, _ = building()
    ada.orders("sell a dice", "plan 1")
    assert "roll" in ada.turn.steps
    assert (ada.sees.wait, ada.turn.submitted) == ("rank", False)
    assert "Plans are for" in ada.refused("plan 1")


@pytest.mark.parametrize(
    "lines", [("plan 2", "rank h g f l k"), ("rank h g f l k", "plan 2"), ("auto", "rank hgflk")]
)
def test_a_whole_turn_fits_one_message(lines):
    _, ada, _ = building()
    ada.orders("sell a dice", *lines)
    assert ada.turn.submitted
    assert ada.sees.own.ranking == (3, 2, 1, 7, 6)


def test_a_bot_finishes_a_turn_from_any_stage():
    lines = [
        "attach a",
        "sell b dice",
        "sell c cogs",
        "stash d",
        "roll",
        "bulb cogs",
        "done",
        "rank h",
    ]
    for made in range(len(lines) + 1):
        _, ada, _ = building()
        ada.has(hand=HAND).orders(*lines[:made], "auto")
        assert ada.turn.submitted
        assert ada.turn.steps.count("roll") == 1
        assert len(ada.sees.own.ranking) == 5


def test_a_try_rolls_dice_of_its_own():
    _, ada, _ = building()
    sells_all(ada.has(pool="h h h h h h"))
    [tried] = ada.orders("try", "roll").tried
    assert (ada.sees.wait, ada.rolls) == ("pick", 0)
    assert tried.events != ada.orders("roll").made[0].events


def test_there_is_nothing_to_rank_in_the_last_round():
    table, ada, _ = building(". finish . . . .")
    ada.has(stash=["sprint"]).orders("play sprint")
    table.resolve()
    assert (table.state.final_round, ada.sees.own.coming) == (3, [])
    assert "no draft to rank" in ada.refused("rank e")
    rolled(ada).orders("done")
    assert ada.turn.submitted
    table.resolve()
    assert table.result.rounds == 3


def test_crossing_the_line_at_the_limit_of_rounds_earns_a_last_round_with_cards(monkeypatch):
    monkeypatch.setattr("games.engines.steampunk_rally.rules.resolution.ROUND_CAP", 3)
    table, ada, _ = building(". finish . . . .")
    table.resolve()
    ada.has(stash=["sprint"]).orders("play sprint")
    table.resolve()
    assert (table.state.round, table.state.final_round) == (4, 4)
    assert len(ada.sees.own.hand) == 4


@pytest.mark.parametrize("line", ["roll", "rank e"])
def test_by_the_book_the_express_orders_are_refused_with_the_reason(line):
    _, ada, _ = drafting()
    assert re.match("By the book|Only an express", ada.refused(line))
