"""A seat's position as `steady` sees it: the rounds left, its parts' worth, the cost of damage."""

from collections.abc import Iterable
from functools import cached_property

from games.engines.steampunk_rally import aiming, invention
from games.engines.steampunk_rally.bots.estimate import round_worth
from games.engines.steampunk_rally.bots.prices import LAST_ROUND, USUAL, as_fitted, usual_worth
from games.engines.steampunk_rally.bots.styles import Style
from games.engines.steampunk_rally.cards import Card, Effect
from games.engines.steampunk_rally.content_reader import Content
from games.engines.steampunk_rally.dice import pips, removable
from games.engines.steampunk_rally.naming import find_part, part_name
from games.engines.steampunk_rally.observation import Observation
from games.engines.steampunk_rally.state import GAUGE_TOP, ROUND_CAP, Draft, Part, Racer

PACE = 6.5  # spaces a round, for the leader
DURABILITY = 0.6  # the share of the remaining rounds that a part can be expected to serve
HULL = 1.0  # any part is worth this much, as it can pay for a point of damage
FREE_SLOT = 0.3
EXPLOSION = 6.0  # on top of the parts and the ground lost
ROLLING_COGS = 5  # more than these are hard to spend


class Outlook:
    def __init__(self, content: Content, seen: Observation, style: Style) -> None:
        assert seen.own is not None
        assert seen.seat is not None
        self.content, self.seen, self.own = content, seen, seen.own
        self.me = seen.racers[seen.seat]
        self.rivals = [racer for racer in seen.racers if racer is not self.me]
        self.draft = seen.own.draft or Draft(seen.seat, Racer())
        self.track = content.track(seen.route)
        self.last_round = seen.round in (seen.final_round, ROUND_CAP)
        # Nothing is worth building up for a round that will not come.
        self.style = style._replace(thrift=1.0) if self.last_round else style
        self.prices = self.style.weigh(LAST_ROUND if self.last_round else USUAL)
        self._harms = {0: 0.0}

    def card(self, part: Part) -> Card:
        card = self.content.cards[part.card]
        plain = card.number >= 0 and not part.geared
        return card if plain else as_fitted(card, part.geared, len(self.me.parts))

    def part(self, name: str) -> Part:
        return find_part(name, self.me.parts)

    def name(self, part: Part) -> str:
        return part_name(Racer(parts=self.me.parts), part)

    def free_slots(self, part: Part) -> str:
        return invention.free_slots(self.card(part), part)

    @cached_property
    def rounds_left(self) -> float:
        """After this one."""
        if self.last_round:
            return 0
        left = max(min(racer.to_go for racer in self.seen.racers) / PACE, 1)
        return min(left, self.seen.final_round - self.seen.round) if self.seen.solo else left

    @cached_property
    def cog(self) -> float:
        """What it costs to spend a cog now."""
        if self.last_round:
            return 0.02
        return self.prices.cog * min(1, ROLLING_COGS / max(self.me.cogs, 1))

    def future(self, machine: Iterable[str]) -> float:
        """What these parts should make in the rounds after this one."""
        if self.last_round:
            return 0
        return DURABILITY * self.rounds_left * round_worth(self.content, tuple(sorted(machine)))

    @cached_property
    def future_as_it_is(self) -> float:
        return self.future([part.card for part in self.me.parts])

    def keeping(self, part: Part) -> float:
        """What is lost with a part, once this round's dice are placed."""
        if self.last_round:
            return 0.01  # parts break ties
        others = [p.card for p in self.me.parts if p.number != part.number]
        made = self.future_as_it_is - self.future(others)
        if part.fused:
            made *= 1 - len(part.fused) / len(self.card(part).slots)
        clog = self.prices.pip * sum(map(pips, removable(part.dice)))
        # A free slot is worth no more than what a die in it would give.
        slot = min(FREE_SLOT, usual_worth(self.card(part), self.prices))
        return HULL + max(made + slot * len(self.free_slots(part)) - clog, 0)

    def harm(self, damage: int) -> float:
        """The cost of moving the gauge down by this much; up, if it is negative."""
        if damage not in self._harms:
            level = self.me.gauge - self.me.owed
            self._harms[damage] = self._deficit(level - damage) - self._deficit(level)
        return self._harms[damage]

    def targets(self, target: str) -> int:
        reached = len(aiming.reached(self.track, self.me.space, self._spaces, target))
        return min(reached, 1) if target == "leader" else reached

    def amount(self, effect: Effect) -> int:
        if not effect.per:
            return effect.amount
        return aiming.amount_of(self.content, self.track, self.me, self._spaces, effect)

    @cached_property
    def _spaces(self) -> dict[int, int]:
        return {number: rival.space for number, rival in enumerate(self.rivals)}

    def _deficit(self, level: int) -> float:
        """The cost of ending the round with the gauge here, rather than at 0."""
        point = 0.05 if self.last_round else self.prices.gauge
        if level >= 0:
            return -point * min(level, GAUGE_TOP) - self.cog * max(level - GAUGE_TOP, 0)
        spare = len(self.me.parts) - 1 + level
        each = self.style.caution + point * self.last_round
        cost = self.style.thrift * sum(self._losses[:-level]) - each * level
        ground = max(racer.to_go for racer in self.seen.racers) - self.me.to_go + 1
        if spare < 0:
            # The steep slope leaves no move worth making that would be towed back anyway.
            return cost + ground + EXPLOSION * (1 - spare)
        return cost + (0.3 * ground if spare == 0 and self._under_fire else 0)

    @cached_property
    def _losses(self) -> list[float]:
        return sorted(self.keeping(part) for part in self.me.parts[1:])

    @cached_property
    def _under_fire(self) -> bool:
        cards = (self.card(part) for rival in self.rivals for part in rival.parts)
        return any(effect.kind == "hit" for card in cards for effect in card.effects)
