"""A seat's position as `steady` sees it: the rounds left, its parts' worth, the cost of damage."""

from copy import copy
from typing import Self

from msgspec.structs import replace

from games.engines.steampunk_rally.bots.valuation.cards import RatedCard, rate_card
from games.engines.steampunk_rally.bots.valuation.inventions import rate_invention
from games.engines.steampunk_rally.bots.valuation.lazy import lazy
from games.engines.steampunk_rally.bots.valuation.paths import distances_of
from games.engines.steampunk_rally.bots.valuation.styles import Style, for_round
from games.engines.steampunk_rally.bots.valuation.threats import incoming
from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.dice import FUSION, pips
from games.engines.steampunk_rally.effects import targets
from games.engines.steampunk_rally.rules.invention import free_slots
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.observation import Observation, RacerView
from games.engines.steampunk_rally.rules.state import GAUGE_TOP, ROUND_CAP, Part, Racer, TurnState

PACE = 7.0
GROWTH = 1.5  # a part gives more in later rounds, when there is more invention round it
HULL = 1.2  # any part is worth this much, as it can pay for damage in the last round
FREE_SLOT = 0.55
EXPLOSION = 6.0  # on top of the parts and the ground lost
BOOST_THREAT = 0.1  # the damage in a boost that a rival holds, or has just drafted
ROLLING_COGS = 5  # more than these are hard to spend
LAST_GAUGE = 0.2  # a point of it in the last round, when it only pays for more motion


class Outlook:
    def __init__(self, content: Content, seen: Observation, style: Style) -> None:
        assert seen.own is not None
        assert seen.seat is not None
        self.content, self.seen, self.own = content, seen, seen.own
        self.me = me = seen.racers[seen.seat]
        self.turn_state = seen.own.turn_state or TurnState(seen.seat, Racer())
        self.distances = distances_of(content, seen.route)
        self.track = self.distances.track
        self.last_round = seen.round in (seen.final_round, ROUND_CAP)
        self.style, self.prices = for_round(style, last_round=self.last_round)
        build = tuple([(part.number, part.card, part.geared) for part in me.parts])
        self.invention = rate_invention(content, build, self.prices)
        self.parts = self.invention.parts
        # What it costs to spend a cog now.
        self.cog = 0.02 if self.last_round else self.prices.cog
        if me.cogs > ROLLING_COGS:
            self.cog *= ROLLING_COGS / me.cogs
        self._damage_costs = {0: 0.0}

    def mended_by(self, points: int) -> Self:
        """The position with repairs that are sure to come counted ahead."""
        if not points:
            return self
        ahead = copy(self)
        ahead.me = replace(self.me, gauge=min(self.me.gauge + points, GAUGE_TOP))
        ahead.rivals, ahead._damage_costs = self.rivals, {0: 0.0}
        ahead._deficit_now = ahead._deficit(ahead.me.gauge - ahead.me.owed)
        return ahead

    def rate(self, card: str) -> RatedCard:
        return rate_card(self.content.cards[card], self.prices)

    def part(self, name: str) -> Part:
        return self._named.get(name) or find_part(name, self.me.parts)

    def free_slots(self, part: Part) -> str:
        return free_slots(self.parts[part.number].card, part)

    @lazy
    def rivals(self) -> list[RacerView]:
        return [racer for racer in self.seen.racers if racer is not self.me]

    @lazy
    def open_parts(self) -> list[tuple[str, Part, RatedCard]]:
        """For each part with free slots: their colours, the part and its rating."""
        found = []
        for part, rated in zip(self.me.parts, self.parts.values(), strict=True):
            free = rated.card.slots
            if free and (not part.dice or (free := free_slots(rated.card, part))):
                found.append((free, part, rated))
        return found

    @lazy
    def rounds_left(self) -> float:
        """An estimate, not counting this round."""
        if self.last_round:
            return 0
        left = max(min([racer.to_go for racer in self.seen.racers]) / PACE, 1)
        return min(left, self.seen.final_round - self.seen.round) if self.seen.solo else left

    def part_worth(self, part: Part) -> float:
        """What losing the part would cost, once this round's dice are placed."""
        if self.last_round:
            return 0.01  # parts break ties
        rated = self.parts[part.number]
        worth = GROWTH * self.rounds_left * self.invention.shares.get(part.number, 0)
        if slots := len(rated.card.slots):
            worth *= 1 - len(part.fused) / slots
            # A free slot is worth no more than what a die in it would give.
            worth += min(FREE_SLOT, rated.worth) * (slots - len(part.dice))
            for die in part.dice:
                if die[0] != FUSION:
                    worth -= self.prices.pip * pips(die)
        return HULL + worth if worth > 0 else HULL

    def damage_cost(self, damage: int) -> float:
        """The cost of moving the gauge down by this much; up, if it is negative."""
        if (damage_cost := self._damage_costs.get(damage)) is None:
            level = self.me.gauge - self.me.owed - damage
            damage_cost = self._damage_costs[damage] = self._deficit(level) - self._deficit_now
        return damage_cost

    def explosion_risk(self, spare: int) -> float:
        """The expected cost of rivals' hits taking more parts than it can spare."""
        return (self._tow_distance + EXPLOSION) * self._hit_chance ** (spare + 1)

    def targets(self, target: str) -> int:
        reached = len(targets.reached(self.track, self.me.space, self._spaces, target))
        return min(reached, 1) if target == "leader" else reached

    def amount(self, effect: Effect) -> int:
        return targets.amount_of(self.content, self.track, self.me, self._spaces, effect)

    @lazy
    def _named(self) -> dict[str, Part]:
        """The choices name a part by its card, or by its number if it has a twin."""
        parts = self.me.parts
        return {part.card: part for part in parts} | {str(part.number): part for part in parts}

    @lazy
    def _spaces(self) -> dict[int, int]:
        return {number: rival.space for number, rival in enumerate(self.rivals)}

    @lazy
    def _deficit_now(self) -> float:
        return self._deficit(self.me.gauge - self.me.owed)

    def _deficit(self, level: int) -> float:
        """The cost of ending the round with the gauge here, rather than at 0."""
        point = LAST_GAUGE if self.last_round else self.prices.gauge
        if level > GAUGE_TOP:
            return -point * GAUGE_TOP - self.cog * (level - GAUGE_TOP)
        if level >= 0:
            return -point * level
        spare = len(self.me.parts) - 1 + level
        each = self.style.caution + point * self.last_round
        cost = self.style.thrift * sum(self._losses[:-level]) - each * level
        if spare < 0:
            # Each further part owed is so dear that no move pays once an explosion is certain.
            return cost + self._tow_distance + EXPLOSION * (1 - spare)
        return cost + self.explosion_risk(spare)

    @lazy
    def _tow_distance(self) -> int:
        return max([racer.to_go for racer in self.seen.racers]) - self.me.to_go + 1

    @lazy
    def _losses(self) -> list[float]:
        return sorted(map(self.part_worth, self.me.parts[1:]))

    @lazy
    def _hit_chance(self) -> float:
        """The chance that rivals do it damage in this wait."""
        hits = incoming(self.content, self.track, self.me, self.rivals, self.last_round)
        if self.seen.express:
            # A Vent Phase attack lands only after the Race, when it is too late to allow for it.
            hits += BOOST_THREAT * sum([rival.boosts + 1 for rival in self.rivals])
        return hits / (1 + hits)
