import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from games.engines.core.contract import Result, Standing
from games.engines.core.simulation.simulate import Played, Tally
from games.engines.core.simulation.survey import batch_of, measure
from games.engines.registry import DEFAULT
from games.engines.steampunk_rally.rules.observation import Observation


@pytest.fixture
def rally(capsys):
    def run(arguments):
        call_command("simulate", *arguments.split())
        return capsys.readouterr()

    return run


def test_json_is_all_that_goes_to_stdout(rally):
    out, err = rally("--title steampunk-rally --bots steady,random --games 2 --seed 5 --json")
    figures = json.loads(out)
    assert list(figures)[:8] == [
        "games",
        "finished",
        "steps",
        "seconds",
        "median_rounds",
        "waits_per_round",
        "win_share_by_bot",
        "win_rate_by_character",
    ]
    assert (figures["games"], figures["finished"], figures["waits_per_round"]) == (2, 2, 5)
    assert figures["win_share_by_bot"] == {"random": 0, "steady": 1}
    assert not err.strip()


def test_the_seed_and_the_options_decide_the_games(rally):
    def figures(flags):
        return json.loads(rally(f"--bots steady,random --games 1 --json {flags}").out) | {
            "seconds": 0
        }

    first = figures("--seed 1")
    assert figures("--seed 1") == first
    assert figures("--seed 2") != first
    assert figures("--seed 1 --option track=hoverdrome --option challenges=rails,glaciers") != first


def test_the_tables_show_the_totals_the_bots_and_the_characters(rally):
    out = rally("--games 1").out
    assert all(text in out for text in ("Median rounds", "steady", "100.0%", "Character"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--title chess", "no title 'chess'. Choose from: steampunk-rally"),
        ("--bots steady,clever", "no bot 'clever'. Choose from: random, steady"),
        ("--bots steady --option preset=first-fusion", "not for a solo game"),
        ("--bots ,", "1 to 8 seats, not 0"),
        ("--option laps=2", "no option 'laps'"),
        ("--option track=moon", "'moon' is not known for track"),
        ("--option hoverdrome", "NAME=VALUE"),
        ("--games 0", "1 or more"),
    ],
)
def test_a_bad_flag_is_explained(rally, arguments, message):
    with pytest.raises(CommandError, match=message):
        rally(arguments)


def test_bots_move_round_the_seats_and_are_given_only_their_observation():
    seats = []

    def watched(engine, seen, choices, rng):
        assert type(seen) is Observation
        seats.append(seen.seat)
        return DEFAULT.bot("steady")(engine, seen, choices, rng)

    title = replace(DEFAULT, bots={**DEFAULT.bots, "watched": watched})
    batch = batch_of(title, {}, ["watched", "random", "random"], 3, "seats")
    for number in range(batch.games):
        measure(title, batch, number)
        assert set(seats) == {number}
        seats.clear()


def test_a_shared_win_is_split_and_a_capped_game_is_not_finished():
    def game(places, rounds, by_the_rules):
        standings = [Standing(n, place, 0, "XYZ"[n], "") for n, place in enumerate(places)]
        return Played(Result(standings, rounds, by_the_rules), 10, 5 * rounds, [])

    tally = Tally()
    tally.add(["a", "b", "b"], game([1, 1, 3], 7, True))
    tally.add(["b", "a"], game([2, 1], 30, False))
    assert (tally.games, tally.finished, tally.steps) == (2, 1, 20)
    assert (tally.median_rounds, tally.waits_per_round) == (18.5, 5)
    assert tally.win_share_by_bot == {"a": 0.75, "b": 0.25}
    assert tally.win_rate_by_character == {"X": 0.25, "Y": 0.75, "Z": 0}


def test_one_bot_plays_solo_for_a_score(rally):
    figures = json.loads(rally("--bots random --games 2 --option preset=red-planet --json").out)
    assert figures["best_score"] >= figures["mean_score"] >= 0
    assert "Median score" in rally("--bots random --games 1").out


@pytest.mark.parametrize("bots", ["steady", "steady,steady"])
def test_a_race_reports_its_pace(rally, bots):
    figures = json.loads(rally(f"--bots {bots} --games 1 --json").out)
    assert len(figures["moved_by_round"]) == figures["median_rounds"]
    assert figures["median_peak_parts"] > 2
    assert 0 < figures["last_two_rounds_share"] <= 1
    assert ("moved_by_round" in figures["verdicts"]) == ("," in bots)
    out = rally(f"--bots {bots} --games 1").out
    assert all(text in out for text in ("Racers who gain ground", "Round 2", "Median parts"))


def test_steam_works_reports_no_pace(rally):
    out = rally("--title steam-works --bots random,random --games 1 --json").out
    assert not any(key in out for key in ("moved_by_round", "peak_parts", "last_two_rounds"))
