"""The express race beside the race by the book, played by steady bots.

python -m tests.benchmarks.express rounds [--games 20]     # exits with 1 if an aim is missed
python -m tests.benchmarks.express ranking [--games 200]   # a seat that ranks as dealt
"""

import sys
from argparse import ArgumentParser
from statistics import mean

from games.engines.core.contract import Done
from games.engines.core.simulation.simulate import play
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.title import TITLE
from tests.benchmarks import matches

MOST_WAITS_A_ROUND = 1.1


def race(chosen, bots, seed):
    options = TITLE.check(chosen, len(bots))
    return play(TITLE.engine(TITLE.content(options)), options, bots, seed)


def rounds(seeds):
    missed = False
    print("Preset, seats: waits a round; mean rounds express, by the book, and express short")
    for preset in TITLE.presets:
        for seats in (2, 4, 8):
            express, book, short = (
                [race({"preset": preset.id, **more}, [steady.choose] * seats, s) for s in seeds]
                for more in ({"express": "on"}, {}, {"express": "on", "length": "short"})
            )
            lengths = [mean(g.result.rounds for g in games) for games in (express, book, short)]
            waits = mean(game.waits for game in express) / lengths[0]
            missed |= waits > MOST_WAITS_A_ROUND or abs(lengths[0] - lengths[1]) > 1
            print(f"{preset.id}, {seats}: {waits:.2f};", *(f"{n:.1f}" for n in lengths), flush=True)
    return missed


def ranks_as_dealt(engine, seen, choices, rng):
    return Done() if seen.wait == "rank" else steady.choose(engine, seen, choices, rng)


def ranking(seeds):
    outcomes = []
    for number, seed in enumerate(seeds):
        bots = [ranks_as_dealt if seat == number % 4 else steady.choose for seat in range(4)]
        outcomes.append(matches.outcome(race({"express": "on"}, bots, seed).result, number % 4))
    print("Ranking as dealt", matches.summary(outcomes, "spaces"))
    return False


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("rounds", "ranking"))
    parser.add_argument("--games", type=int)
    asked = parser.parse_args()
    measure, usual = (rounds, 20) if asked.measure == "rounds" else (ranking, 200)
    sys.exit(measure([f"express/{number}" for number in range(asked.games or usual)]))
