"""Effects that let a racer's parts fire again: they clear slots, or light the bulb."""

from collections.abc import Mapping

from msgspec.structs import replace

from games.engines.core.events import Event, Told
from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.dice import COLOURS, FUSION, SIDES, pips, showing
from games.engines.steampunk_rally.effects.kind import AMOUNT_FIRST, Asking, Audience, Icon, Kind
from games.engines.steampunk_rally.effects.worth import Position, Prices
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.invention_facts import facts_of
from games.engines.steampunk_rally.rules.lookup import find_part
from games.engines.steampunk_rally.rules.state import PendingEffect
from games.engines.steampunk_rally.rules.steps import Answer

_CLEARING = 1.1  # what a bot gives for a die discarded or a pip cooled, in cogs


class DiscardDie(Asking):
    name = "discard"
    tags = {"clears slots", "discards dice"}
    pattern = f"discard {AMOUNT_FIRST}(?P<colour>heat|steam|electricity|any)"
    help = {"discard heat, discard 2 any": "Take placed dice off."}
    examples = {"discard": "discard 2 heat' or 'discard any"}
    respellings = {
        r"^(discard(?: \d+)?)(?: dic?e)?$|^(discard \d+) any$": r"\1\2 any",
        r"^discard any (\d+)(?: dic?e)?$": r"discard \1 any",
    }
    stage = "discard"
    changes = ("placed dice",)
    subject = "die"
    question = "which die do you discard from your invention?"
    event = "discarded-die"
    icons = [
        Icon(
            "discard",
            "Discard a die",
            "Take a placed die off your invention, which frees its slot.",
        )
    ]
    asset = "clearing"
    happenings = ["white discard"]
    picture = "fan"

    def options(self, actor: Actor, effect: Effect) -> list[Answer]:
        names = facts_of(actor.content, actor.racer.parts).names
        placed = [
            Answer("discard", die, names[index])
            for index, part in enumerate(actor.racer.parts)
            if part.dice
            for die in part.dice
            if die[0] != FUSION and effect.colour in ("", die[0])
        ]
        # If all of them must go, the order makes no difference.
        return placed[:1] if len(placed) <= effect.amount else list(dict.fromkeys(placed))

    def apply_answer(self, actor: Actor, effect: Effect, card: str, answer: Answer) -> None:
        part = find_part(answer.card, actor.racer.parts)
        part.dice.remove(answer.die)
        actor.note(self.event, answer.die, actor.card(part).name)
        if left := effect.amount - 1:
            actor.turn_state.queue.insert(0, PendingEffect(replace(effect, amount=left), card))

    def describe(self, effect: Effect, amount: int) -> str:
        which = f"placed {COLOURS.get(effect.colour, '')}".strip()
        return f"discard {count(amount, f'{which} die', f'{which} dice')}"

    def describe_answer(self, actor: Actor, answer: Answer) -> str:
        return f"{answer.die} on {actor.card(find_part(answer.card, actor.racer.parts)).name}"

    def tell(self, event: Event, audience: Audience) -> Told:
        die, card = event.facts
        return Told(f"cleared {die} from {card}", detail=True)

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {f"{effect.colour or 'any'} slot": amount}

    def usual_worth(self, prices: Prices) -> float:
        return _CLEARING * prices.cog

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        return sum(
            [worth for worth, die in position.removable_dice if effect.colour in die][:amount]
        )

    def answer_worth(self, position: Position, answer: Answer) -> float:
        return position.clearing(position.part(answer.card), answer.die)

    def happening(self, effect: Effect) -> str:
        return "" if effect.colour else "white discard"


class Cool(Kind):
    name = "cool"
    tags = {"clears slots"}
    pattern = r"cool (?P<amount>\d+)"
    help = {"cool 2": "Take 2 pips off every placed die."}
    stage = "discard"
    changes = ("placed dice",)
    event = "cooled"
    icons = [Icon("cool", "Cool", "Every placed die loses a pip, and one at 0 comes off.")]
    asset = "cooling"
    picture = "fan"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        for part in actor.racer.parts:
            part.dice = [
                die if die[0] == FUSION else showing(die, pips(die) - effect.amount)
                for die in part.dice
                if die[0] == FUSION or pips(die) > effect.amount
            ]
        actor.note(self.event, effect.amount)

    def describe(self, effect: Effect, amount: int) -> str:
        return f"each placed die loses {count(amount, 'pip')}"

    def tell(self, event: Event, audience: Audience) -> Told:
        return Told(f"took {count(int(event.facts[0]), 'pip')} off every placed die", detail=True)

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        # It wears down its own dice and, at a guess, one more on another part.
        return {"any slot": min(amount, SIDES) * (slots + 1) / SIDES}

    def usual_worth(self, prices: Prices) -> float:
        return _CLEARING * prices.cog

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        worn = position.prices.pip * amount
        return sum([gone if pips(die) <= amount else worn for gone, die in position.removable_dice])


class Relight(Kind):
    name = pattern = "relight"
    tags = {"relights"}
    help = {"relight": "Light the bulb again."}
    stage = "gain"
    event = "relit"
    icons = [
        Icon("bulb", "Bulb", "Once a round, it fires every part with this sign for free."),
        Icon("relight", "Relight", "Your bulb can be used again this round."),
    ]
    picture = "coil"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.racer.bulb = True
        actor.note(self.event)

    def describe(self, effect: Effect, amount: int) -> str:
        return "light your bulb again"

    def tell(self, event: Event, audience: Audience) -> Told:
        return Told("lit the bulb again", detail=True)

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {"bulb": 1}

    def usual_worth(self, prices: Prices) -> float:
        return 1.3

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        return 0 if position.me.bulb else position.bulb()
