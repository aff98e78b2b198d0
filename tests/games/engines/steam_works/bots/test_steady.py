"""The steady bot, and the balance of the house values in its games."""

from functools import cache
from random import Random

import pytest

from games.engines.core.simulation.simulate import play
from games.engines.core.simulation.survey import Survey, batch_of, measure
from games.engines.steam_works.bots import steady
from games.engines.steam_works.measures import SHARES
from games.engines.steam_works.title import TITLE
from tests.games.engines.steam_works.table import Table

ENGINE = TITLE.fullest_engine()


def auto(table):
    return [made.line for made in table.send("auto").made]


def without_belts(table):
    for letter in "abcd":
        table.belt(letter, "")
    return table


def last_turn():
    """The first seat's last of the game."""
    table = without_belts(Table(age=3))
    table.works.clocks, table.works.turns, table.me.sent = [0, 0, 0], 9, 3
    return table


def test_it_builds_what_it_holds():
    table = without_belts(Table()).hold("clockwork monetiser")
    assert "build clockwork, monetiser" in auto(table)


def test_it_builds_a_manufacturer_when_its_supply_has_piled_up():
    table = Table(age=2).hold("electrical manufacturer condenser turbine upgrader sourcer")
    assert "build electrical, manufacturer" in auto(table.play("use p3"))


def test_it_builds_with_the_power_that_makes_a_tile_useful():
    # With the others a Librarifier reaches belts that are still locked.
    table = Table().hold("clockwork electrical librarifier")
    assert "build clockwork, librarifier" in auto(table.play("use p3"))


def test_it_takes_the_source_that_its_tile_needs():
    assert "take steam" in auto(without_belts(Table()).hold("distiller"))


def test_it_visits_a_rival_who_has_something_better():
    table = Table(age=2).device("electrical sonnet", owner=1)
    table.me.money = 20
    assert auto(table)[:2] == ["use 1a", "pay 4 with sonnet"]


@pytest.mark.parametrize("mine", [1, 2])
def test_it_gives_no_clock_for_what_it_has_itself(mine):
    table = last_turn()
    for number in (1, 2):
        table.device("steam inflator", owner=int(number != mine))
    assert auto(table)[0] in (f"use {mine}a", "use p4")
    assert table.works.players[1].clocks == 0


def test_it_passes_when_a_wage_would_buy_nothing():
    assert auto(last_turn().device("clockwork monetiser", owner=1))[0] == "pass"


def test_it_spends_everything_on_its_last_turn():
    table = last_turn().hold("steam steam steam").device("steam anthem")
    auto(table)
    assert table.me.chips == 2


def test_it_collects_what_it_needs_before_it_builds():
    table = last_turn().hold("distiller").device("clockwork manufacturer miscellanerie")
    auto(table.play("use 1a"))
    assert [part.tile for part in table.works.devices[-1].parts] == ["steam", "distiller"]


def test_it_adds_no_tile_to_a_rivals_device():
    table = Table(persona="lucius b").hold("monetiser").device("clockwork condenser", owner=1)
    assert auto(table.play("use p3")) == ["done"]


@pytest.mark.parametrize("seats", TITLE.seats)
def test_it_picks_from_any_part_of_the_choices_in_any_position(seats):
    asked = set()

    def wander(engine, seen, choices, rng):
        some = rng.sample(choices, rng.randint(1, len(choices)))
        before = engine.observe(engine.imagine(seen, rng)[0], seen.seat).works
        step = steady.choose(engine, seen, some, rng)
        assert step in some
        assert seen.works == before
        asked.update(type(choice).__name__ for choice in some)
        if ahead := engine.foresee(seen, rng):
            turn_state = engine.turn_state(ahead.state, seen.seat)
            later = engine.choices(ahead.state, turn_state)
            view = engine.observe(ahead.state, seen.seat, turn_state)
            assert steady.choose(engine, view, later, rng) in later
        return step if rng.random() < 0.7 else rng.choice(choices)

    play(ENGINE, {"personas": "draft"}, [wander] * seats, "wander")
    assert {"ChoosePersona", "Use", "Pass", "Take", "Build", "Done"} <= asked


def test_the_same_chance_gives_the_same_game():
    first, again = (play(ENGINE, {"personas": "draft"}, [steady.choose] * 2, "s") for _ in "12")
    assert first == again


def test_it_drafts_more_than_one_side():
    state = ENGINE.setup({"personas": "draft"}, 5, "draft")
    turn_state = ENGINE.turn_state(state, 4)
    seen, choices = ENGINE.observe(state, 4, turn_state), ENGINE.choices(state, turn_state)
    assert len({steady.choose(ENGINE, seen, choices, Random(n)) for n in range(20)}) > 2


def surveyed(bots, games, seed):
    batch, survey = batch_of(TITLE, {"personas": "mixed"}, bots, games, seed), Survey()
    for number in range(games):
        survey.add(batch, measure(TITLE, batch, number))
    return survey


@pytest.mark.slow(reason="whole games")
def test_one_steady_beats_three_random():
    survey = surveyed(["steady", *["random"] * 3], 10, "test")
    assert survey.tally.win_share_by_bot["steady"] >= 0.9


@cache
def figures(seats):
    # Three seats have the least to spare in clocks, so they need the largest sample.
    return surveyed(["steady"] * seats, 20 if seats == 3 else 6, f"test/{seats}")


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize("seats", TITLE.seats)
def test_games_end_by_the_rules_in_about_the_turns_that_the_title_says(seats):
    tally = figures(seats).tally
    assert tally.finished == tally.games
    assert tally.waits / tally.games == pytest.approx(TITLE.typical_waits({}, seats), rel=0.2)


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize("seats", [3, 4, 5])
def test_tiles_clocks_and_chips_all_count(seats):
    shares = {source: share.estimate().value for source, share in figures(seats).points.items()}
    assert shares.keys() == {"Tiles", "Clocks", "Chips"}
    assert all(SHARES[0] <= share <= SHARES[1] for share in shares.values()), shares


@pytest.mark.slow(reason="whole games")
def test_every_tile_is_built_and_used():
    for tile in ENGINE.content.tiles.values():
        passive = tile.role == "component" and not tile.effect
        surveys = (figures(seats) for seats in TITLE.seats if tile.name in figures(seats).holders)
        assert any(passive or survey.used[tile.name] for survey in surveys), tile.name


def test_it_takes_the_conveyors_second_tile_before_using_anything_else():
    table = Table(age=3).device("clockwork ubiquity librarifier").belt("d", "chrome chrome")
    table.belt("a", "condenser manufacturer").me.money = 30
    table.play("use 1; take chrome with ubiquity", "auto")
    assert (len(table.me.tiles), table.me.money) == (3, 28)


def test_it_gives_a_basic_source_before_any_other_and_another_when_it_has_none():
    table = Table().powered("distiller").hold("steam steam universal")
    table.me.money = 0
    assert table.play("use 1", "auto").goods() == {"money": 5, "steam": 1, "universal": 1}
    table = Table(age=3).powered("crescendo").hold("steamwork steamwork")
    table.works.clocks[2], table.me.sent = 0, 3
    assert table.play("use 1", "auto").me.chips == 2
