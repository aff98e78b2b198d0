"""What effects and spaces would bring a seat now, with what it holds and what lies on the belts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from games.engines.steam_works.bots.valuation.outlook import Outlook
from games.engines.steam_works.content.box import POWERS, SIZE_BY_POWER, Effect, Rate, Space
from games.engines.steam_works.content.layout import Outlet
from games.engines.steam_works.effects.powering import times_powered
from games.engines.steam_works.rules.actor import split_space

SHORTLIST = 3  # the tiles tried in each device, when a space that adds one is weighed

_split_space = lru_cache(maxsize=256)(split_space)


class EffectValues:
    def __init__(self, outlook: Outlook, stacks: list[list[str]]) -> None:
        self.outlook, self.stacks = outlook, stacks
        self.averages, self.weights = outlook.averages, outlook.weights
        self.content, self.works = outlook.content, outlook.works
        self.me, self.purse = outlook.me, outlook.purse
        # Many spaces share a component, and many components a size of device.
        self._components: dict[tuple[str, tuple[str, ...]], float] = {}
        self._builds: dict[int, tuple[float, tuple[str, ...]]] = {}

    def outlet(self, space: str) -> tuple[int, Outlet]:
        """The owner and the source of a device's space."""
        number, letter = _split_space(space)
        owner, parts = self.works.devices[number - 1]
        for outlet in self.content.workshop.outlets(parts):
            if outlet.letter == letter:
                break
        return owner, outlet

    def on_persona(self, space: Space) -> float:
        return sum([self.effect(effect, ()) for effect in space])

    def visit(
        self, owner: int, outlet: Outlet, without: tuple[str, ...] = (), fewer: tuple[str, ...] = ()
    ) -> float:
        """The worth of using a space, less the clock and bonuses that its rival owner gains."""
        worth, given = 0.0, self.outlook.clock
        for key, powers, effect, times, bonus in self.averages.firings(outlet):
            if (once := self._components.get((key, powers))) is None:
                once = self._components[key, powers] = self.effect(effect, powers)
            if once and key not in without:
                share = 1.0
                if key in fewer:
                    share -= fewer.count(key) / times_powered(self.content, outlet, key)
                worth += once * times * share
                given += bonus * share
        return worth if owner == self.outlook.seat else worth - self.outlook.gift(given)

    def effect(self, effect: Effect, powers: tuple[str, ...]) -> float:
        """The worth of the effect's best use, or 0 if it is better declined."""
        if effect.cost > self.purse or (effect.discards and not self.me.sources[effect.discards]):
            return 0
        if (worth := max(self._uses(effect, powers), default=0)) <= 0:
            return 0
        if effect.then:
            worth += self.weights.second_helping * self.effect(effect.then, powers)
        return max(0, worth - self.fee(effect))

    def fee(self, effect: Effect) -> float:
        fee = -self.outlook.money(-effect.cost) if effect.cost else 0
        return fee + self.outlook.cost((effect.discards,)) if effect.discards else fee

    def _uses(self, effect: Effect, powers: tuple[str, ...]) -> Iterator[float]:
        """The worth of each use that may be the best."""
        match effect.kind:
            case "gain":
                for source in effect.source_kinds(powers):
                    yield self.gain(effect, source)
            case "take":
                yield from self._takes(effect, powers)
            case "draw":
                yield from (self.draw(age + 1) for age in range(self.works.age))
            case "build":
                for size in effect.device_sizes(powers):
                    worth, tiles = self._best_build(size)
                    yield worth + self._first_run(tiles, effect) if tiles else 0
            case "add":
                yield from self._additions(effect, powers)
            case "activate":
                for owner, parts in self.works.devices:
                    if owner == self.outlook.seat:
                        for outlet in self.content.workshop.outlets(parts):
                            yield self.activate(outlet, effect)
            case "exchange":
                for rate in effect.rates:
                    if (goods := self._payment(rate)) is not None:
                        yield self.exchange(rate, goods)
            case "automaton" if not self.me.automaton:
                yield self.weights.automaton
            case "advance":
                yield from map(self.advance, range(min(self.purse + 1, len(self.works.players))))

    def gain(self, effect: Effect, source: str) -> float:
        worth = effect.prestige + self.outlook.money(effect.money)
        return worth + self.outlook.sources(source, effect.sources) if effect.sources else worth

    def _takes(self, effect: Effect, powers: tuple[str, ...]) -> Iterator[float]:
        worth, tiles = self.outlook.tile, self.content.tiles
        for belt, lying in zip(self.content.board.belts, self.works.belts, strict=True):
            present = filter(None, lying)
            match effect.reach:
                case "rightmost":
                    yield from map(worth, islice(present, 1))
                case "priced":
                    for tile, price in zip(lying, effect.prices, strict=False):
                        if tile and price <= self.purse:
                            yield worth(tile) + self.outlook.money(-price)
                case "connector":
                    fits = set(powers).intersection
                    yield from [worth(tile) for tile in present if fits(tiles[tile].powers)]
                case reach if reach == "any" or POWERS[belt.age - 1] in powers:
                    yield from map(worth, present)

    def draw(self, age: int, peek: int = 0) -> float:
        """`peek` is the price paid to see two."""
        if not (stack := self.stacks[age - 1]):
            return 0
        if not peek:
            return sum(map(self.outlook.tile, stack)) / len(stack)
        worths = sorted(map(self.outlook.tile, stack))
        # The chance that each is the better of two grows with its rank.
        better = sum((2 * rank + 1) * worth for rank, worth in enumerate(worths))
        return better / len(worths) ** 2 + self.outlook.money(-peek)

    def build(self, tiles: tuple[str, ...], effect: Effect | None = None) -> float:
        worth = self.outlook.device(self.averages.of_tiles(tiles)) - self.outlook.cost(tiles)
        return worth + self._first_run(tiles, effect) if effect else worth

    def _first_run(self, tiles: tuple[str, ...], effect: Effect) -> float:
        return self.averages.of_tiles(tiles).best[self.works.age - 1] if effect.activates else 0

    def _best_build(self, size: int) -> tuple[float, tuple[str, ...]]:
        if not self.me.tiles:
            return 0, ()
        if size not in self._builds:
            plans = filter(self.content.workshop.can_build, dict.fromkeys(self._plans(size)))
            self._builds[size] = max(((self.build(plan), plan) for plan in plans), default=(0, ()))
        return self._builds[size]

    def _plans(self, size: int) -> Iterator[tuple[str, ...]]:
        """For each source, the best tiles that it can power, made up with more sources."""
        tiles, held = self.content.tiles, self.me.sources
        supply = sorted(self.me.tiles, key=self.outlook.promise, reverse=True)
        sources = [key for key in supply if tiles[key].role == "source"]
        parts = [key for key in supply if key not in sources]
        sources += [power for power in POWERS for _ in range(min(held[power], size - 1))]
        for source in dict.fromkeys(sources if parts else ()):
            powers = set(tiles[source].powers)
            plan = [k for k in parts if not tiles[k].powers or powers.intersection(tiles[k].powers)]
            if size == 2:
                plan = [key for key in plan if tiles[key].powers]
            if 0 < len(plan) < size - 1:
                taken = {power for key in plan for power in tiles[key].powers}
                spare = sources[:]
                spare.remove(source)
                plan += [key for key in spare if taken.intersection(tiles[key].powers)]
            if len(plan) >= size - 1:
                yield tuple(sorted((source, *plan[: size - 1])))

    def add(self, tile: str, device: int, effect: Effect) -> float:
        outlook, value = self.outlook, self.averages.of_tiles
        owner, parts = self.works.devices[device - 1]
        if owner == outlook.seat:
            before = tuple(sorted([part.tile for part in parts]))
            after = tuple(sorted((*before, tile)))
            worth = outlook.device(value(after)) - outlook.device(value(before))
        else:
            # Even a basic source gives the rival one more space to be visited.
            worth = -outlook.gift(self.content.tiles[tile].points + outlook.clock)
        return worth if effect.from_bank else worth - outlook.cost((tile,))

    def _additions(self, effect: Effect, powers: tuple[str, ...]) -> Iterator[float]:
        tiles = [power for power in POWERS if effect.from_bank or self.me.sources[power]]
        if not effect.from_bank:
            tiles += sorted(dict.fromkeys(self.me.tiles), key=self.outlook.promise)[-SHORTLIST:]
        sizes, can_add = [SIZE_BY_POWER[power] for power in powers], self.content.workshop.can_add
        for number, (owner, parts) in enumerate(self.works.devices, 1):
            if owner == self.outlook.seat and (not effect.by_size or len(parts) in sizes):
                yield from (self.add(t, number, effect) for t in tiles if can_add(parts, t))

    def activate(self, outlet: Outlet, effect: Effect) -> float:
        worth = self.visit(self.outlook.seat, outlet)
        return worth + self.gain(effect, outlet.tile) if outlet.tile == effect.favours else worth

    def exchange(self, rate: Rate, goods: Sequence[str]) -> float:
        cash = self.outlook.money(rate.cash - rate.money)
        return rate.prestige + cash - self.outlook.cost(goods)

    def _payment(self, rate: Rate) -> Sequence[str] | None:
        """The sources or tiles that are most easily spared; None if the rate is beyond the seat."""
        held = self.me.sources
        if rate.money:
            return () if rate.money <= self.purse else None
        if rate.named:
            return rate.named if all(rate.named.count(p) <= held[p] for p in POWERS) else None
        if rate.tiles:
            spare = sorted(self.me.tiles, key=self.outlook.promise)
        else:
            piled = [(n, power) for power in POWERS for n in range(held[power])]
            spare = [power for _, power in sorted(piled, reverse=True)]
            if len(spare) < rate.sources:
                others = filter(self.content.is_source, self.me.tiles)
                spare += sorted(others, key=self.outlook.promise)
        number = rate.tiles or rate.sources
        return spare[:number] if len(spare) >= number else None

    def advance(self, money: int) -> float:
        """The worth of moving up the next round's order with the Alarm Chronometer."""
        seats = len(self.works.players)
        place = (self.outlook.seat - self.works.marker - 1) % seats
        gained = (place - (place - 1 - money) % seats) / (seats - 1)
        next_round = min(1, self.outlook.turns / self.works.mechanics)
        return self.weights.going_first * gained * next_round + self.outlook.money(-money)
