import pytest

from tests.games.engines.steampunk_rally.express.table import building, sells_all
from tests.games.engines.steampunk_rally.table import FUSION, OPEN_ROAD, venting

PICK = "sell a cogs"


def stormy(*lines, track=OPEN_ROAD, trick="4 motion", firers=(0,), **mover):
    """The middle seat of three plays these lines, in a Vent Phase with a storm."""
    table, _, bob, _ = venting(track, seats=3, trick=trick)
    for firer in firers:
        table.players[firer].has(stash=["storm"]).orders(PICK, "play storm")
    bob.has(stash=["trick", "cage", "storm", "patch"], **mover).orders(*lines)
    table.resolve()
    return table, bob


def test_weather_counts_for_the_vent_motion_of_a_later_seat():
    table, bob = stormy(PICK, "play trick")
    assert (bob.space, bob.gauge) == (4, -4)
    told = "You took 4 damage for moving in the weather of Ada's Storm (gauge -4)."
    assert told in table.story(1)


def test_weather_misses_the_vent_motion_of_an_earlier_seat():
    _, bob = stormy(PICK, "play trick", firers=[2])
    assert (bob.gauge, bob.weather) == (0, True)


def test_weather_misses_motion_made_before_the_last_pick():
    _, bob = stormy("play trick", PICK)
    assert bob.gauge == 0


@pytest.mark.parametrize(
    ("trick", "track", "gauge"),
    [
        ("4 motion", ". . 2 . . . finish .", -5),
        ("4 smooth", OPEN_ROAD, 0),
        ("3 motion, smooth", OPEN_ROAD, -3),
        ("3 motion, smooth", ". . 2 . . . finish .", -3),
        ("2 motion, 2 smooth", ". . 2 . . . finish .", -2),
        ("glide, 4 motion", OPEN_ROAD, 0),
        ("4 motion", ". finish .", -1),
    ],
)
def test_a_later_seat_takes_what_it_would_have_taken_had_it_seen_the_weather(trick, track, gauge):
    _, unaware = stormy(PICK, "play trick", trick=trick, track=track)
    _, aware = stormy(PICK, "play storm", "play trick", trick=trick, track=track, firers=[])
    assert unaware.gauge == aware.gauge == gauge


@pytest.mark.parametrize("order", [("storm", "trick"), ("trick", "storm")])
def test_a_space_is_charged_once_though_the_mover_plays_weather_too(order):
    _, bob = stormy(PICK, *(f"play {card}" for card in order))
    assert bob.gauge == -4


@pytest.mark.parametrize(
    ("trick", "cards", "gauge", "cogs"),
    [
        ("4 motion", ("trick", "patch"), 1, 2),
        ("motion", ("trick", "patch"), 3, 3),
        ("4 motion", ("patch", "trick"), -1, 4),
    ],
)
def test_reinforcing_after_the_move_mends_the_weathers_damage_before_it_gives_cogs(
    trick, cards, gauge, cogs
):
    plays = [f"play {card}" for card in cards]
    _, unaware = stormy(PICK, *plays, trick=trick, gauge=3)
    _, aware = stormy(PICK, "play storm", *plays, trick=trick, gauge=3, firers=[])
    assert (unaware.gauge, unaware.cogs) == (aware.gauge, aware.cogs) == (gauge, cogs)


def test_cogs_that_were_spent_meanwhile_mend_none_of_the_weathers_damage():
    table, ada, bob = venting(trick="4 motion")
    ada.has(stash=["storm"]).orders(PICK, "play storm")
    bob.has("wheel: h6", stash=["trick", "patch"], gauge=3)
    bob.orders(PICK, "play trick", "play patch", "vent h6")
    table.resolve()
    assert (bob.gauge, bob.cogs) == (0, 0)
    assert "You gave back 1 cog for reinforcement that now fits on the gauge." in table.story(1)


def test_two_earlier_storms_are_charged_once():
    table, ada, bob, cy = venting(seats=3)
    for firer in (ada, bob):
        firer.has(stash=["storm"]).orders(PICK, "play storm")
    cy.has(stash=["sprint"]).orders(PICK, "play sprint")
    table.resolve()
    assert cy.gauge == -2


@pytest.mark.parametrize(
    "lines", [["play cage"], ["play cage if needed"], ["play storm", "play cage if needed"]]
)
def test_a_shield_keeps_an_earlier_seats_weather_off_vent_motion(lines):
    _, bob = stormy(PICK, "play trick", *lines)
    assert (bob.gauge, "cage" in bob.stash) == (0, False)


def test_weather_that_takes_the_gauge_below_its_bottom_costs_parts_at_once():
    table, bob = stormy(PICK, "play trick", gauge=-4)
    assert (table.label, bob.gauge, bob.machine) == ("R2 race", -7, [])


def test_in_an_express_race_weather_spares_this_rounds_vent_motion():
    table, ada, bob = building(options=FUSION)
    sells_all(ada.has(stash=["storm"])).orders("play storm")
    sells_all(bob.has(stash=["sprint"], gauge=3)).orders("play sprint")
    table.resolve()
    assert (bob.space, bob.gauge, bob.weather) == (2, 3, True)
