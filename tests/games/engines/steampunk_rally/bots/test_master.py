"""The master bot: what it sees that steady misses, and what it must not see."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

from games.engines.core.simulation.simulate import play
from games.engines.core.turn import Turn
from games.engines.steampunk_rally.bots import master, steady
from games.engines.steampunk_rally.bots.master.assets import assets
from games.engines.steampunk_rally.bots.master.forecast import LEADER_DISTANCES, prices
from games.engines.steampunk_rally.bots.valuation.paths import distances_of
from games.engines.steampunk_rally.rules import turns
from games.engines.steampunk_rally.title import TITLE
from tests.games.engines.steampunk_rally.table import drafting, racing

ROAD = ". " * 20 + "finish . . ."
QUICK = master.choose.at(150)
EVERYTHING = {"edition": "atomic", "track": "mars", "events": "on", "projects": "on"}
ENGINE = TITLE.engine(TITLE.content(EVERYTHING))


def turn(table, bot):
    made = Turn.open(TITLE, table.engine, table.state, 0).play_out(bot, Random(0))
    return [step.line for step in made]


@cache
def positions():
    """Every choice in a game between steady bots."""
    met = []

    def watched(engine, seen, choices, rng):
        met.append((seen, choices))
        return steady.choose(engine, seen, choices, rng)

    play(ENGINE, TITLE.check(EVERYTHING, 3), [watched] * 3, "master")
    return [(seen, choices) for seen, choices in met if len(choices) > 1]


def test_it_values_a_card_by_the_track_ahead():
    def pick(road, bot):
        table, ada, _ = drafting(road, pick=3)
        table.state.final_round = table.state.round
        parts = ["frame"] * 2
        ada.has(*parts, pool="h h s s", hand=["skates", "rack and pinion"], cogs=0)
        ada.has(pool="h")
        return turn(table, bot)[0]

    rough = ". " + "3 " * 20 + "finish . . ."
    assert pick(ROAD, steady.choose) == pick(rough, steady.choose)
    assert pick(rough, master.choose) == "attach skates"
    assert pick(ROAD, master.choose) == "attach rack and pinion"


def test_it_crosses_the_rough_ground_with_its_smooth_motion():
    def spaces(bot):
        table, ada, _ = racing(". . . 3 3 " + ROAD)
        table.state.final_round = table.state.round
        ada.has("skates", "wheel", pool="s4 h6", bulb=False).orders(*turn(table, bot))
        return ada.space

    assert spaces(master.choose) == 4


def test_it_sheds_its_machine_for_a_burst_only_in_the_last_round():
    def spaces(final_round):
        table, ada, _ = racing(". 3 " + ROAD)
        table.state.final_round = final_round
        ada.has("wheel", "sail", "sail", "skates", pool="h3", bulb=False)
        ada.orders(*turn(table, master.choose))
        return ada.space

    assert (spaces(final_round=0), spaces(final_round=2)) == (0, 1)


def test_neither_the_seed_nor_the_hidden_cards_change_its_choice():
    state = ENGINE.setup(TITLE.check(EVERYTHING, 3), 3, "secrets")
    while state.round < 4 or state.pick < 2:
        turns = {n: Turn.open(TITLE, ENGINE, state, n) for n in state.pending}
        for each in turns.values():
            each.play_out(steady.choose, Random(0))
        ENGINE.resolve(state, {n: each.turn_state for n, each in turns.items()})
    seen, picks, passed = ENGINE.observe(state, 0), set(), set()
    for luck in range(5):
        # Other hands, stashes, projects, decks and dice, behind the same view.
        other, _ = ENGINE.imagine(seen, Random(luck))
        passed.add((other.seed, *other.hands[1], *other.hands[2]))
        [first, *_] = Turn.open(TITLE, ENGINE, other, 0).play_out(QUICK, Random(0))
        picks.add(first.line)
    assert (len(passed), len(picks)) == (5, 1)


def test_it_is_repeatable_and_changes_nothing_that_it_is_shown():
    searched = 0
    for seen, choices in positions()[::9]:
        before = deepcopy((seen, choices))
        step = QUICK(ENGINE, seen, choices, Random(1))
        assert (seen, choices) == before
        assert step == QUICK(ENGINE, seen, choices, Random(1))
        searched += step != steady.choose(ENGINE, seen, choices, Random(1))
    assert searched


@pytest.mark.parametrize("effort", [0, 2, 120])
def test_it_gives_one_of_its_choices_within_its_effort(effort, monkeypatch):
    sample, apply, made, most = positions()[::11], turns.apply, [], 0
    monkeypatch.setattr(turns, "apply", lambda *given: made.append(given) or apply(*given))
    for seen, choices in sample:
        made.clear()
        assert master.choose.at(effort)(ENGINE, seen, choices, Random(0)) in choices
        most = max(most, len(made))
    assert effort * 0.8 <= most <= effort


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (1, EVERYTHING),
        (2, {"edition": "fusion", "track": "machu-picchu", "on-ramp": "on", "events": "on"}),
        (8, {"track": "hoverdrome"}),
    ],
)
def test_it_finishes_whatever_another_player_began(seats, options):
    def meddled(engine, seen, choices, rng):
        step = master.choose.at(60)(engine, seen, choices, rng)
        assert step in choices
        return TITLE.bot("random")(engine, seen, choices, rng) if rng.random() < 0.1 else step

    options = TITLE.check(options, seats)
    bots = [meddled, *[steady.choose] * (seats - 1)]
    assert play(TITLE.engine(TITLE.content(options)), options, bots, "meddled").result.by_the_rules


def test_every_asset_has_its_prices():
    names = set()
    for seen, _ in positions()[50::20]:
        state, _ = ENGINE.imagine(seen, Random(0))
        road = distances_of(ENGINE.content, state.route)
        names.update(*(assets(ENGINE.content, road, racer) for racer in state.racers))
    assert {"parts", "project", "boosts"} <= names <= prices().keys()
    assert {len(row) for row in prices().values()} == {len(LEADER_DISTANCES)}
