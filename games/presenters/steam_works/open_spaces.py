"""The vacant spaces with what each would give, and the decisions that are open in a turn."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS, Effect
from games.engines.steam_works.content.layout import Outlet
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules import activation, mechanics, turns
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Action, Use
from games.presenters.steam_works import trials


class Form(NamedTuple):
    """An effect with the powers that make a difference to it. Equal forms do just the same."""

    effect: Effect
    powers: tuple[str, ...]

    @classmethod
    def of(cls, effect: Effect, powers: tuple[str, ...] = POWERS) -> "Form":
        return cls(effect, powers if effect.by_power else POWERS)

    @property
    def text(self) -> str:
        return descriptions.effect_text(*self)


@dataclass(frozen=True)
class Decision:
    """A component, or an effect of a persona's space, that waits for the player's choice."""

    task: Task
    name: str  # the component's; empty on a persona's space
    form: Form
    steps: list[Action]  # none if it cannot be used as things stand

    @property
    def text(self) -> str:
        if self.task.is_then and self.name:
            return f"Take a second tile for £{self.form.effect.cost}, before you use anything else."
        return descriptions.sentence(self.form.text)


@dataclass(frozen=True)
class Reward:
    """One thing that a space gives."""

    tile: str  # empty on a persona's space
    form: Form
    times: int


@dataclass(frozen=True)
class OpenSpace:
    use: Use
    owner: int | None  # None for a space of the viewer's persona
    rewards: list[Reward]
    decisions: list[Decision]  # open once the mechanic is placed
    whole_turn: bool  # placing the mechanic leaves nothing to decide
    useful: bool  # False if the mechanic could only block the space
    variants: list[Use]  # with the automaton, or without a component


def decisions(actor: Actor) -> list[Decision]:
    """A second tile comes first, since it is lost if anything else is used."""
    content = actor.content
    return [
        Decision(
            task,
            content.name(task.by) if task.by else "",
            Form.of(content.effects[task.effect], task.powers),
            list(activation.options(actor, task)),
        )
        for task in sorted(actor.turn_state.open_tasks, key=lambda task: not task.is_then)
    ]


def open_spaces(actor: Actor) -> list[OpenSpace]:
    """Only before the mechanic is placed."""
    uses: dict[str, list[Use]] = {}
    for use in mechanics.placements(actor.content, actor.works, actor.number):
        uses.setdefault(use.space, []).append(use)
    return [_open_space(actor, use, variants) for use, *variants in uses.values()]


def _open_space(actor: Actor, use: Use, variants: list[Use]) -> OpenSpace:
    after = trials.after(actor, use)
    owner, rewards = _rewards(actor, use.space)
    useful = after.turn_state.fired or bool(after.turn_state.tasks)
    whole_turn = turns.settled(after.turn_state)
    return OpenSpace(use, owner, rewards, decisions(after), whole_turn, useful, variants)


def _rewards(actor: Actor, space: str) -> tuple[int | None, list[Reward]]:
    content = actor.content
    if space.startswith("p"):
        effects = (content.effects[task.effect] for task in mechanics.persona_tasks(actor, space))
        return None, [Reward("", Form.of(effect), 1) for effect in effects]
    number, outlet = actor.outlet(space)
    return actor.device(number).owner, source_rewards(content, outlet)


def source_rewards(content: Content, outlet: Outlet) -> list[Reward]:
    supplies = content.tiles[outlet.tile].supplies
    return [
        Reward(tile, Form.of(content.effects[tile], powers), (1 + iterators) * supplies)
        for tile, powers, iterators, _ in outlet.powered
        if tile in content.effects
    ]
