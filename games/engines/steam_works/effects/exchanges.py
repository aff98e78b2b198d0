"""Effects that are paid for: prestige, the Distiller's money and the start player marker."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement

from games.engines.core.errors import Illegal
from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import POWERS, Effect, Rate
from games.engines.steam_works.content.descriptions import rate_cost
from games.engines.steam_works.effects.kind import Kind
from games.engines.steam_works.rules.actor import Actor, spend
from games.engines.steam_works.rules.state import Task
from games.engines.steam_works.rules.steps import Discard, Pay


def rate_for(effect: Effect, step: Pay | Discard) -> Rate | None:
    """The first that fits, so the content lists a better rate before a looser one."""
    if isinstance(step, Pay):
        return next((rate for rate in effect.rates if rate.money == step.money > 0), None)
    basic = sum(tile in POWERS for tile in step.tiles)
    given = basic, len(step.tiles) - basic
    fits = (r for r in effect.rates if r.named == step.tiles or (r.sources, r.tiles) == given)
    return next(fits, None)


def _caveat(effect: Effect, step: Pay | Discard) -> str:
    basic = [tile in POWERS for tile in step.tiles] if isinstance(step, Discard) else []
    if any(basic) and any(rate.tiles for rate in effect.rates):
        return " Basic sources do not count."
    if not all(basic) and any(rate.sources for rate in effect.rates):
        return " Only basic sources count."
    return ""


class Exchanging(Kind[Pay | Discard]):
    steps = (Pay, Discard)

    def options(self, actor: Actor, effect: Effect, task: Task) -> Iterator[Pay | Discard]:
        held = actor.me.sources
        for rate in effect.rates:
            if 0 < rate.money <= actor.me.money:
                yield Pay(rate.money, by=task.by)
            elif rate.tiles:
                for tiles in dict.fromkeys(combinations(actor.me.tiles, rate.tiles)):
                    yield Discard(tiles, by=task.by)
            elif number := rate.sources or len(rate.named):
                kinds = sorted(power for power in POWERS if held[power])
                for sources in combinations_with_replacement(kinds, number):
                    step = Discard(sources, by=task.by)
                    enough = all(sources.count(power) <= held[power] for power in kinds)
                    if enough and rate_for(effect, step) is rate:
                        yield step

    def check(self, actor: Actor, effect: Effect, task: Task, step: Pay | Discard) -> Pay | Discard:
        if rate_for(effect, step) is None:
            costs = listed(map(rate_cost, effect.rates), "or")
            raise Illegal(
                f"The {actor.content.name(task.by)} takes {costs}.{_caveat(effect, step)}"
            )
        if isinstance(step, Pay):
            actor.must_afford(step.money)
            return Pay(step.money, by=task.by)
        actor.must_hold(step.tiles)
        return Discard(step.tiles, by=task.by)

    def do(self, actor: Actor, effect: Effect, task: Task, step: Pay | Discard) -> None:
        rate = rate_for(effect, step)
        assert rate is not None
        tiles = step.tiles if isinstance(step, Discard) else ()
        for tile in tiles:
            spend(actor.me, tile)
        actor.works.ground += tiles if rate.tiles else ()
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
