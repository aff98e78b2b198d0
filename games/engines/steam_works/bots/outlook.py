"""One seat's prospects: the time that is left, and so what goods and devices are worth to it."""

from collections.abc import Sequence
from functools import cached_property
from math import exp

from games.engines.steam_works.bots.appeal import Almanac, Appeal
from games.engines.steam_works.box import AGES, POWERS
from games.engines.steam_works.state import Works

# The share of all turns that are visits, by age, in games between steady bots.
VISITING = (0.2, 0.45, 0.55)


def rounds_left(works: Works, round_cap: int) -> list[float]:
    """The rounds likely to follow this one, in each age."""
    seats, rounds = len(works.players), []
    turns = sum(map(works.turns_left, range(seats)))
    for age, clocks, visiting in zip(AGES, works.clocks, VISITING, strict=True):
        # With two players a coin also goes each round.
        pace = visiting * seats * (age + 1) + (seats == 2)
        if age > works.age:
            rounds.append(clocks / pace + 0.5)
        elif age < works.age or clocks <= (seats == 2):
            rounds.append(0)
        else:
            rounds.append(max(0, (clocks - visiting * turns - (seats == 2)) / pace + 0.5))
    return rounds if works.round < round_cap else [0] * len(AGES)


def more(held: int, change: int, wanted: float) -> float:
    """The gain from a change in stock, when the first counts 1 and each next counts for less."""
    # Leftovers still break ties.
    return change * 0.01 + wanted * (exp(-held / wanted) - exp(-(held + change) / wanted))


class Outlook:
    """`placing` says that the seat has yet to send this turn's mechanic."""

    def __init__(self, almanac: Almanac, works: Works, seat: int, *, placing: bool) -> None:
        self.almanac, self.content, self.weights = almanac, almanac.content, almanac.weights
        self.works, self.seat, self.me = works, seat, works.players[seat]
        self.side = self.content.side(self.me)
        self.rounds = rounds = rounds_left(works, self.content.board.round_cap)
        now = works.turns_left(seat) - placing
        self.turns = now + sum((age + 1) * left for age, left in zip(AGES, rounds, strict=True))
        self.horizon = max(0.01, min(self.turns, self.weights.foresight))
        # A device built now can still be visited in this round.
        rounds[works.age - 1] += min(1, (now + 0.5) / 2)
        self._promises: dict[str, float] = {}

    def money(self, change: int) -> float:
        wanted = self.weights.pounds_a_turn * self.horizon
        if self.side.pays_in != "money":
            wanted /= 2
        return self.weights.pound * more(self.me.money, change, wanted)

    def sources(self, power: str, change: int) -> float:
        held, wanted = self.me.sources[power], self.weights.sources_a_turn * self.horizon
        if power == self.side.pays_in:
            wanted *= 3
        worth = self.weights.source * more(held, change, wanted)
        if self.turns >= 1 and not (held and held + change) and self._waits_for(power):
            worth += self.weights.missing_source * (1 if change > 0 else -1)
        return worth

    def _waits_for(self, power: str) -> bool:
        """Whether a tile in the supply could have this source, and has no other."""
        held = self.me.sources
        return any(
            power in (powers := self.content.tiles[tile].powers)
            and not any(held[other] for other in powers if other != power)
            for tile in self.me.tiles
        )

    def goods(self, goods: str, change: int) -> float:
        """Of "money" or a basic source, as wages are paid in either."""
        if not change:
            return 0
        return self.sources(goods, change) if goods in POWERS else self.money(change)

    def tile(self, tile: str) -> float:
        """Of one more in the supply."""
        return self.promise(tile) * self._next_tile

    @cached_property
    def _next_tile(self) -> float:
        return self._tiles(1)

    def _tiles(self, change: int) -> float:
        wanted = self.weights.tiles_a_turn * self.horizon
        return self.weights.tile * more(len(self.me.tiles), change, wanted)

    def promise(self, key: str) -> float:
        """What a tile would bring once built."""
        if key not in self._promises:
            tile = self.content.tiles[key]
            worth = tile.points + self.weights.promise * self._over_time(self.almanac.usual[key])
            if tile.role == "component" and not any(map(self.me.sources.get, tile.powers)):
                worth *= self.weights.unpowered
            self._promises[key] = worth
        return self._promises[key]

    def cost(self, goods: Sequence[str]) -> float:
        """Of parting with these sources and tiles."""
        tiles = [self.promise(tile) for tile in goods if tile not in POWERS]
        cost = -self._tiles(-len(tiles)) * sum(tiles) / len(tiles) if tiles else 0
        return cost - sum(self.sources(p, -goods.count(p)) for p in POWERS if p in goods)

    def device(self, appeal: Appeal) -> float:
        """Of owning it from now on."""
        # With two players a visit brings £1 and not a point.
        rate = self.weights.usual_pound if len(self.works.players) == 2 else 1
        worth: float = appeal.points
        for rounds, rent, best, had in zip(
            self.rounds, appeal.rent, appeal.best, self._best_owned, strict=True
        ):
            worth += rounds * (rent * rate + self.weights.own_use * max(0, best - had))
        return worth

    @cached_property
    def _best_owned(self) -> list[float]:
        owned = (parts for owner, parts in self.works.devices if owner == self.seat)
        bests = [self.almanac.of_layout(parts).best for parts in owned]
        return [max(by_age) for by_age in zip((0.0,) * len(AGES), *bests, strict=True)]

    def gift(self, worth: float) -> float:
        """The cost of a rival's gaining so much."""
        return self.weights.gift * worth / (len(self.works.players) - 1)

    def _over_time(self, by_age: Sequence[float]) -> float:
        return sum(rounds * worth for rounds, worth in zip(self.rounds, by_age, strict=True))
