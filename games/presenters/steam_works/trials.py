"""Steps tried on a copy of a turn, to tell the player what they would do."""

from games.engines.core.contract import Step
from games.engines.steam_works.rules import turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import TurnState


def after(actor: Actor, *steps: Step) -> Actor:
    """A copy of the actor that has made these steps."""
    trial = actor.copy()
    for step in steps:
        turns.apply(trial, step)
    return trial


def idle_components(turn_state: TurnState) -> frozenset[str]:
    """Those that were powered in this turn but could not be used."""
    return frozenset(str(event.facts[0]) for event in turn_state.events if event.kind == "idle")
