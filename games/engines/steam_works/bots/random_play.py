"""The `random` bot."""

from collections.abc import Sequence
from random import Random

from games.engines.core.contract import Step


def choose(engine: object, seen: object, choices: Sequence[Step], rng: Random) -> Step:
    return rng.choice(choices)
