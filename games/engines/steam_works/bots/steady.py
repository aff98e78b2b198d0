"""The `steady` bot: it takes the step that looks best now, and remembers nothing.

So it can take over a turn at any point, and choose among any part of the legal steps.
"""

from collections.abc import Sequence
from random import Random

from games.engines.core.contract import Done, Step
from games.engines.steam_works.bots.valuation.averages import Averages, averages_for
from games.engines.steam_works.bots.valuation.evaluator import Evaluator
from games.engines.steam_works.bots.valuation.weights import STEADY
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.engine import WorksEngine
from games.engines.steam_works.rules import steps
from games.engines.steam_works.rules.observation import Observation

# Of the steps worth making, these come first: what they bring may serve the others.
COLLECTING = (steps.TakeSource, steps.Take, steps.Draw)


def choose(engine: WorksEngine, seen: Observation, choices: Sequence[Step], rng: Random) -> Step:
    return decide(averages_for(engine.content, STEADY), seen, choices, rng)


def decide(averages: Averages, seen: Observation, choices: Sequence[Step], rng: Random) -> Step:
    if len(choices) == 1:
        return choices[0]
    if not seen.works.round:
        # The sides are close, so chance has a say and games differ.
        return max(choices, key=lambda step: persona_worth(averages, step) * rng.uniform(1, 1.3))
    worths = list(map(Evaluator(averages, seen).worth, choices))
    if seen.stage:
        halfway = {task.by for tasks in seen.tasks[-1:] for task in tasks if task.is_then}
        ranks = [
            (_urgency(step, worth, halfway), worth)
            for step, worth in zip(choices, worths, strict=True)
        ]
        return choices[ranks.index(max(ranks))]
    best = max(worths)
    # Equal spaces may have different owners, and no seat should be favoured.
    return rng.choice([step for step, worth in zip(choices, worths, strict=True) if worth == best])


def _urgency(step: Step, worth: float, halfway: set[str]) -> int:
    if worth > 0:
        # A component's second tile is lost once another component is used.
        if isinstance(step, steps.Take) and step.by in halfway:
            return 5
        return 4 if isinstance(step, COLLECTING) else 3
    # `done` would also decline the effects that wait behind this one.
    return 2 if isinstance(step, steps.Skip) else int(isinstance(step, Done))


def persona_worth(averages: Averages, step: Step) -> float:
    """The worth of a persona's starting goods, and of two uses of each of its spaces."""
    if not isinstance(step, steps.ChoosePersona):
        return 0
    side, weights = averages.content.sides[step.persona, step.side], averages.weights
    goods = sum(weights.usual_source if g in POWERS else weights.usual_tile for g in side.goods)
    spaces = sum(averages.effect(effect, "", 1) for space in side.spaces for effect in space)
    return side.money * weights.usual_pound + goods + 2 * (spaces + side.butler * weights.automaton)
