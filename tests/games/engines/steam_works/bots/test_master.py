"""The master bot: what it sees that steady misses, and what it must not see."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

from games.engines.core.simulation.simulate import play
from games.engines.core.turn import Turn
from games.engines.steam_works.bots import master, steady
from games.engines.steam_works.bots.master.assets import assets
from games.engines.steam_works.bots.master.forecast import STAGES, chances, prices
from games.engines.steam_works.bots.valuation.averages import averages_for
from games.engines.steam_works.bots.valuation.weights import STEADY
from games.engines.steam_works.title import TITLE
from tests.games.engines.steam_works.table import Table

ENGINE = TITLE.fullest_engine()
ALMANAC = averages_for(ENGINE.content, STEADY)
QUICK = master.choose.at(60)


def turn(table, bot):
    made = Turn.open(TITLE, ENGINE, table.state, 0).play_out(bot, Random(0))
    return [step.line for step in made]


def last_age(clocks=0, waiting=()):
    """The first seat has one mechanic left in the round, and so has each seat in `waiting`."""
    table = Table(age=3)
    table.works.clocks, table.works.turns = [0, 0, clocks], 11 - len(waiting)
    for seat, player in enumerate(table.works.players):
        player.sent = 3 if seat in (0, *waiting) else 4
    return table


@cache
def positions():
    """Every choice in a game between steady bots."""
    met = []

    def watched(engine, seen, choices, rng):
        met.append((seen, choices))
        return steady.choose(engine, seen, choices, rng)

    play(ENGINE, {"personas": "draft"}, [watched] * 3, "master")
    return [(seen, choices) for seen, choices in met if len(choices) > 1]


def test_it_sees_one_component_feed_another():
    table = last_age().device("steam condenser crescendo")
    assert turn(table, steady.choose)[0] == "pass"
    assert "discard steam, steam with crescendo" in turn(table, master.choose)


def test_it_blocks_the_space_that_would_win_a_rival_the_game():
    table = last_age(waiting=[1]).device("electrical sonnet")
    table.me.money, table.works.players[1].money = 3, 20
    assert turn(table, steady.choose)[0] == "pass"
    assert turn(table, master.choose)[0] == "use 1a"


def test_it_takes_the_last_clock_to_end_the_game_while_it_leads():
    table = last_age(clocks=1).device("clockwork alarm", owner=1)
    table.me.chips, table.works.players[2].money = 6, 30
    table.device("electrical sonnet", owner=2)
    table.me.money = 3
    assert turn(table, steady.choose)[0] not in ("use 1a", "use 2a")
    table.play("; ".join(turn(table, master.choose)))
    assert ENGINE.result(table.state).standings[0].seat == 0


def test_it_leaves_the_last_clock_while_it_trails():
    table = last_age(clocks=1).device("electrical sonnet", owner=1)
    table.me.money, table.works.players[2].chips = 20, 7
    assert turn(table, steady.choose)[0] == "use 1a"
    assert turn(table, master.choose)[0] != "use 1a"


def test_neither_the_seed_nor_the_order_of_the_stacks_changes_its_choice():
    # A blind draw is on offer, and next round's belts hang on the stacks too.
    table, firsts, tops = Table(persona="tobias b").hold("steam condenser"), set(), set()
    for seed in "abcd":
        dealt = ENGINE.setup({"personas": "deal"}, 3, seed).stacks
        for stack, order in zip(table.state.stacks, dealt, strict=True):
            stack.sort(key=lambda tile: order.index(tile) if tile in order else len(order))
        tops.add(table.state.stacks[0][0])
        firsts.add(turn(table, master.choose)[0])
    assert len(tops) > 1
    assert len(firsts) == 1


def test_it_is_repeatable_and_changes_nothing_that_it_is_shown():
    searched = 0
    for seen, choices in positions()[::12]:
        before = deepcopy((seen, choices))
        step = QUICK(ENGINE, seen, choices, Random(1))
        assert (seen, choices) == before
        assert step == QUICK(ENGINE, seen, choices, Random(1))
        searched += step != steady.choose(ENGINE, seen, choices, Random(1))
    assert searched


@pytest.mark.parametrize("effort", [0, 2, 40])
def test_it_gives_one_of_its_choices_within_its_effort(effort, monkeypatch):
    sample, apply, made, most = positions()[::11], ENGINE.apply, [], 0
    monkeypatch.setattr(ENGINE, "apply", lambda *given: made.append(given) or apply(*given))
    for seen, choices in sample:
        made.clear()
        assert master.choose.at(effort)(ENGINE, seen, choices[1:], Random(0)) in choices[1:]
        most = max(most, len(made))
    assert effort * 0.8 <= most <= effort


def test_every_asset_has_its_prices():
    openings = [seen for seen, _ in positions() if seen.works.round and not seen.works.placed]
    names = {name for seen in openings for held in assets(ALMANAC, seen) for name in held}
    assert {"demand", "owns tiles"} <= names <= prices().keys()
    assert {len(row) for row in prices().values()} == {len(STAGES)}


def test_the_forecast_favours_a_seat_with_goods_to_sell():
    table = Table(age=3).device("electrical sonnet", owner=2)
    table.works.players[1].money = 15
    poor, rich, _ = forecast = chances(ALMANAC, ENGINE.observe(table.state, None))
    assert rich > poor
    assert sum(forecast) == pytest.approx(1)
