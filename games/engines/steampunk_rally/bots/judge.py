"""What effects are worth here and now, with these dice, this gauge and this stretch of track."""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from games.engines.steampunk_rally import invention
from games.engines.steampunk_rally.bots.outlook import EXPLOSION, Outlook
from games.engines.steampunk_rally.bots.prices import FUSION_DIE, unit_price, usual_worth
from games.engines.steampunk_rally.bots.road import move_worth
from games.engines.steampunk_rally.cards import Card, Effect
from games.engines.steampunk_rally.dice import (
    COLOURS,
    FUSION,
    Die,
    of_colour,
    pips,
    removable,
    top_face,
)
from games.engines.steampunk_rally.state import Part

POOL_PIP = 0.25


@lru_cache(maxsize=4096)
def kinds(card: Card) -> frozenset[str]:
    return frozenset(effect.kind for group in card.groups for effect in group)


class Judge(Outlook):
    def firing(self, card: Card, times: int = 1, *, final: bool = False) -> float:
        return max(self.effects(group, times, final=final) for group in card.groups)

    def effects(self, effects: Iterable[Effect], times: int = 1, *, final: bool = False) -> float:
        # Motion and damage are judged together, as only their sum can blow the machine up.
        joint = {"motion": 0, "smooth": 0, "damage": 0, "reinforce": 0}
        worth = 0.0
        for effect in effects:
            amount = self.amount(effect) * times
            if effect.kind in joint:
                joint[effect.kind] += amount
            else:
                worth += self._effect(effect, amount)
        spaces, damage = joint["motion"] + joint["smooth"], joint["damage"] - joint["reinforce"]
        if not spaces:
            return worth - self.harm(damage)
        return worth + move_worth(self, spaces, joint["smooth"], damage=damage, final=final)

    def overcharging(self, part: Part) -> float:
        """What burning the part out gives, less the part. One part fewer may mean an explosion."""
        if not (effects := self.card(part).overcharge):
            return 0
        worth, frailer = self.effects(effects), self.effects([*effects, Effect("damage")])
        return (frailer if worth - frailer > EXPLOSION / 2 else worth) - self.keeping(part)

    def bulb(self) -> float:
        cards = [card for card in map(self.card, self.me.parts) if card.bulb]
        return self.effects(e for card in cards for e in max(card.groups, key=self.effects))

    def new_dice(self, colour: str, number: int) -> float:
        slots = self._slots[colour][self._held[colour] :][:number]
        unslotted = sum(max(self._held[c] - len(self._slots[c]), 0) for c in COLOURS)
        storage = 0 if self.last_round else invention.storage(self.content, self.me.parts)
        stored = min(number - len(slots), max(storage - unslotted, 0))
        return (sum(slots) + stored * self.prices.die / 2) * (FUSION_DIE if colour == FUSION else 1)

    def is_spare(self, colour: str) -> bool:
        """Whether the pool has more dice of the colour than slots for them."""
        return self._held[colour] > len(self._slots[colour])

    def clearing(self, part: Part, die: Die) -> float:
        """The worth of taking this die off this part."""
        refill = usual_worth(self.card(part), self.prices) * (1 if self.is_spare(die[0]) else 0.15)
        return self.prices.pip * pips(die) + refill

    def _effect(self, effect: Effect, amount: int) -> float:
        me = self.me
        match effect.kind:
            case "gain":
                return self.new_dice(effect.colour, amount)
            case "cog":
                return amount * (max(self.cog, 0.1) if me.pool else self.cog)
            case "discard":
                dice = (self.clearing(p, d) for p, d in self._placed if effect.colour in ("", d[0]))
                return sum(sorted(dice, reverse=True)[:amount])
            case "cool":
                return sum(
                    self.clearing(part, die) if pips(die) <= amount else self.prices.pip * amount
                    for part, die in self._placed
                )
            case "tune":
                dice_with_slots = (die for die in me.pool if self._slots[die[0]])
                return POOL_PIP * sum(min(amount, top_face(d) - pips(d)) for d in dice_with_slots)
            case "hit" | "push":
                # Slowing the leader counts for more than slowing any one rival.
                share = self.targets(effect.target) / max(len(self.rivals), 1)
                share = min(share * (2 if effect.target == "leader" else 1), 1)
                return amount * share * (self.prices.gauge if effect.kind == "hit" else 1)
            case "forfeit":
                return -self.cog * min(amount, me.cogs)
            case "retreat":
                return unit_price("retreat", self.prices) * min(amount, me.space)
            case "relight":
                return 0 if me.bulb else self.bulb()
            case "glide":
                spaces = 0 if me.glide else sum(map(pips, me.pool)) // 3
                saved = move_worth(self, spaces, spaces) - move_worth(self, spaces, 0)
                return min(saved, spaces)
            case "weather":
                sturdiest = max((len(r.parts) + r.gauge for r in self.rivals), default=99)
                return 0.3 * (len(me.parts) + me.gauge - sturdiest + 1)
        return 0

    @cached_property
    def _placed(self) -> list[tuple[Part, Die]]:
        return [(part, die) for part in self.me.parts for die in removable(part.dice)]

    @cached_property
    def _held(self) -> dict[str, int]:
        return {colour: len(of_colour(self.me.pool, colour)) for colour in COLOURS}

    @cached_property
    def _slots(self) -> dict[str, list[float]]:
        """The usual worth of each free slot, best first."""
        slots: dict[str, list[float]] = {colour: [] for colour in COLOURS}
        for part in self.me.parts:
            for colour in self.free_slots(part):
                slots[colour].append(usual_worth(self.card(part), self.prices))
        slots = {colour: sorted(worths, reverse=True) for colour, worths in slots.items()}
        unclaimed = (worth for c, worths in slots.items() for worth in worths[self._held[c] :])
        return slots | {FUSION: sorted(unclaimed, reverse=True)}
