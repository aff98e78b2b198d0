"""The vacant spaces with what each would give, and the decisions that are open in a turn."""

from dataclasses import dataclass

from games.engines.steam_works.orders.steps import Action, Use
from games.engines.steam_works.rules import activation, mechanics, turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.text import descriptions


@dataclass(frozen=True)
class Decision:
    task: Task
    name: str  # the component's; empty on a persona's space
    text: str
    steps: list[Action]  # none if it cannot be used as things stand


@dataclass(frozen=True)
class Gift:
    tile: str  # empty on a persona's space
    text: str
    times: int


@dataclass(frozen=True)
class Opening:
    use: Use
    owner: int | None  # None for a space of the viewer's persona
    gifts: list[Gift]
    decisions: list[Decision]  # open once the mechanic is placed
    whole_turn: bool  # the placing alone finishes it
    useful: bool  # False if the mechanic could only block the space
    variants: list[Use]  # with the automaton, or without a component


def decisions(actor: Actor) -> list[Decision]:
    content = actor.content
    return [
        Decision(
            task,
            content.name(task.by) if task.by else "",
            descriptions.effect_text(content.effects[task.effect], task.powers),
            list(activation.options(actor, task)),
        )
        for task in (actor.turn_state.tasks[-1] if actor.turn_state.tasks else ())
    ]


def openings(actor: Actor) -> list[Opening]:
    """For a seat that has not yet placed its mechanic."""
    uses: dict[str, list[Use]] = {}
    for use in mechanics.placements(actor.content, actor.works, actor.number):
        uses.setdefault(use.space, []).append(use)
    return [_opening(actor, use, variants) for use, *variants in uses.values()]


def _opening(actor: Actor, use: Use, variants: list[Use]) -> Opening:
    after = Actor(actor.content, actor.state, actor.turn_state.copy())
    turns.apply(after, use)
    owner, gifts = _gifts(actor, use.space)
    useful = after.turn_state.fired or bool(after.turn_state.tasks)
    whole_turn = turns.settled(after.turn_state)
    return Opening(use, owner, gifts, decisions(after), whole_turn, useful, variants)


def _gifts(actor: Actor, space: str) -> tuple[int | None, list[Gift]]:
    content = actor.content
    if space.startswith("p"):
        effects = (content.effects[task.effect] for task in mechanics.persona_tasks(actor, space))
        return None, [Gift("", descriptions.effect_text(effect), 1) for effect in effects]
    number, outlet = actor.outlet(space)
    supplies = content.tiles[outlet.tile].supplies
    return actor.device(number).owner, [
        Gift(
            tile,
            descriptions.effect_text(content.effects[tile], powers),
            (1 + iterators) * supplies,
        )
        for tile, powers, iterators, _ in outlet.powered
        if tile in content.effects
    ]
