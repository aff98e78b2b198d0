"""Which motion pays for a canal, in a move that has both kinds."""

from random import Random

import pytest

from games.engines.steampunk_rally.bots import steady
from tests.games.engines.core.test_free_text import played
from tests.games.engines.steampunk_rally.table import FUSION, racing, venting


def moving(track, trick="2 motion, smooth", line="play trick", **fields):
    _, ada, _ = racing(f"{track} . . finish .", options=FUSION, trick=trick)
    ada.has(stash=["trick"], **fields).orders(line)
    return ada


@pytest.mark.parametrize(("payer", "space", "gauge"), [("smooth", 3, -3), ("motion", 2, 0)])
def test_the_player_chooses_which_motion_pays_for_a_canal(payer, space, gauge):
    ada = moving(". canal 3")
    assert ada.choices == ["choose smooth pays", "choose motion pays"]
    ada.orders(f"choose {payer} pays")
    assert (ada.space, ada.gauge) == (space, gauge)


def test_smooth_motion_pays_unasked_when_there_is_no_terrain_to_spare():
    ada = moving(". canal .")
    assert (ada.space, ada.sees.own.question) == (3, "")


def test_an_order_line_can_say_which_motion_pays_even_where_nobody_would_be_asked():
    assert moving(". canal .", line="play trick, motion pays").space == 2


def test_smooth_motion_may_be_spent_on_terrain_before_a_canal_that_then_stops_the_move():
    ada = moving(". 3 canal", "motion, smooth", "play trick, motion pays")
    assert (ada.space, ada.gauge) == (1, 0)


def test_smooth_motion_cannot_be_left_unspent_to_stay_out_of_a_canal():
    assert moving(". canal canal", "motion, smooth", "play trick, motion pays").space == 1


def test_two_smooth_points_are_never_spent_on_one_canal():
    assert moving(". canal .", "2 smooth", "play trick, motion pays").space == 2


def test_a_canal_that_ordinary_motion_pays_for_has_its_terrain():
    ada = moving(". canal .", line="play trick, motion pays", weather=True)
    assert (ada.space, ada.gauge) == (2, -1)


def test_an_earlier_seats_weather_counts_on_a_canal_that_ordinary_motion_paid_for():
    table, ada, bob = venting(". canal . . finish .", options=FUSION, trick="2 motion, smooth")
    ada.has(stash=["storm"]).orders("sell a cogs", "play storm")
    bob.has(stash=["trick"]).orders("sell a cogs", "play trick, motion pays")
    table.resolve()
    assert (bob.space, bob.gauge) == (2, -1)


def test_the_branch_is_chosen_before_the_payment():
    ada = moving(". ( canal 3 | . . . )", line="play trick, left")
    assert (ada.space, ada.sees.own.question) == (0, "canal")


@pytest.mark.parametrize(("terrain", "gauge", "payer"), [(3, 0, "motion"), (1, 3, "smooth")])
def test_steady_keeps_its_smooth_motion_for_terrain_that_would_cost_parts(terrain, gauge, payer):
    ada = moving(f". canal {terrain}", gauge=gauge)
    engine = ada.table.engine
    choices = engine.choices(ada.table.state, ada.turn.turn_state)
    step = steady.choose(engine, ada.sees, choices, Random(0))
    assert engine.format(step) == f"choose {payer} pays"


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Pay 1 smooth motion", "choose smooth pays"),
        ("keep the smooth for the terrain", "choose motion pays"),
        ("pay with ordinary motion", "choose motion pays"),
    ],
)
def test_the_payment_is_understood_in_a_persons_own_words(text, orders):
    assert played(moving(". canal 3").turn, text) == orders
