"""Effects on the dice in a racer's pool."""

from collections.abc import Mapping

from games.engines.core.events import Event, Told
from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.dice import (
    COLOURS,
    FUSION,
    LETTERS,
    SLOT_COLOURS,
    dice_in_words,
    pips,
    showing,
    top_face,
)
from games.engines.steampunk_rally.effects.kind import AMOUNT_FIRST, Audience, Icon, Kind
from games.engines.steampunk_rally.effects.worth import Position, Prices
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.invention import takes

_EMBLEMS = {"h": "furnace", "s": "boiler", "e": "coil", FUSION: "reactor"}
_POOL_PIP = 0.25  # what a bot gives for a pip on a die that it can place


class GainDice(Kind):
    name = "gain"
    tags = {"makes dice"}
    pattern = AMOUNT_FIRST + f"(?P<colour>{'|'.join(LETTERS)})s?"
    help = {"heat, 2 steam, electricity, fusion": "Gain dice."}
    examples = {colour: f"2 {colour}" for colour in LETTERS}
    limit = 8
    stage = "gain"
    order_words = {word: word for word in (*LETTERS, "gain")}
    icons = [Icon("gain", "Die", "Gain a die of this colour: heat, steam, electricity or fusion.")]
    asset = "dice"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.gain_dice(effect.colour * effect.amount)

    def describe(self, effect: Effect, amount: int) -> str:
        return dice_in_words(effect.colour * amount)

    def word(self, effect: Effect) -> str:
        return COLOURS[effect.colour]

    def emblem(self, effect: Effect) -> str:
        return _EMBLEMS[effect.colour]

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        # A fusion die never leaves its slot, so it cannot keep a loop going.
        return {f"{effect.colour} die": amount} if effect.colour in SLOT_COLOURS else {}

    def usual_worth(self, prices: Prices) -> float:
        return prices.die

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        return position.new_dice(effect.colour, amount)


class Tune(Kind):
    name = "tune"
    tags = {"raises dice"}
    pattern = r"tune (?P<amount>\d+)"
    help = {"tune 2": "Add 2 pips to every rolled die in the pool."}
    stage = "gain"
    event = "tuned"
    icons = [Icon("tune", "Tune", "Every die in your pool gains a pip.")]
    asset = "tuning"
    picture = "gears"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.racer.pool = [
            showing(die, min(pips(die) + effect.amount, top_face(die))) if pips(die) else die
            for die in actor.racer.pool
        ]
        actor.note(self.event, effect.amount)

    def describe(self, effect: Effect, amount: int) -> str:
        return f"each die in your pool gains {count(amount, 'pip')}"

    def tell(self, event: Event, audience: Audience) -> Told:
        added = count(int(event.facts[0]), "pip")
        return Told(f"added {added} to every die in the pool", detail=True)

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {"pip": amount}

    def usual_worth(self, prices: Prices) -> float:
        return 0.7

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        dice = (die for die in position.me.pool if takes(position.open_slots, die))
        return _POOL_PIP * sum(min(amount, top_face(die) - pips(die)) for die in dice)
