"""Random four-seat play in each engine, beside Catanatron.

make speed, or with Catanatron importable: python -m tests.benchmarks.engine_speed [SECONDS [SEED]]

SECONDS is the CPU time that each row gets. Exits with 1 if an aim is missed.
"""

import secrets
import sys
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from random import Random
from time import process_time

from games.engines.registry import find

CATANATRON = "3.2.1"
SEATS = 4
RACE, WORKS = find("steampunk-rally"), find("steam-works")


@dataclass
class Row:
    name: str
    play: object  # plays a game from a seed, and gives its number of steps
    aim: float = 0  # times Catanatron's steps a second
    games: int = 0
    steps: int = 0
    seconds: float = 0

    def add_game(self, seed):
        began = process_time()
        self.steps += self.play(f"{seed}/{self.name}/{self.games}")
        self.seconds += process_time() - began
        self.games += 1

    @property
    def rate(self):
        return self.steps / self.seconds


def random_game(engine, options, bot, seed):
    """The `random` bot looks only at the choices, so it is given no observation."""
    state, rng, steps = engine.setup(options, SEATS, seed), Random(seed), 0
    while engine.result(state) is None:
        turn_states = {seat: engine.turn_state(state, seat) for seat in engine.pending(state)}
        for turn_state in turn_states.values():
            while not engine.submitted(turn_state):
                engine.apply(
                    state, turn_state, bot(engine, None, engine.choices(state, turn_state), rng)
                )
                steps += 1
        engine.resolve(state, turn_states)
    return steps


def ours(title, options):
    checked = title.check(options, SEATS)
    return partial(random_game, title.engine(title.content(checked)), checked, title.bot("random"))


def theirs():
    try:
        found = metadata.version("catanatron")
    except metadata.PackageNotFoundError:
        found = "none"
    if found != CATANATRON:
        sys.exit(f"This needs Catanatron {CATANATRON}, and found {found}. Run 'make speed'.")
    from catanatron import Color, Game, RandomPlayer

    def play(seed):
        game = Game([RandomPlayer(colour) for colour in Color], seed=Random(seed).getrandbits(62))
        game.play()
        return len(game.state.actions)

    return play


def main(seconds="10", seed=""):
    seed = seed or secrets.token_hex(4)
    rows = [
        Row(f"Catanatron {CATANATRON}", theirs()),
        Row("Race, classic", ours(RACE, {"preset": "classic"}), 1.5),
        Row("Race, Fusion", ours(RACE, {"edition": "fusion", "track": "machu-picchu"}), 1.5),
        Row("Race, everything", ours(RACE, {"preset": "everything"})),
        Row("Steam Works", ours(WORKS, {}), 1),
    ]
    # A game at a time for whichever has had least, so that a busy spell slows them all alike.
    while (row := min(rows, key=lambda row: row.seconds)).seconds < float(seconds):
        row.add_game(seed)
    print(f"Seed {seed}, Python {sys.version.split()[0]}, {seconds} s of CPU time each")
    print(" " * 18 + "  games  steps/game  steps/s  games/s  ratio  aim")
    for row in rows:
        print(
            f"{row.name:18}{row.games:7}{row.steps / row.games:12.0f}{row.rate:9.0f}"
            f"{row.games / row.seconds:9.1f}{row.rate / rows[0].rate:7.2f}{row.aim or '':>5}"
        )
    return any(row.rate < row.aim * rows[0].rate for row in rows)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
