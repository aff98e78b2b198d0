"""Fit the prices that Steam Works' master puts on assets, and write its prices.toml.

pip install numpy
python -m tests.benchmarks.works_prices [GAMES]
"""

import sys

from games.engines.core.simulation.simulate import play
from games.engines.steam_works.bots import steady
from games.engines.steam_works.bots.master.assets import assets, rounds_to_play
from games.engines.steam_works.bots.master.forecast import PRICES, STAGES
from games.engines.steam_works.bots.valuation.averages import averages_for
from games.engines.steam_works.bots.valuation.weights import STEADY
from games.engines.steam_works.rules import scoring
from games.engines.steam_works.title import TITLE
from tests.benchmarks.fitting import fit, write

ENGINE = TITLE.fullest_engine()
AVERAGES = averages_for(ENGINE.content, STEADY)
SEATS = 4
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
    rounds = [(sum(rounds_to_play(AVERAGES, v)), assets(AVERAGES, v)) for v in views[:-1]]
    scores = [
        [scoring.score(ENGINE.content, v.works, s).total for s in range(SEATS)] for v in views
    ]
    return rounds, scores


def main(games="900"):
    played = [measured(openings(number)) for number in range(int(games))]
    write(PRICES, HEADING, fit(played, STAGES))


if __name__ == "__main__":
    main(*sys.argv[1:])
