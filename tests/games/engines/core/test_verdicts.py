"""Intervals, totals and verdicts, on invented games."""

import pickle
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.engines.core.contract import Result, Standing
from games.engines.core.simulation.estimates import Estimate, Share, median, rate
from games.engines.core.simulation.measures import (
    Aim,
    Aims,
    Band,
    ByRound,
    Facts,
    Median,
    Piece,
    around_fair,
)
from games.engines.core.simulation.simulate import Played
from games.engines.core.simulation.survey import Batch, Measured, Survey, half_way_leaders
from games.engines.core.simulation.verdicts import assess, judge

BATCH = Batch({}, b"", ["steady"] * 4, 0, "seed")
AIMS = Aims("ABCD", (), "", Aim("", around_fair(4, 0.2)), Aim("", around_fair(4, 0.12)))


def game(number, winners, *, characters="ABCD", rounds=7, leaders=(0,), longest=9, **facts):
    standings = [Standing(n, 1 + (n not in winners), n, characters[n], "") for n in range(4)]
    played = Played(Result(standings, rounds, True), 100, 35, [], longest)
    return Measured(number, played, list(leaders), Facts(**{"held": []} | facts))


def surveyed(games):
    survey = Survey()
    for measured in games:
        survey.add(BATCH, measured)
    return survey


def finding(assessment, id):
    return next(finding for finding in assessment.findings if finding.id == id)


def test_intervals_match_worked_examples():
    assert rate(81, 263)[1:3] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert rate(0, 20)[:3] == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert median(Counter(range(1, 101))) == (50.5, 40, 61, 100)
    assert median(Counter([8])) == (8, 8, 8, 1)
    share = Share()
    for part in [2, 4] * 50:
        share.add(part, 10)
    assert share.estimate() == pytest.approx((0.3, 0.2803, 0.3197, 100), abs=1e-4)


@pytest.mark.parametrize(
    ("low", "high", "sample", "verdict"),
    [
        (0.21, 0.29, 500, "met"),
        (0.19, 0.29, 500, "unsure"),
        (0.29, 0.40, 500, "unsure"),
        (0.31, 0.40, 500, "missed"),
        (0.10, 0.19, 500, "missed"),
        (0.44, 1.00, 3, "unsure"),
    ],
)
def test_an_aim_is_met_or_missed_only_by_the_whole_interval(low, high, sample, verdict):
    assert judge(Estimate((low + high) / 2, low, high, sample), Band(0.2, 0.3)) == verdict


def test_a_strong_character_is_told_from_a_strong_seat():
    turns = ["ABCD", "DABC", "CDAB", "BCDA"]
    games = (game(n, [n % 4], characters=turns[n % 4]) for n in range(1000))
    found = assess(surveyed(games), AIMS)
    assert finding(found, "seats").verdict == "met"
    best = finding(found, "characters").rows[0]
    assert (best.name, best.estimate.value, best.verdict) == ("A", 1, "missed")


def test_a_character_that_is_never_dealt_is_listed_and_noticed():
    found = assess(surveyed(game(n, [n % 4]) for n in range(99)), replace(AIMS, characters="ABCDE"))
    assert finding(found, "characters").rows[-1] == ("E", rate(0, 0), "unsure")
    assert found.uneven == ["E"]


def test_half_way_lies_between_two_rounds_of_an_odd_game_and_a_lead_can_be_shared():
    assert half_way_leaders([[0, 0], [5, 1], [6, 20]]) == [0]
    assert half_way_leaders([[0, 0], [5, 1], [6, 20], [30, 21]]) == [1]
    assert half_way_leaders([[0, 0], [3, 3], [9, 4]]) == [0, 1]
    survey = surveyed([game(0, [0], leaders=[0, 1]), game(1, [2], leaders=[3])])
    assert finding(assess(survey, AIMS), "half_way_leader").rows[0].estimate.value == 0.25


def flags(games):
    names = ["Fair", "Strong", "Shunned", "Idle", "Shelf"]
    pieces = [Piece(name, "", passive=name == "Shelf") for name in names]
    survey = surveyed(
        game(
            n,
            [n % 4],
            held=[{"Fair", "Idle", "Shelf"} if s == 0 else set() for s in range(4)],
            offered=Counter(names),
            taken=Counter(["Fair", "Strong", "Idle", "Shelf"]),
            used=Counter(["Fair", "Strong"]),
        )
        for n in range(games)
    )
    for _ in range(games):
        survey.holders["Strong"].add(0.75)
    return [row.flag for row in assess(survey, replace(AIMS, pieces=pieces)).pieces]


def test_dead_and_dominant_pieces_are_flagged_only_on_enough_games():
    assert flags(100) == ["", "dominant", "dead", "dead", ""]
    assert flags(20) == ["unsure"] * 5


def test_a_very_long_turn_is_a_missed_aim_and_its_game_is_kept():
    survey = surveyed([game(0, [0]), game(1, [0], longest=300), game(2, [0])])
    assert (survey.longest_turn, survey.longest_turn_in) == (300, 1)
    assert assess(survey, AIMS).loops == "missed"


def test_the_totals_do_not_grow_with_the_games():
    def size(games):
        rng = Random(1)
        counts = [Counter(rng.sample("uvwxyz", 3)) for _ in range(30)]
        survey = surveyed(
            game(
                n,
                [n % 4],
                rounds=rng.randint(5, 9),
                held=[set(rng.choice(counts))] * 4,
                ways=rng.choices("hse", k=4),
                **dict.fromkeys(
                    ("offered", "taken", "used", "points", "happenings"), counts[n % 30]
                ),
            )
            for n in range(games)
        )
        assert survey.tally.games == games
        totals = vars(survey) | vars(survey.tally) | {"tally": None}
        return len(pickle.dumps([dict(t) if isinstance(t, dict) else t for t in totals.values()]))

    # Larger numbers take a byte more each.
    assert size(2000) < 1.1 * size(200)


def test_a_round_counts_only_the_games_that_reached_it_and_late_rounds_are_not_judged():
    aims = replace(AIMS, by_round={"busy": ByRound(Aim("", Band(0.7, 1)), first_rounds=2)})
    games = (game(n, [0], by_round={"busy": [4, 2, 1][: 2 + n % 2]}) for n in range(80))
    rows = finding(assess(surveyed(games), aims), "busy").rows
    assert [(row.estimate.value, row.estimate.sample, row.verdict) for row in rows] == [
        (1, 80, "met"),
        (0.5, 80, "missed"),
        (0.25, 40, ""),
    ]


@pytest.mark.parametrize(("games", "verdict"), [(29, "unsure"), (30, "missed")])
def test_a_median_of_seats_takes_the_games_as_its_sample(games, verdict):
    aims = replace(AIMS, medians=dict.fromkeys(["size", "none"], Median(Aim("", Band(0, 13)))))
    survey = surveyed(game(n, [0], medians={"size": [14, 15, 16, 20]}) for n in range(games))
    found = assess(survey, aims)
    assert finding(found, "size").rows == [("Median", (15.5, 15, 16, games), verdict)]
    assert finding(found, "none").rows[0].estimate.sample == 0
