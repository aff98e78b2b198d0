"""Sending a source's power to its components."""

from collections.abc import Iterable, Iterator

from games.engines.core.errors import Illegal
from games.engines.steam_works.content.box import Effect
from games.engines.steam_works.content.layout import Outlet, Powered
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.rules.actor import Actor, give
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Activate


def tasks_of(actor: Actor, supply: Iterable[Powered], owner: int) -> list[Task]:
    """A task for each of the components that has an effect."""
    return [
        Task(tile, tile, owner, powers, iterators)
        for tile, powers, iterators, _ in supply
        if tile in actor.content.effects
    ]


def times_powered(content: Content, outlet: Outlet, tile: str) -> int:
    """How often the source can send power to a component of that kind."""
    return sum(each.tile == tile for each in outlet.powered) * content.tiles[outlet.tile].supplies


def supplies(
    content: Content, outlet: Outlet, without: tuple[str, ...] = (), fewer: tuple[str, ...] = ()
) -> list[list[Powered]]:
    """The components that get power each time that the source supplies it."""
    powered = [each for each in outlet.powered if each.tile not in without]
    found = [powered[:] for _ in range(content.tiles[outlet.tile].supplies)]
    for tile in fewer:
        # The latest supply is the one to miss: an early gain can pay for what follows.
        supply = next(each for each in found[::-1] if any(p.tile == tile for p in each))
        supply.remove(min((p for p in supply if p.tile == tile), key=lambda p: p.iterators))
    return found


def power(actor: Actor, supplied: list[list[Powered]], owner: int) -> None:
    """Open a source's tasks. A tile that is added later in the turn gets no power from it."""
    actor.turn_state.tasks += [tasks_of(actor, supply, owner) for supply in reversed(supplied)]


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
        power(actor, supplies(actor.content, outlet), actor.number)
