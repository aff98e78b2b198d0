"""One master against steady bots at Steam Works, seats rotated.

python -m tests.benchmarks.works_master [--games 200] [--effort STEPS] [--seats 4] [--seed WORD]

Exits with 1 if the aim is missed. `--first` lets a long run be made in parts. The master expects
steady's moves, so `--unlike 0.3` gives each rival weights of its own, about 30% off steady's.
"""

import sys
from dataclasses import asdict
from random import Random
from time import process_time

from games.engines.core.simulation.simulate import play
from games.engines.steam_works.bots import master, steady
from games.engines.steam_works.bots.valuation.averages import Averages
from games.engines.steam_works.bots.valuation.weights import STEADY, Weights
from games.engines.steam_works.title import TITLE
from tests.benchmarks import matches

ENGINE = TITLE.fullest_engine()


def timed(bot, turns):
    """Adds each turn's CPU seconds to `turns`."""

    def choose(engine, seen, choices, rng):
        began = process_time()
        step = bot(engine, seen, choices, rng)
        if seen.works.round:
            turns.append(process_time() - began + (turns.pop() if seen.stage else 0))
        return step

    return choose


def rival(unlike, rng):
    if not unlike:
        return steady.choose
    weights = {name: w * rng.lognormvariate(0, unlike) for name, w in asdict(STEADY).items()}
    averages = Averages(ENGINE.content, Weights(**weights))
    return lambda engine, *position: steady.decide(averages, *position)


def game(bot, asked, number):
    """The master's share of the win, and its lead over the rivals' mean score."""
    mine, seed = number % asked.seats, f"{asked.seed}/{number}"
    rng = Random(f"{seed}/rivals")
    bots = [bot if seat == mine else rival(asked.unlike, rng) for seat in range(asked.seats)]
    return matches.outcome(play(ENGINE, {"personas": "mixed"}, bots, seed).result, mine)


def main():
    parser, turns = matches.parser(__doc__, master.EFFORT), []
    parser.add_argument("--unlike", type=float, default=0)
    asked, numbers = matches.numbers(parser)
    bot = timed(master.choose.at(asked.effort), turns)
    return matches.verdict(asked, [game(bot, asked, n) for n in numbers], turns, "points")


if __name__ == "__main__":
    sys.exit(main())
