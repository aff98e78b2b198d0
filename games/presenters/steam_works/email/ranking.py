"""A rough worth in pounds for each step, so that a mail suggests the better ones first."""

from collections.abc import Iterable

from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.effects import belts, exchanges, powering
from games.engines.steam_works.rules import activation
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import (
    Action,
    Activate,
    Add,
    Build,
    Discard,
    Draw,
    Pay,
    Take,
    TakeSource,
)

PRESTIGE = 3.0
TILE = 1.5
DEVICE = 2.0  # for the visits that it may draw


def ranked(actor: Actor, task: Task) -> list[tuple[float, Action]]:
    """The task's options, best first."""
    scored = ((_worth(actor, task, step), step) for step in activation.options(actor, task))
    return sorted(scored, key=lambda each: -each[0])


def _worth(actor: Actor, task: Task, step: Action) -> float:
    content, effect = actor.content, actor.content.effects[task.effect]
    match step:
        case TakeSource(source):
            wanted = sum(source in content.tiles[tile].powers for tile in actor.me.tiles)
            return (1 + wanted) / (1 + actor.me.sources[source])
        case Take(tile, at):
            fresh = 0.5 * (tile not in actor.me.tiles)
            return TILE + content.tiles[tile].age + fresh - belts.price(effect, at) - effect.cost
        case Draw(age, peek):
            return 0 if peek else TILE + age
        case Build(tiles):
            return built(content, tiles)
        case Add(tile, device):
            if actor.device(device).owner != actor.number:
                return -1 - content.tiles[tile].points
            return built(content, [tile]) + effect.from_bank
        case Activate(space):
            tasks = powering.tasks_of(actor, actor.outlet(space)[1].powered, actor.number)
            # A gain that needs no choice still has an option; the automaton has none.
            return 0.1 + sum(next(activation.options(actor, t), None) is not None for t in tasks)
        case Pay() | Discard() if rate := exchanges.rate_for(content, effect, step):
            given = step.tiles if isinstance(step, Discard) else ()
            # Where a basic source would do, any other is given last: built, it would score.
            other = PRESTIGE if rate.sources else TILE
            cost = sum(1 / actor.me.sources[t] if t in POWERS else other for t in given)
            return PRESTIGE * rate.prestige + rate.cash - rate.money - cost
        case Pay(money):
            return -money
    return 0


def built(content: Content, chosen: Iterable[str]) -> float:
    tiles = [content.tiles[tile] for tile in chosen]
    return sum(
        PRESTIGE * tile.points + (1 + tile.age / 2 if tile.effect else 0) - 0.5 * (not tile.age)
        for tile in tiles
    )
