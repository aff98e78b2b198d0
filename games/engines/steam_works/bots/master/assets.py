"""What each seat has going for it as a round opens, as numbers that `forecast` puts a price on."""

from collections import defaultdict
from math import exp

from msgspec.structs import replace

from games.engines.steam_works.bots.valuation.averages import Averages, Firing
from games.engines.steam_works.bots.valuation.effect_values import EffectValues
from games.engines.steam_works.bots.valuation.outlook import Outlook, rounds_left, total_over
from games.engines.steam_works.content.box import POWERS, SIZE_BY_POWER, Effect
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.observation import Observation

Assets = defaultdict[str, float]

BUILDS = {size: Effect("build", sizes=(size,)) for size in SIZE_BY_POWER.values()}
DOUBT = 0.25  # in prestige: how far apart two spaces must be for a seat to favour one clearly


def rounds_to_play(averages: Averages, seen: Observation) -> list[float]:
    """The rounds left in each age, counting the one that is opening."""
    rounds = rounds_left(averages.content, seen)
    rounds[seen.works.age - 1] += 1
    return rounds


def assets(averages: Averages, seen: Observation) -> list[Assets]:
    """Each seat's assets, by name."""
    works, rounds = seen.works, rounds_to_play(averages, seen)
    table: list[Assets] = [defaultdict(float) for _ in works.players]
    shares = [part / sum(rounds) for part in rounds]
    spaces = list(mechanics.vacant_sources(averages.content, works))
    on_offer: Assets = defaultdict(float)
    for owner, parts in works.devices:
        value, mine = averages.of_layout(parts), table[owner]
        mine["rent"] += total_over(shares, value.rent)
        mine["best space"] = max(mine["best space"], total_over(shares, value.best))
    for _, owner, outlet in spaces:
        table[owner]["spaces"] += 1
        for firing in averages.firings(outlet):
            table[owner][f"owns {_trade(firing)}"] += firing.times
            table[owner]["bonuses"] += firing.bonus
            on_offer[_trade(firing)] += firing.times
    for seat, mine in enumerate(table):
        for name in [name for name in mine if name.startswith("owns ")]:
            # The table wants only so much of each trade, and its owners share that.
            offered = on_offer[name.removeprefix("owns ")]
            mine[name] *= _enough(offered, 2) / offered
        effect_values = EffectValues(Outlook(averages, replace(seen, seat=seat)), seen.stacks)
        _supply(mine, effect_values, on_offer)
        visits = [effect_values.visit(owner, outlet) for _, owner, outlet in spaces]
        on_persona = map(effect_values.on_persona, effect_values.outlook.side.spaces)
        best = sorted([*visits, *on_persona], reverse=True)[: works.mechanics + 1]
        mine["first choice"], mine["other choices"] = best[0], sum(best[1:])
        for (_, owner, _), worth in zip(spaces, visits, strict=True):
            if owner != seat:
                table[owner]["demand"] += 1 / (1 + exp((best[-1] - worth) / DOUBT))
        mine["waiting"] = (seat - works.marker) % len(table) / len(table)
        if effect_values.me.side == "b":
            mine[f"{effect_values.me.persona} b"] = 1
    return table


def _supply(mine: Assets, effect_values: EffectValues, on_offer: Assets) -> None:
    me, outlook = effect_values.me, effect_values.outlook
    sources = sum(me.sources.values())
    wages = me.sources.get(outlook.side.pays_in, me.money)
    mine["wages"], mine["money"] = _enough(wages, 3), _enough(me.money, 10)
    mine["sources"], mine["tiles"] = _enough(sources, 6), _enough(len(me.tiles), 4)
    for power in POWERS:
        mine[power] = _enough(me.sources[power], 1.5)
    for goods in ("money", "sources", "tiles"):
        mine[f"{goods} to sell"] = mine[goods] * _enough(on_offer[f"buying {goods}"], 1)
    promises = sorted(map(outlook.promise, me.tiles), reverse=True)
    mine["promise"] = sum(promise * 0.7**rank for rank, promise in enumerate(promises))
    for size, effect in BUILDS.items():
        somewhere = size == 2 or on_offer[f"building {size}"]
        mine[f"plan for {size}"] = effect_values.effect(effect, ()) if somewhere else 0
    large_builds = on_offer["building 3"] + on_offer["building 4"]
    mine["room to build"] = mine["tiles"] * _enough(large_builds, 1)


def _trade(firing: Firing) -> str:
    effect = firing.effect
    match effect.kind:
        case "gain":
            return "prestige" if effect.prestige else "money" if effect.money else "sources"
        case "build":
            return f"building {max(SIZE_BY_POWER[power] for power in firing.powers)}"
        case "exchange":
            rate = effect.rates[0]
            goods = "money" if rate.money else "tiles" if rate.tiles else "sources"
            return f"buying {goods}" if rate.prestige else "money"
        case "take" | "draw":
            return "tiles"
    return effect.kind


def _enough(held: float, wanted: float) -> float:
    """How much of a need `held` meets: from 0 towards 1, with diminishing returns."""
    return 1 - exp(-held / wanted)
