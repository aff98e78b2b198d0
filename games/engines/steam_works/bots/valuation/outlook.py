"""What goods and devices are worth to one seat, given the time that is left."""

from collections.abc import Sequence
from math import exp

from games.engines.steam_works.bots.valuation.averages import Averages, DeviceValue
from games.engines.steam_works.content.box import AGES, POWERS
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules import mechanics
from games.engines.steam_works.rules.observation import Observation

# In games between steady bots, by age: the share of turns that are visits, and that take a tile
# of the age.
VISITING = (0.2, 0.36, 0.5)
TAKING = (0.45, 0.33, 0.28)
MECHANICS = (2.0, 3.0, 4.0)
PERSONA_BUILD_SIZE = 2  # the size of device that every persona can build


def rounds_left(content: Content, seen: Observation) -> list[float]:
    """The rounds likely to follow this one, in each age. Its clocks or its stack may end an age."""
    works, rounds = seen.works, [0.0] * len(AGES)
    seats = len(works.players)
    coin = seats == 2  # one goes each round
    for age in AGES[works.age - 1 :] if works.round < content.board.round_cap else ():
        visiting, taking = VISITING[age - 1], TAKING[age - 1]
        clocks = float(works.clocks[age - 1])
        tiles = len(seen.stacks[age - 1]) + 1.0
        for belt, lying in zip(content.board.belts, works.belts, strict=True):
            if belt.age == age:
                tiles -= lying.count("")
        turns = seats * (age + 1)
        if age == works.age:
            to_come = max(0, turns - works.turns)
            clocks, tiles = clocks - coin, tiles - taking * to_come
            clocks = clocks - visiting * to_come if clocks > 0 else float(-turns)
        lasts = min(clocks / (visiting * turns + coin), tiles / (taking * turns))
        rounds[age - 1] = max(0, lasts + 0.5)
    return rounds


def total_over(rounds: Sequence[float], each: Sequence[float]) -> float:
    """Sum over the rounds left: `rounds` and `each` both have an entry for each age."""
    return rounds[0] * each[0] + rounds[1] * each[1] + rounds[2] * each[2]


def marginal_worth(held: int, change: int, wanted: float) -> float:
    """The gain from a change in stock. The first item counts about 1, and each next one less."""
    # Leftovers still break ties.
    return change * 0.01 + wanted * (exp(-held / wanted) - exp(-(held + change) / wanted))


class Outlook:
    def __init__(self, averages: Averages, seen: Observation) -> None:
        self.averages, self.content, self.weights = averages, averages.content, averages.weights
        self.works = works = seen.works
        self.seat = works.turn if seen.seat is None else seen.seat
        self.me = me = works.players[self.seat]
        self.side = self.content.side(me)
        # The seat's turns after this one: in this round, and in all.
        self.soon = max(0, works.turns_left(self.seat) - (not seen.stage))
        self.rounds = rounds = rounds_left(self.content, seen)
        self.turns = self.soon + total_over(rounds, MECHANICS)
        self.horizon = max(0.01, min(self.turns, self.weights.foresight))
        # A device built now can still be visited in this round.
        rounds[works.age - 1] += min(1, (self.soon + 0.5) * self.weights.this_round)
        self.wage = 0 if seen.stage else mechanics.wage(self.content, works, self.seat) or 0
        # A wage is paid first, so it cannot pay for an effect too.
        paid = self.wage if self.side.pays_in == "money" and self.wage <= me.money else 0
        self.purse = me.money - paid
        # With two players a visit brings £1 and not a point.
        self.clock = self.weights.usual_pound if len(works.players) == 2 else 1
        self._tasks = seen.tasks
        self._next_tile = self._tiles(1)
        self._promises: dict[str, float] = {}
        self._sources: dict[tuple[str, int], float] = {}
        self._best_owned: list[float] = []
        self._factories: list[int] = []

    def goods(self, goods: str, change: int) -> float:
        """The worth of a change in "money" or a basic source. Wages are paid in either."""
        return self.sources(goods, change) if goods in POWERS else self.money(change)

    def money(self, change: int) -> float:
        if not change:
            return 0
        wanted = self.weights.pounds_a_turn * self.horizon
        if self.side.pays_in != "money":
            wanted /= 2
        return self.weights.pound * marginal_worth(self.me.money, change, wanted)

    def sources(self, power: str, change: int) -> float:
        if (worth := self._sources.get((power, change))) is None:
            weights, held = self.weights, self.me.sources[power]
            wanted = weights.sources_a_turn * self.horizon
            if power == self.side.pays_in:
                wanted *= 3
            worth = weights.source * marginal_worth(held, change, wanted)
            if bool(held) != bool(held + change) and self._waits_for(power, change):
                worth += weights.missing_source * (1 if change > 0 else -1)
            self._sources[power, change] = worth
        return worth

    def _waits_for(self, power: str, change: int) -> bool:
        """Whether a tile in the supply needs this source, and there is still time to build it."""
        if self.turns < 1:
            pending = (self.content.effects[t.effect].kind for ts in self._tasks for t in ts)
            if change < 0 or "build" not in pending:
                return False
        others = {other for other, held in self.me.sources.items() if held and other != power}
        for tile in self.me.tiles:
            if power in (powers := self.content.tiles[tile].powers) and others.isdisjoint(powers):
                return True
        return False

    def tile(self, tile: str) -> float:
        """The worth of adding this tile to the supply."""
        return (self._promises.get(tile) or self.promise(tile)) * self._next_tile

    def tiles(self, tiles: Sequence[str]) -> float:
        """The worth of adding all of these to the supply."""
        return self._tiles(len(tiles)) * sum(map(self.promise, tiles)) / len(tiles)

    def _tiles(self, change: int) -> float:
        wanted = self.weights.tiles_a_turn * self.horizon
        return self.weights.tile * marginal_worth(len(self.me.tiles), change, wanted)

    def promise(self, key: str) -> float:
        """What a tile would bring once built."""
        if (worth := self._promises.get(key)) is None:
            tile, usual = self.content.tiles[key], self.averages.usual[key]
            worth = tile.points + self.weights.promise * total_over(self.rounds, usual)
            if tile.role == "component" and not any(map(self.me.sources.get, tile.powers)):
                worth *= self.weights.unpowered
            self._promises[key] = worth
        return worth

    def cost(self, goods: Sequence[str]) -> float:
        """The worth that is lost by spending these sources and tiles."""
        cost, promised, tiles = 0.0, 0.0, 0
        for key in dict.fromkeys(goods):
            number = goods.count(key)
            if key in POWERS:
                cost -= self.sources(key, -number)
            else:
                promised += self.promise(key) * number
                tiles += number
        return cost - self._tiles(-tiles) * promised / tiles if tiles else cost

    def device(self, value: DeviceValue) -> float:
        """The worth of owning such a device from now on."""
        if not self._best_owned:
            owned = [parts for owner, parts in self.works.devices if owner == self.seat]
            bests = [self.averages.of_layout(parts).best for parts in owned]
            self._best_owned = list(map(max, zip((0.0,) * len(AGES), *bests, strict=True)))
        worth = value.points + self.clock * total_over(self.rounds, value.rent)
        for rounds, best, had in zip(self.rounds, value.best, self._best_owned, strict=True):
            if best > had:
                worth += rounds * self.weights.own_use * (best - had)
        return worth + self._factory(value.builds) if value.builds > PERSONA_BUILD_SIZE else worth

    def _factory(self, size: int) -> float:
        """The worth of a device that builds large ones. It is highest for the table's first."""
        if not self._factories:
            self._factories = [self.averages.of_layout(d.parts).builds for d in self.works.devices]
        others = sum(builds >= size for builds in self._factories)
        need = self.weights.factory + self.weights.factory_a_tile * len(self.me.tiles)
        return need * min(sum(self.rounds), self.horizon) / (1 + others) ** 2

    def gift(self, worth: float) -> float:
        """What it costs this seat when one rival gains `worth`."""
        return self.weights.gift * worth / (len(self.works.players) - 1)
