"""One master against steady bots in the race, seats rotated.

python -m tests.benchmarks.race_master [--games 200] [--effort STEPS] [--seats 4] [--seed WORD]

The games take turns at every edition and track. Exits with 1 if the aim is missed. `--first` lets
a long run be made in parts, and `--express on` plays express races.
"""

import sys
from collections import Counter
from time import process_time

from games.engines.core.simulation.simulate import play
from games.engines.steampunk_rally.bots import master, steady
from games.engines.steampunk_rally.title import TITLE
from tests.benchmarks import matches
from tests.benchmarks.races import EVERY_RACE


def timed(bot, turns):
    """Adds up each wait's CPU seconds in `turns`."""

    def choose(engine, seen, choices, rng):
        began = process_time()
        step = bot(engine, seen, choices, rng)
        if seen.round:
            turns[seen.round if seen.express else (seen.round, seen.wait, seen.pick)] += (
                process_time() - began
            )
        return step

    return choose


def game(bot, asked, number):
    mine = number % asked.seats
    race = EVERY_RACE[number // asked.seats % len(EVERY_RACE)]
    options = TITLE.check(race | {"express": asked.express}, asked.seats)
    bots = [bot if seat == mine else steady.choose for seat in range(asked.seats)]
    played = play(TITLE.engine(TITLE.content(options)), options, bots, f"{asked.seed}/{number}")
    return matches.outcome(played.result, mine)


def main():
    parser = matches.parser(__doc__, master.EFFORT)
    parser.add_argument("--express", default="off")
    asked, numbers = matches.numbers(parser)
    outcomes, turns = [], []
    for number in numbers:
        waits = Counter()
        outcomes.append(game(timed(master.choose.at(asked.effort), waits), asked, number))
        turns += waits.values()
    return matches.verdict(asked, outcomes, turns, "spaces")


if __name__ == "__main__":
    sys.exit(main())
