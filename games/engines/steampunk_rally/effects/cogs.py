"""Effects that give or take cogs."""

from collections.abc import Mapping

from games.engines.core.events import Event, Told
from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.effects.kind import AMOUNT_FIRST, Audience, Icon, Kind, Stretch
from games.engines.steampunk_rally.effects.worth import Position, Prices
from games.engines.steampunk_rally.rules.actor import Actor


class GainCogs(Kind):
    name = "cog"
    tags = {"makes cogs"}
    pattern = AMOUNT_FIRST + "cogs?"
    help = {"cog, 3 cogs": "Gain cogs."}
    examples = {"cog": "2 cogs", "cogs": "2 cogs"}
    stage = "gain"
    changes = ("cogs",)
    order_words = {"cog": "cogs", "cogs": "cogs"}
    icons = [Icon("cog", "Cog", "Spend one to raise or reroll a die, or to vent 2 pips.")]
    asset = "cogs"
    picture = "gears"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.gain_cogs(effect.amount)

    def describe(self, effect: Effect, amount: int) -> str:
        return count(amount, "cog")

    def word(self, effect: Effect) -> str:
        return "cogs"

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {"cog": amount}

    def usual_worth(self, prices: Prices) -> float:
        return prices.cog

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        # Even in the last round, a cog can still raise a die.
        return amount * (0.1 if position.me.pool and position.cog < 0.1 else position.cog)


class Forfeit(Kind):
    name = "forfeit"
    tags = {"sets back"}
    pattern = r"forfeit (?P<amount>\d+) cogs?"
    help = {"forfeit 2 cogs": "Lose cogs."}
    respellings = {r"^lose (\d+ cogs?)$": r"forfeit \1"}
    stage = "damage"
    changes = depends_on = ("cogs",)
    event = "forfeited"
    icons = [Icon("forfeit", "Forfeit", "Lose a cog, if you have one.", fusion=True)]

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        lost = min(effect.amount, actor.racer.cogs)
        actor.racer.cogs -= lost
        actor.note(self.event, lost)

    def is_assured(self, actor: Actor, effect: Effect, stretch: Stretch) -> bool:
        return actor.racer.cogs >= effect.amount

    def describe(self, effect: Effect, amount: int) -> str:
        return f"lose {count(amount, 'cog')}"

    def tell(self, event: Event, audience: Audience) -> Told:
        lost = int(event.facts[0])
        return Told(f"lost {count(lost, 'cog')}" if lost else "had no cog to lose", detail=True)

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {}

    def usual_worth(self, prices: Prices) -> float:
        return -prices.cog

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        return -position.cog * min(amount, position.me.cogs)
