"""Effects that make a device or add to one."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from games.engines.core.errors import Illegal
from games.engines.core.phrases import count, listed
from games.engines.steam_works.content.box import POWERS, SIZE_BY_POWER, Effect
from games.engines.steam_works.content.layout import Layouts
from games.engines.steam_works.content.reader import ACTIVATE_NEW, Content
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.rules.actor import Actor, spend
from games.engines.steam_works.rules.state import Bench, Device, Task, Works
from games.engines.steam_works.rules.steps import Add, Build, Lay


class Building(Kind[Build]):
    steps = (Build,)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Build]:
        can_build, tiles = actor.content.workshop.can_build, actor.me.tiles
        for size in effect.device_sizes(task.powers):
            basics = tuple(min(actor.me.sources[power], size - 1) for power in POWERS)
            for number in range(1, size + 1):
                for sources in _handfuls(basics, size - number):
                    for others in dict.fromkeys(combinations(tiles, number)):
                        if can_build(chosen := tuple(sorted(sources + others))):
                            yield Build(chosen, by=task.by)

    def check(self, actor: Actor, effect: Effect, task: Task, step: Build) -> Build:
        if len(step.tiles) not in (allowed := effect.device_sizes(task.powers)):
            size = listed(map(str, allowed), "or")
            raise Illegal(
                f"Here a device has exactly {size} tiles, sources included, "
                f"and you named {len(step.tiles)}."
            )
        actor.must_hold(step.tiles)
        if not actor.content.workshop.can_build(step.tiles):
            raise Illegal(_why_not(actor.content, step.tiles))
        _check_number(actor, Bench(step.tiles), step.layout)
        return Build(step.tiles, step.layout, by=task.by)

    def powers(self, actor: Actor, effect: Effect, task: Task, step: Build) -> tuple[str, ...]:
        return tuple(power for power in task.powers if SIZE_BY_POWER[power] == len(step.tiles))

    def do(self, actor: Actor, effect: Effect, task: Task, step: Build) -> None:
        _begin(actor, Bench(step.tiles, 0, task.effect), step.layout)


@lru_cache(maxsize=512)
def _handfuls(held: tuple[int, ...], number: int) -> tuple[tuple[str, ...], ...]:
    sources = [power for power, copies in zip(POWERS, held, strict=True) for _ in range(copies)]
    return tuple(dict.fromkeys(combinations(sources, number)))


def _why_not(content: Content, chosen: tuple[str, ...]) -> str:
    tiles = [content.tiles[tile] for tile in chosen]
    sources = [tile for tile in tiles if tile.role == "source"]
    if not sources or len(sources) == len(tiles):
        return f"A device needs at least one {'component' if sources else 'source'}."
    supplied = {p for tile in tiles if tile.role in ("source", "converter") for p in tile.powers}
    taken = {p for tile in tiles if tile.role != "source" for p in tile.powers}
    for tile in tiles:
        if tile.role == "component" and supplied.isdisjoint(tile.powers):
            needs = listed(tile.powers, "or")
            return f"The {tile.name} needs {needs} power, and none of these supplies it."
        if tile.role == "iterator" and all(other.role != "component" for other in tiles):
            return f"The {tile.name} needs a component to repeat, and not a modifier."
    if idle := next((tile for tile in sources if taken.isdisjoint(tile.powers)), None):
        return f"The {idle.name} would power nothing. Each source must reach a component."
    return "Those tiles' connectors cannot all be linked in one piece. Choose others."


class Adding(Kind[Add]):
    steps = (Add,)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Add]:
        tiles = [power for power in POWERS if effect.from_bank or actor.me.sources[power]]
        tiles += () if effect.from_bank else dict.fromkeys(actor.me.tiles)
        can_add, allowed = actor.content.workshop.can_add, effect.device_sizes(task.powers)
        for number, (_, parts) in enumerate(actor.works.devices, 1):
            if not effect.by_size or len(parts) in allowed:
                yield from (Add(tile, number, by=task.by) for tile in tiles if can_add(parts, tile))

    def check(self, actor: Actor, effect: Effect, task: Task, step: Add) -> Add:
        parts, name = actor.device(step.device).parts, actor.content.name(step.tile)
        if effect.by_size and len(parts) not in (allowed := effect.device_sizes(task.powers)):
            size = listed(map(str, allowed), "or")
            raise Illegal(f"With this power the device must have {size} tiles, not {len(parts)}.")
        if not effect.from_bank:
            actor.must_hold((step.tile,))
        elif step.tile not in POWERS:
            raise Illegal(f"The {actor.content.name(task.by)} adds only a basic source.")
        if not actor.content.workshop.can_add(parts, step.tile):
            raise Illegal(f"Device {step.device} has no free connector that suits the {name}.")
        _check_number(actor, Bench((step.tile,), step.device), step.layout)
        return Add(step.tile, step.device, step.layout, by=task.by)

    def powers(self, actor: Actor, effect: Effect, task: Task, step: Add) -> tuple[str, ...]:
        size = len(actor.device(step.device).parts)
        return tuple(p for p in task.powers if not effect.by_size or SIZE_BY_POWER[p] == size)

    def do(self, actor: Actor, effect: Effect, task: Task, step: Add) -> None:
        _begin(actor, Bench((step.tile,), step.device, task.effect), step.layout)


def layouts(content: Content, works: Works, bench: Bench) -> Layouts:
    if bench.device:
        return content.workshop.additions(works.devices[bench.device - 1].parts, bench.tiles[0])
    return content.workshop.builds(bench.tiles)


def _check_number(actor: Actor, bench: Bench, number: int) -> None:
    if number > 0 and number > (most := len(layouts(actor.content, actor.works, bench).all)):
        raise Illegal(f"There is no layout {number}. These tiles have {count(most, 'layout')}.")


def _begin(actor: Actor, bench: Bench, number: int) -> None:
    actor.turn_state.bench = bench
    if number > 0 or (not number and layouts(actor.content, actor.works, bench).distinct == 1):
        lay(actor, bench, Lay(number or 1))


def lay(actor: Actor, bench: Bench, step: Lay) -> None:
    _check_number(actor, bench, step.number)
    effect, devices = actor.content.effects[bench.effect], actor.works.devices
    parts = layouts(actor.content, actor.works, bench).all[step.number - 1]
    actor.turn_state.bench = None
    for tile in () if effect.from_bank else bench.tiles:
        spend(actor.me, tile)
    if bench.device:
        owner = devices[bench.device - 1].owner
        devices[bench.device - 1] = Device(owner, parts)
        actor.note("added", bench.tiles[0], bench.device, owner)
        return
    devices.append(Device(actor.number, parts))
    actor.note("built", len(devices), *(part.tile for part in parts))
    if effect.activates:
        actor.turn_state.tasks.append([Task(ACTIVATE_NEW, "", actor.number, device=len(devices))])
