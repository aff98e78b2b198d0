"""Fit the prices that Steam Works' master puts on assets, and write its prices.toml.

pip install numpy
python -m tests.benchmarks.works_prices [GAMES]

A seat's assets should be worth the points that it gains on the table in a round, plus its assets
a round later. This solves for that by least-squares temporal differences, in steady's games.
"""

import sys

import numpy as np

from games.engines.core.simulate import play
from games.engines.steam_works import scoring
from games.engines.steam_works.bots import steady
from games.engines.steam_works.bots.appeal import almanac
from games.engines.steam_works.bots.assets import assets, rounds_to_play
from games.engines.steam_works.bots.forecast import PRICES, STAGES, blend
from games.engines.steam_works.bots.weights import STEADY
from games.engines.steam_works.title import TITLE

ENGINE = TITLE.fullest_engine()
ALMANAC = almanac(ENGINE.content, STEADY)
SEATS = 4
TRACE = 0.5  # how far later rounds' results count, against the forecasts of them
SMOOTHING, SHRINKING = 5, 1  # pull a price towards the next stage's, and towards 0
HEADING = f"""\
# What each of `assets.py`'s numbers is worth in prestige, by rounds to play: {STAGES}.
# Written by tests/benchmarks/works_prices.py. They overlap, so one price alone means little.
"""


def openings(number):
    """The table as each round of a game opens, and at its end."""
    views = []

    def look(state):
        views.append(ENGINE.observe(state, None))

    look(play(ENGINE, {"personas": "mixed"}, [steady.choose] * SEATS, f"fit/{number}", look).state)
    return views


def measured(views):
    """Each round's stage and assets, and the scores before and after each."""
    rounds = [(blend(sum(rounds_to_play(ALMANAC, v))), assets(ALMANAC, v)) for v in views[:-1]]
    scores = [
        [scoring.score(ENGINE.content, v.works, s).total for s in range(SEATS)] for v in views
    ]
    return rounds, np.array(scores, float)


def against_the_table(rounds, names):
    """By round, seat and price. Nothing is worth anything after the last round."""
    amounts = np.zeros((len(rounds) + 1, SEATS, len(names), len(STAGES)))
    for number, ((stage, share), table) in enumerate(rounds):
        held = np.array([[mine.get(name, 0) for name in names] for mine in table])
        held -= held.mean(axis=0)
        amounts[number, :, :, stage] = held * (1 - share)
        amounts[number, :, :, stage + 1] = held * share
    return amounts.reshape(len(rounds) + 1, SEATS, -1)


def fit(games):
    names = sorted(
        {name for rounds, _ in games for _, table in rounds for m in table for name in m}
    )
    slopes = np.diff(np.eye(len(STAGES)), axis=0)
    pull = SMOOTHING * slopes.T @ slopes + SHRINKING * np.eye(len(STAGES))
    left, right = np.kron(np.eye(len(names)), pull), np.zeros(len(names) * len(STAGES))
    for rounds, scores in games:
        amounts = against_the_table(rounds, names)
        traces = amounts[:-1].copy()
        for number in range(1, len(traces)):
            traces[number] += TRACE * traces[number - 1]
        traces = traces.reshape(-1, len(right)).T
        left += traces @ (amounts[:-1] - amounts[1:]).reshape(-1, len(right))
        right += traces @ np.diff(scores, axis=0).ravel()
    return dict(zip(names, np.linalg.solve(left, right).reshape(len(names), -1), strict=True))


def write(prices):
    rows = (f'"{name}" = [{", ".join(f"{p:.2f}" for p in row)}]\n' for name, row in prices.items())
    PRICES.write_text(HEADING + "".join(rows))


def main(games="900"):
    write(fit([measured(openings(number)) for number in range(int(games))]))


if __name__ == "__main__":
    main(*sys.argv[1:])
