"""One master against steady bots at Steam Works, seats rotated. See docs/steam-works.md.

python -m tests.benchmarks.works_master [--games 200] [--effort STEPS] [--seats 4] [--seed WORD]

Exits with 1 if the aim is missed. `--first` lets a long run be made in parts. The master expects
steady's moves, so `--unlike 0.3` gives each rival weights of its own, about 30% off steady's.
"""

import sys
from argparse import ArgumentParser
from dataclasses import asdict
from random import Random
from statistics import mean, quantiles, stdev
from time import process_time

from games.engines.core.estimates import Z, rate
from games.engines.core.simulate import play, wins_by_seat
from games.engines.steam_works.bots import master, steady
from games.engines.steam_works.bots.appeal import Almanac
from games.engines.steam_works.bots.weights import STEADY, Weights
from games.engines.steam_works.title import TITLE

ENGINE = TITLE.fullest_engine()
AIM = 0.45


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
    almanac = Almanac(ENGINE.content, Weights(**weights))
    return lambda engine, *position: steady.decide(almanac, *position)


def game(bot, asked, number):
    """The master's share of the win, and its lead over the rivals' mean score."""
    mine, seed = number % asked.seats, f"{asked.seed}/{number}"
    rng = Random(f"{seed}/rivals")
    bots = [bot if seat == mine else rival(asked.unlike, rng) for seat in range(asked.seats)]
    result = play(ENGINE, {"personas": "mixed"}, bots, seed).result
    scores = {standing.seat: standing.score for standing in result.standings}
    return wins_by_seat(result)[mine], scores.pop(mine) - mean(scores.values())


def main():
    parser = ArgumentParser(description=__doc__)
    defaults = {"games": 200, "first": 0, "effort": master.EFFORT, "seats": 4, "seed": "proof"}
    for name, default in defaults.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--unlike", type=float, default=0)
    asked, turns = parser.parse_args(), []
    if asked.games < 2:
        parser.error("An interval needs at least 2 games. Raise --games.")
    bot = timed(master.choose.at(asked.effort), turns)
    numbers = range(asked.first, asked.first + asked.games)
    wins, leads = zip(*(game(bot, asked, n) for n in numbers), strict=True)
    won = rate(sum(wins), len(wins))
    print(
        f"Effort {asked.effort}, {asked.seats} seats: won {sum(wins):g} of {len(wins)}, "
        f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%}), and led the rivals' mean by "
        f"{mean(leads):.2f} ± {Z * stdev(leads) / len(leads) ** 0.5:.2f} points\n"
        f"CPU seconds in {len(turns)} turns: mean {mean(turns):.3f}, "
        f"99th percentile {quantiles(turns, n=100)[-1]:.2f}, most {max(turns):.2f}"
    )
    return 0 if won.value >= AIM else 1


if __name__ == "__main__":
    sys.exit(main())
