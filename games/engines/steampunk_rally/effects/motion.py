"""Effects that move the racer's own pawn, or change how it moves."""

from collections.abc import Mapping

from games.engines.core.events import Event, Told
from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.dice import pips
from games.engines.steampunk_rally.content.track import place_in_words
from games.engines.steampunk_rally.effects.kind import AMOUNT_FIRST, Audience, Icon, Kind, Summed
from games.engines.steampunk_rally.effects.worth import Position, Prices
from games.engines.steampunk_rally.rules import movement
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Move


class Motion(Summed):
    name = "motion"
    tags = {"moves"}
    pattern = AMOUNT_FIRST + "motions?"
    help = {"2 motion": "Move, and take the terrain as damage."}
    respellings = {r"\b(?:moves?|movements?|motions)\b": "motion"}
    stage = "motion"
    changes = ("place", "damage")
    depends_on = ("place", "footing")
    order_words = {"motion": "motion", "move": "motion"}
    loose_words = "movement|moves|distance|ground|forward"
    icons = [Icon("motion", "Motion", "Move one space, and take its terrain as damage.")]
    adds = 1, 0, 0
    asset = "motion"
    picture = "wheel"

    def move(self, amount: int) -> Move:
        """The runner joins all of a firing's motion into one move."""
        return Move(amount, 0, rough=True)

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.turn_state.queue.insert(0, self.move(effect.amount))

    def describe(self, effect: Effect, amount: int) -> str:
        return f"{amount} motion"

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {}

    def usual_worth(self, prices: Prices) -> float:
        return 1.0


class SmoothMotion(Motion):
    name = "smooth"
    tags = {"moves", "ignores terrain"}
    pattern = AMOUNT_FIRST + "smooths?"
    help = {"2 smooth": "Move, and ignore the terrain."}
    respellings = {r"\bsmooth motion\b": "smooth"}
    order_words = {"smooth": "smooth", "smooth motion": "smooth"}
    loose_words = ""
    icons = [Icon("smooth", "Smooth motion", "Move one space, and ignore its terrain.")]
    adds = 1, 1, 0
    asset = "smooth"
    picture = "airship"

    def move(self, amount: int) -> Move:
        return Move(amount, amount, rough=False)

    def describe(self, effect: Effect, amount: int) -> str:
        return f"{amount} smooth motion"

    def usual_worth(self, prices: Prices) -> float:
        return prices.smooth


class Glide(Kind):
    name = pattern = "glide"
    tags = {"ignores terrain"}
    help = {"glide": "Make all your motion smooth this round."}
    stage = "gain"
    changes = ("footing",)
    icons = [Icon("glide", "Glide", "All your motion is smooth this round.")]
    picture = "airship"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.racer.glide = True

    def describe(self, effect: Effect, amount: int) -> str:
        return "all your motion is smooth this round"

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {}

    def usual_worth(self, prices: Prices) -> float:
        return 1.6

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        spaces = 0 if position.me.glide else sum(map(pips, position.me.pool)) // 3
        return min(position.move(spaces, spaces) - position.move(spaces, 0), spaces)


class Retreat(Kind):
    name = "retreat"
    tags = {"sets back", "moves back"}
    pattern = r"retreat (?P<amount>\d+)"
    help = {"retreat 2": "Move back."}
    stage = "damage"
    changes = depends_on = ("place",)
    event = "retreated"
    icons = [Icon("retreat", "Retreat", "Move back one space, which does no damage.", fusion=True)]

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        movement.move_back(actor, effect.amount)
        actor.note(self.event, actor.space.to_go)

    def describe(self, effect: Effect, amount: int) -> str:
        return f"go back {count(amount, 'space')}"

    def tell(self, event: Event, audience: Audience) -> Told:
        return Told(f"{audience.was} driven back: {place_in_words(int(event.facts[0]))}")

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {}

    def usual_worth(self, prices: Prices) -> float:
        return -1.3

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        return self.usual_worth(position.prices) * min(amount, position.me.space)
