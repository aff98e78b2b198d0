"""The step that the guide suggests, and where its suggestions would lead."""

from random import Random

from msgspec.structs import replace

from games.engines.core.contract import Done, Step
from games.engines.steam_works.bots import steady
from games.engines.steam_works.bots.valuation.averages import averages_for
from games.engines.steam_works.bots.valuation.weights import STEADY
from games.engines.steam_works.rules import steps, turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.observation import observe
from games.presenters.steam_works import trials


def suggest(actor: Actor) -> Step:
    """The steady bot's, but that a persona is on the side which is easier to learn."""
    choices = [
        step
        for step in turns.choices(actor)
        if not isinstance(step, steps.ChoosePersona) or step.side == "a"
    ]
    seen = observe(actor.content, actor.state, actor.number, actor.turn_state)
    step = steady.decide(averages_for(actor.content, STEADY), seen, choices, Random(0))
    return with_its_layout(actor, step)


def with_its_layout(actor: Actor, step: Step, layout: Step | None = None) -> Step:
    """The bench chooses the tiles and how they lie at once, so the step must name a layout."""
    if not isinstance(step, steps.Build | steps.Add) or step.layout > 0:
        return step
    if not (asking := trials.after(actor, step)).turn_state.bench:
        return replace(step, layout=1)
    layout = layout or suggest(asking)
    assert isinstance(layout, steps.Lay)
    return replace(step, layout=layout.number)


def followed(actor: Actor, first: Step) -> tuple[Actor, bool]:
    """The turn after that step and those suggested next, and whether it stopped at a draw.

    The stacks' order is invented, so nothing may be told of what follows a draw.
    """
    actor = trials.after(actor, first)
    while not isinstance(step := suggest(actor), Done | steps.Draw):
        turns.apply(actor, step)
    return actor, isinstance(step, steps.Draw)
