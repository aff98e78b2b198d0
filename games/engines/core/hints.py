"""What a bot would do with the rest of a turn, worked out from a seat's observation alone."""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any, NamedTuple

from games.engines.core.contract import AnyEngine, Bot, Done, Step
from games.engines.core.events import Event, common_start
from games.engines.core.lines import MAX_ORDERS
from games.engines.core.turn import AcceptedLine

# A step that rolls or draws is tried this many times, and a hint tells only what never differs.
SAMPLES = 16


class Suggestion(NamedTuple):
    steps: list[AcceptedLine]
    ends_turn: bool  # if not, it stops where chance comes in


def suggest(engine: AnyEngine, bot: Bot, observation: Any, seat: int, rng: Random) -> Suggestion:
    """The bot's steps. It gets only an observation, so it cannot leak or change the real state."""
    state, turn_state = engine.imagine(observation, rng)
    steps: list[Step] = []
    made: list[AcceptedLine] = []
    while len(steps) < MAX_ORDERS and not engine.submitted(turn_state):
        if steps and _goes_in_by_itself(engine, state, turn_state):
            return Suggestion(made, ends_turn=True)
        seen = engine.observe(state, seat, turn_state)
        choice = bot(engine, seen, engine.choices(state, turn_state), rng)
        applied = engine.apply(state, turn_state, choice)
        steps.append(applied.step)
        events = _sure_events(engine, observation, steps) if applied.revealed else applied.events
        made.append(AcceptedLine(engine.format(applied.step), events))
        if applied.revealed:
            break
    return Suggestion(made, engine.submitted(turn_state))


def _goes_in_by_itself(engine: AnyEngine, state: Any, turn_state: Any) -> bool:
    """A settled turn needs no `done`. But where a turn has stages, that ends only the stage."""
    if not engine.settled(state, turn_state):
        return False
    engine.apply(state, ended := deepcopy(turn_state), Done())
    return engine.submitted(ended)


def _sure_events(engine: AnyEngine, observation: Any, steps: Sequence[Step]) -> list[Event]:
    """The last step's events, up to the first that depends on an invented roll or draw."""
    tellings = []
    for sample in range(SAMPLES):
        state, turn_state = engine.imagine(observation, Random(sample))
        tellings.append([engine.apply(state, turn_state, step) for step in steps][-1].events)
    return common_start(tellings)
