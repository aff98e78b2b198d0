"""The `random` bot."""

from collections.abc import Sequence
from random import Random

from games.engines.core.contract import Step
from games.engines.steampunk_rally.rules.steps import HOUSEKEEPING_KINDS


def choose(engine: object, seen: object, choices: Sequence[Step], rng: Random) -> Step:
    """Any legal step, but it throws away no part unless it must: it would never finish."""
    return rng.choice([s for s in choices if type(s) not in HOUSEKEEPING_KINDS] or choices)
