"""Sending a source's power to its components."""

from collections.abc import Iterator

from games.engines.core.errors import Illegal
from games.engines.steam_works.content.box import Effect
from games.engines.steam_works.content.layout import Outlet
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.rules.actor import Actor, give
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Activate


def tasks_of(actor: Actor, outlet: Outlet, owner: int) -> list[Task]:
    """A task for each component that the source reaches and that has an effect."""
    return [
        Task(tile, tile, owner, powers, iterators)
        for tile, powers, iterators, _ in outlet.powered
        if tile in actor.content.effects
    ]


def power(actor: Actor, outlet: Outlet, owner: int, without: tuple[str, ...] = ()) -> None:
    """Open the source's tasks. A tile that is added later in the turn gets no power from it."""
    tasks = [task for task in tasks_of(actor, outlet, owner) if task.by not in without]
    actor.turn_state.tasks += [tasks[:] for _ in range(actor.content.tiles[outlet.tile].supplies)]


class Activating(Kind[Activate]):
    steps = (Activate,)

    def automatic_step(self, actor: Actor, effect: Effect, task: Task) -> Activate | None:
        sources = list(self.options(actor, effect, task)) if task.device else []
        return sources[0] if len(sources) == 1 else None

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Activate]:
        for number, device in enumerate(actor.works.devices, 1):
            if device.owner == actor.number and task.device in (0, number):
                for outlet in actor.content.workshop.outlets(device.parts):
                    yield Activate(f"{number}{outlet.letter}", by=task.by)

    def check(self, actor: Actor, effect: Effect, task: Task, step: Activate) -> Activate:
        number, outlet = actor.outlet(step.space)
        space = f"{number}{outlet.letter}"
        if task.device not in (0, number):
            raise Illegal(f"Choose a source of the new device, number {task.device}.")
        if actor.device(number).owner != actor.number:
            raise Illegal(f"Device {number} is not yours. 'use {space}' sends a mechanic there.")
        return Activate(space, by=task.by)

    def do(self, actor: Actor, effect: Effect, task: Task, step: Activate) -> None:
        _, outlet = actor.outlet(step.space)
        actor.note("activated", step.space, *(powered.tile for powered in outlet.powered))
        if outlet.tile == effect.favours:
            actor.me.money += effect.money
            give(actor.me, effect.favours, effect.sources)
            actor.note("gained", "", effect.money, 0, effect.sources, effect.favours)
        power(actor, outlet, actor.number)
