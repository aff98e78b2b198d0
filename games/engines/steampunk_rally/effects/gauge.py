"""Effects on the racer's own damage gauge."""

from collections.abc import Mapping

from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.effects.kind import AMOUNT_FIRST, Icon, Stretch, Summed
from games.engines.steampunk_rally.effects.worth import Prices
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import GAUGE_TOP


class Reinforce(Summed):
    name = "reinforce"
    tags = {"reinforces", "protects"}
    pattern = AMOUNT_FIRST + "reinforces?"
    help = {"2 reinforce": "Raise the gauge."}
    respellings = {r"\b(?:reinforcements?|repairs?)\b": "reinforce"}
    stage = "reinforce"
    changes = ("reinforcement",)
    depends_on = ("damage",)
    loose_words = "reinforcement|reinforcing|shields?|armou?r|repairs?|defen[cs]e|gauge|toughen"
    icons = [Icon("reinforce", "Reinforce", "Raise your gauge by one. At +3, take a cog instead.")]
    adds = 0, 0, -1
    asset = "reinforce"
    picture = "plate"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.reinforce(effect.amount)

    def is_assured(self, actor: Actor, effect: Effect, stretch: Stretch) -> bool:
        fits = actor.racer.gauge - actor.racer.owed + effect.amount <= GAUGE_TOP
        return fits or not stretch.harms

    def describe(self, effect: Effect, amount: int) -> str:
        return f"reinforce {amount}"

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {"gauge": amount}

    def usual_worth(self, prices: Prices) -> float:
        return prices.gauge


class Damage(Summed):
    name = "damage"
    tags = {"damages"}
    pattern = AMOUNT_FIRST + "damages?"
    help = {"2 damage": "Lower the gauge."}
    stage = "damage"
    changes = ("damage",)
    icons = [Icon("damage", "Damage", "Lower your gauge by one. Each point below 0 costs a part.")]
    adds = 0, 0, 1
    asset = "damage"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.take_damage(effect.amount)

    def describe(self, effect: Effect, amount: int) -> str:
        return f"take {amount} damage"

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {"gauge": -amount}

    def usual_worth(self, prices: Prices) -> float:
        return -prices.gauge
