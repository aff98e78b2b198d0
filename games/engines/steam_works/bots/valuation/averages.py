"""What effects, tiles and devices are usually worth in each age, whatever the position."""

from collections.abc import Iterable
from functools import lru_cache
from math import exp
from typing import NamedTuple

from games.engines.steam_works.bots.valuation.weights import Weights
from games.engines.steam_works.content.box import (
    AGE_BY_POWER,
    AGES,
    POWERS,
    SIZE_BY_POWER,
    Bonus,
    Effect,
    Tile,
)
from games.engines.steam_works.content.layout import Layout, Outlet, Powered
from games.engines.steam_works.content.reader import Content

ByAge = tuple[float, ...]

# Effects that there is seldom a use for twice in a turn.
ONCE = ("build", "automaton", "advance")
# How good a tile each way of taking one finds, against a free pick.
CHOICE = {"rightmost": 0.8, "": 0.85, "priced": 0.9, "age": 1.0, "connector": 1.05, "any": 1.1}


class DeviceValue(NamedTuple):
    """What a device is usually worth."""

    points: int
    rent: ByAge  # what visitors bring its owner in a round
    best: ByAge  # the usual worth of its best space
    builds: int  # the size of the largest device that it can make


class Firing(NamedTuple):
    """One component's part in a visit to a space."""

    tile: str
    powers: tuple[str, ...]
    effect: Effect
    times: float  # 1 for its first use, and less for each repeat
    bonus: float  # to the owner


class Averages:
    def __init__(self, content: Content, weights: Weights) -> None:
        self.content, self.weights = content, weights
        self.of_layout = lru_cache(4096)(self._of_layout)
        self.of_tiles = lru_cache(32768)(self._of_tiles)
        self.firings = lru_cache(8192)(self._firings)
        self._component = lru_cache(None)(self._component_by_age)
        self.usual = {key: self._tile_by_age(key, tile) for key, tile in content.tiles.items()}

    def effect(self, effect: Effect, power: str, age: int) -> float:
        """Its worth to the player who uses it. A persona's space has no `power`."""
        weights = self.weights
        goods = weights.late_goods if age == AGES[-1] else 1
        pound, source = weights.usual_pound * goods, weights.usual_source * goods
        tile, point = weights.usual_tile * goods, weights.usual_prestige
        match effect.kind:
            case "gain":
                worth = effect.money * pound + effect.sources * source + effect.prestige
            case "take" | "draw":
                locked = effect.reach == "age" and AGE_BY_POWER[power] > age
                worth = 0 if locked else tile * CHOICE[effect.reach]
            case "build":
                size = max(effect.sizes) if effect.sizes else SIZE_BY_POWER[power]
                # Few have the tiles for a device larger than the age's.
                worth = weights.usual_build * min(size - 1, age + 0.5) + effect.activates * tile
            case "add":
                worth = weights.usual_add * (0.7 if effect.by_size or effect.from_bank else 1.3)
            case "exchange":
                worth = max(
                    rate.prestige * point
                    + (rate.cash - rate.money) * pound
                    - (rate.sources + len(rate.named)) * source
                    - rate.tiles * tile
                    for rate in effect.rates
                )
            case "automaton" | "activate":
                worth = weights.automaton
            case "advance":
                worth = weights.going_first / 2
        worth -= effect.cost * pound + bool(effect.discards) * source
        return max(0, worth) + (self.effect(effect.then, power, age) if effect.then else 0)

    def _component_by_age(self, key: str, powers: tuple[str, ...]) -> ByAge:
        effect = self.content.tiles[key].effect
        return tuple(
            max(self.effect(effect, power, age) for power in powers) if effect else 0
            for age in AGES
        )

    def _tile_by_age(self, key: str, tile: Tile) -> ByAge:
        if tile.role == "component":
            return self._component(key, tile.powers)
        return (self.weights.source_tile * tile.spaces * tile.supplies,) * len(AGES)

    def _of_layout(self, layout: Layout) -> DeviceValue:
        return self._value((part.tile for part in layout), self.content.workshop.outlets(layout))

    def _of_tiles(self, keys: tuple[str, ...]) -> DeviceValue:
        """The value of a device of these tiles. Its layout is guessed, as finding them is slow."""
        tiles = self.content.tiles
        components = [key for key in keys if tiles[key].role == "component"]
        components.sort(key=lambda key: -sum(self.usual[key]))
        roles = [tiles[key].role for key in keys]
        outlets = []
        for source in (key for key in keys if tiles[key].role == "source"):
            supplied = POWERS if "converter" in roles else tiles[source].powers
            powered: list[Powered] = []
            for key in components:
                if powers := tuple(power for power in supplied if power in tiles[key].powers):
                    powered.append(
                        Powered(key, powers, 0 if powered else roles.count("iterator"), 0)
                    )
            outlets.append(Outlet("", source, 0, tuple(powered)))
        # One source can be in the middle. The others lie at the edge, by one component each.
        outlets.sort(key=lambda outlet: (-len(outlet.powered), -tiles[outlet.tile].age))
        edge = [outlet._replace(powered=outlet.powered[:1]) for outlet in outlets[1:]]
        return self._value(keys, outlets[:1] + edge)

    def _value(self, keys: Iterable[str], outlets: Iterable[Outlet]) -> DeviceValue:
        tiles, weights = self.content.tiles, self.weights
        rent, best, builds = [0.0] * len(AGES), [0.0] * len(AGES), 0
        for outlet in outlets:
            firings = self.firings(outlet)
            for firing in firings:
                if firing.effect.kind == "build":
                    builds = max(builds, *(SIZE_BY_POWER[power] for power in firing.powers))
            takings = (weights.visit + sum(f.bonus for f in firings)) * tiles[outlet.tile].spaces
            for index, age in enumerate(AGES):
                if worth := sum(
                    self._component(f.tile, f.powers)[index] * f.times for f in firings
                ):
                    bar = weights.bar + weights.bar_an_age * age
                    rent[index] += takings / (1 + exp((bar - worth) / weights.spread))
                    best[index] = max(best[index], worth)
        return DeviceValue(sum(tiles[key].points for key in keys), tuple(rent), tuple(best), builds)

    def _firings(self, outlet: Outlet) -> list[Firing]:
        tiles, weights = self.content.tiles, self.weights
        firings: list[Firing] = []
        for key, powers, iterators, _ in outlet.powered:
            if not (effect := tiles[key].effect):
                continue
            again = weights.second_build if effect.kind in ONCE else weights.second_helping
            times = 1 + again * ((1 + iterators) * tiles[outlet.tile].supplies - 1)
            if any(_overlap(effect, earlier.effect) for earlier in firings):
                times *= again
            bonus = tiles[key].owner or Bonus()
            goods = bonus.money * weights.usual_pound + bonus.sources * weights.usual_source
            firings.append(Firing(key, powers, effect, times, (bonus.prestige + goods) * times))
        return firings


def _overlap(effect: Effect, other: Effect) -> bool:
    """Whether the two bring, or draw on, the same goods."""
    return effect == other or effect.kind == other.kind in ("build", "take")


averages_for = lru_cache(maxsize=8)(Averages)
