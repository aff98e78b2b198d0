"""The `steady` bot: it takes the step that looks best now, and remembers nothing.

So it can take over a turn at any point, which is what `auto` and the plans ask of it.
"""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from games.engines.core.contract import Done, Step
from games.engines.core.errors import NoPlan
from games.engines.steampunk_rally.bots.steady import answering, boosting, drafting, racing, ranking
from games.engines.steampunk_rally.bots.steady.legal_steps import LegalSteps
from games.engines.steampunk_rally.bots.valuation.evaluator import Evaluator
from games.engines.steampunk_rally.bots.valuation.styles import STEADY, Style
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.observation import Observation

_PICKS = frozenset(steps.PICKS)
_AFTER_A_PICK = frozenset({steps.Choose, steps.Vent, steps.Play, steps.Reveal})


class Rules(Protocol):
    content: Content


def choose(engine: Rules, seen: Observation, choices: Sequence[Step], rng: Random) -> Step:
    if seen.wait == "inventor":
        return rng.choice(choices)
    if seen.wait == "prepare":
        return rng.choice([step for step in choices if _prepares_well(seen, step)] or choices)
    return decide(engine.content, seen, choices, STEADY)


def _prepares_well(seen: Observation, step: Step) -> bool:
    """A tile on the start or past the line would serve hardly anyone."""
    if isinstance(step, steps.PlaceTile):
        return step.space > 0 and seen.track[step.space].to_go > 0
    return not isinstance(step, Done)


def follow(
    style: Style, engine: Rules, seen: Observation, choices: Sequence[Step], rng: Random
) -> Step:
    """The next step of a plan."""
    if not seen.has_plans:
        raise NoPlan("Plans are for the Vent Phase and the Race. Write your own order, or 'auto'.")
    return decide(engine.content, seen, choices, style)


def fill_in(engine: Rules, seen: Observation) -> Step | None:
    return ranking.fill_in(engine.content, seen)


def decide(content: Content, seen: Observation, choices: Sequence[Step], style: Style) -> Step:
    if len(choices) == 1 or seen.wait == "prepare":
        return choices[0]
    if seen.wait == "rank":
        return ranking.rank_a_hand(content, seen) or Done()
    legal = LegalSteps(choices)
    end = steps.Roll() if steps.Roll in legal.kinds else Done()
    if seen.picking and _PICKS.isdisjoint(legal.kinds) and _AFTER_A_PICK.isdisjoint(legal.kinds):
        return end
    step = _wanted(Evaluator(content, seen, style), legal)
    # A turn that has run to its limit of steps offers nothing but its end.
    return step if step is not None and step in choices else end


def _wanted(position: Evaluator, legal: LegalSteps) -> Step | None:
    if isinstance(legal.choices[0], steps.Choose):
        return answering.answer(position, legal)
    if position.seen.wait == "short-deck":
        return answering.give_back(position, legal)
    if position.seen.last_chance:
        return boosting.rescue(position, legal) or answering.scrap(position, legal)
    if position.seen.wait == "race":
        return (
            boosting.boost(position, legal)
            or racing.race(position, legal)
            or boosting.boost(position, legal, closing=True)
            or answering.scrap(position, legal)
            or boosting.standing_answer(position, legal)
        )
    if not _PICKS.isdisjoint(legal.kinds):
        return drafting.pick(position, [step for step in legal.choices if type(step) in _PICKS])
    vents = legal.of(steps.Vent)
    return boosting.boost(position, legal) or (drafting.vent(position, vents) if vents else None)
