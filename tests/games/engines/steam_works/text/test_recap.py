"""The news in a Steam Works mail, and the story of a whole game."""

from functools import cache
from itertools import chain, pairwise
from random import Random
from statistics import median

import pytest

from games.engines.core.events import Event
from games.engines.core.turn import Turn
from games.engines.steam_works.text.tally import tally
from games.engines.steam_works.title import TITLE
from tests.games.engines.steam_works.table import Table

ENGINE = TITLE.fullest_engine()
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve"]


@cache
def game(seats, bot="steady"):
    """Who played each phase, its events, and the final scores."""
    state, rng = ENGINE.setup({"personas": "draft"}, seats, f"recap {seats}"), Random(seats)
    players, phases = [], []
    while ENGINE.pending(state):
        turn = Turn.open(TITLE, ENGINE, state, state.works.turn)
        turn.play_out(TITLE.bot(bot), rng)
        players.append(turn.seat)
        phases.append(ENGINE.resolve(state, {turn.seat: turn.turn_state}))
    return players, phases, ENGINE.progress(state)[1]


def news(table, viewer=0):
    return ENGINE.recap([table.events], NAMES, viewer)


def words(lines):
    return len(" ".join(lines).split())


def test_each_rival_gets_a_line_and_the_viewers_income_comes_first():
    table = Table(seats=4).device("clockwork monetiser").device("steam condenser")
    table.hold("clockwork monetiser", seat=3).play("pass")
    table.events.clear()
    table.play("use 1a", "use 2a", "use p3; build clockwork, monetiser")
    assert news(table) == [
        "2 visits to your devices earned you 2 prestige.",
        "Bob took £3.",
        "Cat took 2 steam sources.",
        "Dan built device 3 with Monetiser (+1 prestige).",
    ]


def test_what_a_rival_earned_from_visits_is_not_put_down_to_their_own_turn():
    table = Table().device("clockwork monetiser", owner=1).play("use 1a", "use p2; take steam")
    assert "Bob took 1 steam source (+1 prestige from visits)." in news(table)


def test_a_tile_added_to_the_viewers_device_is_told():
    table = Table().device("clockwork upgrader").hold("monetiser", seat=1)
    table.play("pass", "use 1a; add monetiser to 1 layout 1")
    assert "Bob added Monetiser to your device 1." in news(table)
    assert "1 visit to your devices earned you 2 prestige." in news(table)


def test_a_pass_that_the_viewer_had_no_say_in_is_told():
    forced = [[Event("passed", 0, (0, 1, "money", 1))]]
    assert ENGINE.recap(forced, NAMES, 0) == ["You could only pass, and took £1."]


def test_the_viewers_own_last_turn_is_not_news_but_those_played_for_them_since_are():
    money, steam = ("", 3, 0, 0, ""), ("", 0, 0, 1, "steam")
    phases = [[Event("gained", 0, money)], [Event("gained", 1, money)], [Event("gained", 0, steam)]]
    assert ENGINE.recap(phases[:2], NAMES, 0) == ["Bob took £3."]
    assert ENGINE.recap(phases, NAMES, 0) == ["You took 1 steam source.", "Bob took £3."]


def test_a_glance_tells_the_latest_rival_first_and_nothing_of_my_own_turn():
    phases = [[Event("gained", seat, ("", seat + 1, 0, 0, ""))] for seat in range(3)]
    assert ENGINE.recap_briefly(phases, NAMES, 0) == ["Cat took £3.", "Bob took £2."]


def test_a_new_round_and_a_new_age_lead_the_news():
    table = Table().pass_the_round()
    assert news(table)[0] == "Round 2 has begun."
    table.works.clocks[0] = 0
    assert news(table.pass_the_round())[0].startswith("Round 3 has begun, and it is now Age II")


@pytest.mark.parametrize("bot", ["steady", "random"])
@pytest.mark.parametrize("seats", [2, 3, 5])
def test_the_prestige_that_the_news_counts_is_the_score(seats, bot):
    _, phases, scores = game(seats, bot)
    counted = tally(ENGINE.content, chain.from_iterable(phases))
    assert [counted[seat].prestige for seat in range(seats)] == list(scores)


def test_the_news_is_short_after_one_turn_and_bounded_after_forty():
    players, phases, _ = game(4)
    mine = [number for number, seat in enumerate(players) if seat == 0]
    between = [ENGINE.recap(phases[a:b], NAMES, 0) for a, b in pairwise(mine)]
    assert median(map(words, between)) <= 80
    for start in range(len(phases) - 40):
        lines = ENGINE.recap(phases[start : start + 40], NAMES, 0)
        assert len(lines) <= 4 + 3
        assert words(lines) <= 170


def test_no_phases_make_no_news():
    assert ENGINE.recap([], NAMES, 0) == ENGINE.recap_game([], NAMES, None) == []


def test_a_games_story_tells_who_led_and_when_the_winner_went_ahead():
    def clocks(seat, number):
        return [Event("clock", seat)] * number

    phases = [
        [Event("round", 0, (1,))],
        [*clocks(1, 2), Event("age", None, (2, "clocks")), Event("round", 1, (2,))],
        [*clocks(0, 5), Event("age", None, (3, "clocks")), Event("round", 2, (3,))],
        [*clocks(1, 1), Event("over", None, ("clocks",))],
    ]
    assert ENGINE.recap_game(phases, NAMES, None) == [
        "Bob led after Age I, with 2 prestige.",
        "Ann led after Age II, with 5 prestige.",
        "Ann took the lead for good in round 2.",
        "Ann had the best round: 5 prestige in round 2.",
    ]


@pytest.mark.parametrize("seats", [2, 4])
def test_a_whole_game_is_a_few_lines(seats):
    assert 4 <= len(ENGINE.recap_game(game(seats)[1], NAMES, 0)) <= 6
