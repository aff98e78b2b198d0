"""Sending a source's power to its components."""

from collections.abc import Iterator

from games.engines.core.errors import Illegal
from games.engines.steam_works.box import Effect
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.layout import Outlet
from games.engines.steam_works.seat import Seat, give
from games.engines.steam_works.state import Task
from games.engines.steam_works.steps import Activate


def tasks_of(seat: Seat, outlet: Outlet, owner: int) -> list[Task]:
    """One for each component that the source reaches and that does something."""
    return [
        Task(tile, tile, owner, powers, iterators)
        for tile, powers, iterators, _ in outlet.powered
        if tile in seat.content.effects
    ]


def power(seat: Seat, outlet: Outlet, owner: int, without: tuple[str, ...] = ()) -> None:
    """The tasks are fixed now, so a tile that is added later gets no power from this."""
    tasks = [task for task in tasks_of(seat, outlet, owner) if task.by not in without]
    seat.draft.tasks += [tasks[:] for _ in range(seat.content.tiles[outlet.tile].supplies)]


class Activating(Kind[Activate]):
    steps = (Activate,)

    def goes_by_itself(self, seat: Seat, effect: Effect, task: Task) -> Activate | None:
        sources = list(self.options(seat, effect, task)) if task.device else []
        return sources[0] if len(sources) == 1 else None

    def options(self, seat: Seat, effect: Effect, task: Task) -> Iterator[Activate]:
        for number, device in enumerate(seat.works.devices, 1):
            if device.owner == seat.number and task.device in (0, number):
                for outlet in seat.content.workshop.outlets(device.parts):
                    yield Activate(f"{number}{outlet.letter}", by=task.by)

    def check(self, seat: Seat, effect: Effect, task: Task, step: Activate) -> Activate:
        number, outlet = seat.outlet(step.space)
        space = f"{number}{outlet.letter}"
        if task.device not in (0, number):
            raise Illegal(f"Choose a source of the new device, number {task.device}.")
        if seat.device(number).owner != seat.number:
            raise Illegal(f"Device {number} is not yours. 'use {space}' sends a mechanic there.")
        return Activate(space, by=task.by)

    def do(self, seat: Seat, effect: Effect, task: Task, step: Activate) -> None:
        _, outlet = seat.outlet(step.space)
        seat.note("activated", step.space, *(powered.tile for powered in outlet.powered))
        if outlet.tile == effect.favours:
            seat.me.money += effect.money
            give(seat.me, effect.favours, effect.sources)
            seat.note("gained", "", effect.money, 0, effect.sources, effect.favours)
        power(seat, outlet, seat.number)
