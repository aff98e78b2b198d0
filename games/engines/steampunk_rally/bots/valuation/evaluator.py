"""What effects are worth here and now, with these dice, this gauge and this stretch of track."""

from collections.abc import Iterable

from games.engines.steampunk_rally.bots.valuation.cards import RatedCard, SideTotals, totals_of
from games.engines.steampunk_rally.bots.valuation.lazy import lazy
from games.engines.steampunk_rally.bots.valuation.moves import move_worth
from games.engines.steampunk_rally.bots.valuation.outlook import EXPLOSION, Outlook
from games.engines.steampunk_rally.bots.valuation.prices import FUSION_DIE
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, SLOT_COLOURS, Die, pips
from games.engines.steampunk_rally.effects import KINDS
from games.engines.steampunk_rally.rules.state import Part

NEW_DIE = 0.7  # the share of its slot's worth that a die is credited with before it is rolled
REFILL = 0.3  # the chance that a cleared slot is used this round, with no die waiting for it


class Evaluator(Outlook):
    """It is the `Position` that each kind of effect is given, to say what it is worth."""

    def firing(self, card: RatedCard, times: int = 1, *, final: bool = False) -> float:
        if len(card.sides) == 1:
            return self.side(card.sides[0], times, final)
        return max([self.side(side, times, final) for side in card.sides])

    def effects(self, effects: Iterable[Effect]) -> float:
        return self.side(totals_of(effects))

    def side(self, side: SideTotals, times: int = 1, final: bool = False) -> float:
        spaces, smooth, damage, others, counted = side
        if counted:
            more = totals_of(Effect(e.kind, self.amount(e), e.colour, e.target) for e in counted)
            spaces, smooth, damage = spaces + more[0], smooth + more[1], damage + more[2]
            others += more.others
        if spaces:
            worth = move_worth(self, spaces * times, smooth * times, damage * times, final=final)
        else:
            worth = -self.damage_cost(damage * times) if damage else 0.0
        for effect in others:
            worth += KINDS[effect.kind].worth(self, effect, effect.amount * times)
        return worth

    def overcharging(self, part: Part) -> float:
        """What burning the part out gives, less the part. One part fewer may mean an explosion."""
        if not (side := self.parts[part.number].overcharge):
            return 0
        worth, frailer = self.side(side), self.side(side._replace(damage=side.damage + 1))
        return (frailer if worth - frailer > EXPLOSION / 2 else worth) - self.part_worth(part)

    def bulb(self) -> float:
        bulbs = self.invention.bulbs
        if len(bulbs) == 1:
            return self.firing(bulbs[0])
        sides = [b.sides[0] if len(b.sides) == 1 else max(b.sides, key=self.side) for b in bulbs]
        spaces, smooth, damage, others, counted = zip(*sides, strict=True)
        return self.side(
            SideTotals(sum(spaces), sum(smooth), sum(damage), sum(others, ()), sum(counted, ()))
        )

    def new_dice(self, colour: str, number: int) -> float:
        slots = self._unclaimed[colour][:number]
        worth = NEW_DIE * sum(slots)
        if len(slots) < number and self.invention.storage and not self.last_round:
            room = self.invention.storage - sum([n for n in self._surplus.values() if n > 0])
            worth += min(number - len(slots), max(room, 0)) * self.prices.die / 2
        return worth * FUSION_DIE if colour == FUSION else worth

    def is_spare(self, colour: str) -> bool:
        """Whether the pool has more dice of the colour than slots for them."""
        return self._surplus[colour] > 0

    def clearing(self, part: Part, die: Die) -> float:
        """The worth of taking this die off this part."""
        refill = self.parts[part.number].worth * (1 if self._surplus[die[0]] > 0 else REFILL)
        return self.prices.pip * pips(die) + refill

    def move(self, spaces: int, smooth: int) -> float:
        return move_worth(self, spaces, smooth)

    @lazy
    def open_slots(self) -> str:
        return "".join([free for free, _, _ in self.open_parts])

    @lazy
    def removable_dice(self) -> list[tuple[float, Die]]:
        """The dice that can come off, the most worth clearing first."""
        parts = self.me.parts
        dice = [(self.clearing(p, die), die) for p in parts for die in p.dice if die[0] != FUSION]
        return sorted(dice, reverse=True)

    @lazy
    def _surplus(self) -> dict[str, int]:
        """The pool's dice of each colour, less the free slots for them."""
        pool, slots = "".join(self.me.pool), self.open_slots
        surplus, unclaimed = {}, 0
        for colour in SLOT_COLOURS:
            surplus[colour] = over = pool.count(colour) - slots.count(colour)
            if over < 0:
                unclaimed -= over
        surplus[FUSION] = pool.count(FUSION) - unclaimed
        return surplus

    @lazy
    def _unclaimed(self) -> dict[str, list[float]]:
        """The usual worth of each slot that the pool leaves free, best first."""
        pool = "".join(self.me.pool)
        slots: dict[str, list[float]] = {colour: [] for colour in COLOURS}
        for free, _, rated in self.open_parts:
            for colour in free:
                slots[colour].append(rated.worth)
        # Fusion comes last, and takes what the others leave.
        for colour, worths in slots.items():
            worths.sort(reverse=True)
            del worths[: pool.count(colour)]
            if colour != FUSION:
                slots[FUSION] += worths
        return slots
