"""Effects that are paid for: prestige, the Distiller's money and the start player marker."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from games.engines.core.errors import Illegal
from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import POWERS, Effect, Rate
from games.engines.steam_works.content.descriptions import rate_cost
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.rules.actor import Actor, holding, spend
from games.engines.steam_works.rules.state import Player, Task
from games.engines.steam_works.rules.steps import Discard, Pay


def rate_for(content: Content, effect: Effect, step: Pay | Discard) -> Rate | None:
    """The first that fits, so the content lists a better rate before a looser one."""
    if isinstance(step, Pay):
        return next((rate for rate in effect.rates if rate.money == step.money > 0), None)
    return next((rate for rate in effect.rates if _meets(content, rate, step.tiles)), None)


def _meets(content: Content, rate: Rate, tiles: tuple[str, ...]) -> bool:
    if rate.sources:
        return len(tiles) == rate.sources and all(map(content.is_source, tiles))
    if rate.tiles:
        return len(tiles) == rate.tiles and not any(tile in POWERS for tile in tiles)
    return tiles == rate.named


def _caveat(content: Content, effect: Effect, step: Pay | Discard) -> str:
    for tile in step.tiles if isinstance(step, Discard) else ():
        if tile in POWERS and any(rate.tiles for rate in effect.rates):
            return " Basic sources do not count."
        if not content.is_source(tile) and any(rate.sources for rate in effect.rates):
            return f" The {content.name(tile)} is not a source."
    return ""


def _sets_of_sources(content: Content, me: Player, number: int) -> Iterator[tuple[str, ...]]:
    """Each way to pick that many from the supply, sorted. Basic sources are picked first."""
    kinds = sorted(power for power in POWERS if me.sources[power])
    kinds += dict.fromkeys(filter(content.is_source, me.tiles))
    for sources in combinations_with_replacement(kinds, number):
        if all(sources.count(kind) <= holding(me, kind) for kind in sources):
            yield tuple(sorted(sources))


class Exchanging(Kind[Pay | Discard]):
    steps = (Pay, Discard)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Pay | Discard]:
        for rate in effect.rates:
            if 0 < rate.money <= actor.me.money:
                yield Pay(rate.money, by=task.by)
            elif rate.tiles:
                for tiles in dict.fromkeys(combinations(actor.me.tiles, rate.tiles)):
                    yield Discard(tiles, by=task.by)
            elif number := rate.sources or len(rate.named):
                for sources in _sets_of_sources(actor.content, actor.me, number):
                    step = Discard(sources, by=task.by)
                    if rate_for(actor.content, effect, step) is rate:
                        yield step

    def check(self, actor: Actor, effect: Effect, task: Task, step: Pay | Discard) -> Pay | Discard:
        content = actor.content
        if rate_for(content, effect, step) is None:
            costs = listed(map(rate_cost, effect.rates), "or")
            caveat = _caveat(content, effect, step)
            raise Illegal(f"The {content.name(task.by)} takes {costs}.{caveat}")
        if isinstance(step, Pay):
            actor.must_afford(step.money)
            return Pay(step.money, by=task.by)
        actor.must_hold(step.tiles)
        return Discard(step.tiles, by=task.by)

    def do(self, actor: Actor, effect: Effect, task: Task, step: Pay | Discard) -> None:
        rate = rate_for(actor.content, effect, step)
        assert rate is not None
        tiles = step.tiles if isinstance(step, Discard) else ()
        for tile in tiles:
            spend(actor.me, tile)
        if rate.tiles:
            actor.works.ground += tiles
        else:
            actor.turn_state.under += [tile for tile in tiles if tile not in POWERS]
        actor.me.money += rate.cash - rate.money
        actor.me.chips += rate.prestige
        actor.note("exchanged", task.by, rate.cash, rate.prestige, rate.money, *tiles)


class Advancing(Kind[Pay]):
    steps = (Pay,)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Pay]:
        # More would only bring the marker round again.
        most = min(actor.me.money, len(actor.works.players) - 1)
        return (Pay(money, by=task.by) for money in range(most + 1))

    def check(self, actor: Actor, effect: Effect, task: Task, step: Pay) -> Pay:
        actor.must_afford(step.money)
        return Pay(step.money, by=task.by)

    def do(self, actor: Actor, effect: Effect, task: Task, step: Pay) -> None:
        works, seats = actor.works, len(actor.works.players)
        actor.me.money -= step.money
        works.marker = (works.marker + 1 + step.money) % seats
        actor.note("advanced", step.money, works.marker, (works.marker + 1) % seats)
