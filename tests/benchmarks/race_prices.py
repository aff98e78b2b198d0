"""Fit the prices that the race's master puts on assets, and write its prices.toml.

pip install numpy
python -m tests.benchmarks.race_prices [GAMES]
"""

import sys

from games.engines.core.simulation.simulate import play
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.master.assets import assets
from games.engines.steampunk_rally.bots.master.forecast import LEADER_DISTANCES, PRICES
from games.engines.steampunk_rally.bots.valuation.paths import distances_of
from games.engines.steampunk_rally.title import TITLE
from tests.benchmarks.fitting import fit, write
from tests.benchmarks.races import EVERY_RACE

SEATS = 4
HEADING = f"""\
# What each asset is worth in spaces, by the leader's spaces to go: {LEADER_DISTANCES}.
# Written by tests/benchmarks/race_prices.py. They overlap, so one price alone means little.
"""


def measured(content, public, racers):
    """A round's stage, each seat's assets, and each seat's ground."""
    distances = distances_of(content, public["route"])
    ground = [-distances.track[racer.space].to_go for racer in racers]
    at = 0 if public["round"] == public["final_round"] else max(-max(ground), 1)
    return (at, [assets(content, distances, racer) for racer in racers]), ground


def game(number):
    options = TITLE.check(EVERY_RACE[number % len(EVERY_RACE)], SEATS)
    engine, marks = TITLE.engine(TITLE.content(options)), []

    def look(state):
        marks.append(measured(engine.content, state.public_fields(), state.racers))

    look(play(engine, options, [steady.choose] * SEATS, f"fit/{number}", look).state)
    rounds, scores = zip(*marks, strict=True)
    return rounds[:-1], scores


def main(games="800"):
    write(PRICES, HEADING, fit(list(map(game, range(int(games)))), LEADER_DISTANCES), digits=3)


if __name__ == "__main__":
    main(*sys.argv[1:])
