"""Fit a master's prices to games that were played, by least-squares temporal differences.

A seat's assets should be worth the points that it gains on the table in a round, plus its assets
a round later. A game here is a list of rounds, each its stage and every seat's assets, and the
scores before and after each round.
"""

import numpy as np

from games.engines.core.search import blend

TRACE = 0.5  # how far later rounds' results count, against the forecasts of them
SMOOTHING, SHRINKING = 5, 1  # pull a price towards the next stage's, and towards 0


def against_the_table(rounds, names, stages):
    """By round, seat and price. Nothing is worth anything after the last round."""
    seats = len(rounds[0][1])
    amounts = np.zeros((len(rounds) + 1, seats, len(names), len(stages)))
    for number, (at, table) in enumerate(rounds):
        stage, share = blend(stages, at)
        held = np.array([[mine.get(name, 0) for name in names] for mine in table], float)
        held -= held.mean(axis=0)
        amounts[number, :, :, stage] = held * (1 - share)
        amounts[number, :, :, stage + 1] = held * share
    return amounts.reshape(len(rounds) + 1, seats, -1)


def fit(games, stages):
    names = sorted(
        {name for rounds, _ in games for _, table in rounds for m in table for name in m}
    )
    slopes = np.diff(np.eye(len(stages)), axis=0)
    pull = SMOOTHING * slopes.T @ slopes + SHRINKING * np.eye(len(stages))
    left, right = np.kron(np.eye(len(names)), pull), np.zeros(len(names) * len(stages))
    for rounds, scores in games:
        amounts = against_the_table(rounds, names, stages)
        traces = amounts[:-1].copy()
        for number in range(1, len(traces)):
            traces[number] += TRACE * traces[number - 1]
        traces = traces.reshape(-1, len(right)).T
        left += traces @ (amounts[:-1] - amounts[1:]).reshape(-1, len(right))
        right += traces @ np.diff(np.array(scores, float), axis=0).ravel()
    return dict(zip(names, np.linalg.solve(left, right).reshape(len(names), -1), strict=True))


def write(path, heading, prices, digits=2):
    rows = (
        f'"{name}" = [{", ".join(f"{price:.{digits}f}" for price in row)}]\n'
        for name, row in prices.items()
    )
    path.write_text(heading + "".join(rows))
