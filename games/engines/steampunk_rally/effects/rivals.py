"""Effects that hinder rivals, and the shield against them."""

import re
from collections.abc import Mapping, Sequence

from games.engines.core.events import Event, Told
from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import Effect
from games.engines.steampunk_rally.content.track import place_in_words
from games.engines.steampunk_rally.effects import targets
from games.engines.steampunk_rally.effects.kind import Aimed, Audience, Icon, Kind, Striking
from games.engines.steampunk_rally.effects.worth import Position, Prices
from games.engines.steampunk_rally.rules import movement
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.state import Racer, signed

_AIM = rf"(?P<amount>\d+) (?P<target>{'|'.join(targets.NAMED)})"
_OTHER_TARGETS = "with behind, alongside, leader or all in place of 'ahead"
_RIVALS = r"them|all|every(?:one|body)|the (?:others|rivals)|(?:my )?rivals|(?:\d )?of them"
# Fusion's "inflict" always reaches the firer's own space, and its arrows carry it further.
_ARROWS = {"": "alongside", "ahead": "from here on", "behind": "from here back", "both": "in line"}
_INFLICTS = {target: f"inflict {arrows}".strip() for arrows, target in _ARROWS.items()}
_INFLICT_ICONS = [
    ("inflict", "Inflict", "Damage every rival on your space."),
    ("inflict-ahead", "Inflict ahead", "Damage every rival on your space or ahead of you."),
    ("inflict-behind", "Inflict behind", "Damage every rival on your space or behind you."),
    ("inflict-both", "Inflict both ways", "Damage every rival on your space, ahead or behind."),
]


class Hit(Aimed):
    name = event = "hit"
    tags = {"hinders rivals", "hits"}
    pattern = f"hit {_AIM}"
    help = {
        "hit 2 ahead": "Damage rivals: ahead, behind, alongside, leader or all.",
        "inflict 1, inflict 2 ahead": "Damage rivals on your space, and ahead, behind or both.",
    }
    examples = {
        "hit": f"hit 2 ahead', {_OTHER_TARGETS}",
        "inflict": "inflict 1', 'inflict 1 ahead', 'inflict 1 behind' or 'inflict 1 both",
    }
    respellings = {r"^(inflict \d+) damage": r"\1"}
    order_words = {"hit": "hit", "inflict": "hit"}
    loose_words = rf"(?:hit|zap|hurt|attack|damage|blast)(?: (?:{_RIVALS}))+|^damage(?= please$|$)"
    icons = [
        Icon("hit", "Hit", "Lower a rival's gauge. The card says whose."),
        *(Icon(*icon, fusion=True) for icon in _INFLICT_ICONS),
    ]
    happenings = list(_INFLICTS.values())

    def read(self, text: str) -> Effect | None:
        if found := re.fullmatch(r"inflict (\d+)(?: (ahead|behind|both))?", text):
            return Effect(self.name, int(found[1]), target=_ARROWS[found[2] or ""])
        return super().read(text)

    def would_harm(self, racer: Racer) -> bool:
        return not racer.exploded

    def land(self, victim: Actor, firer: int, card_name: str, amount: int) -> None:
        if not victim.racer.exploded:
            victim.racer.owed += victim.lower_gauge(amount)
            victim.note(self.event, firer, card_name, amount, victim.racer.gauge)

    def describe(self, effect: Effect, amount: int) -> str:
        return f"{amount} damage to {targets.IN_WORDS[effect.target]}"

    def tell(self, event: Event, audience: Audience) -> Told:
        firer, card, amount, gauge = event.facts
        whose = audience.whose(int(firer))
        return Told(f"took {amount} damage from {whose} {card} (gauge {signed(int(gauge))})")

    def recap(self, events: Sequence[Event], cards: str) -> str:
        return f"took {sum(int(event.facts[2]) for event in events)} damage from {cards}"

    def icon(self, effect: Effect) -> str:
        return _INFLICTS.get(effect.target, self.name).replace(" ", "-")

    def landed_worth(self, prices: Prices) -> float:
        return prices.gauge

    def happening(self, effect: Effect) -> str:
        return _INFLICTS.get(effect.target, "")


class Push(Aimed):
    name = "push"
    tags = {"hinders rivals", "pushes", "moves back"}
    pattern = f"push {_AIM}"
    help = {"push 1 leader": "Move rivals back: ahead, behind, alongside, leader or all."}
    examples = {"push": f"push 1 ahead', {_OTHER_TARGETS}"}
    event = "pushed"
    icons = [Icon("push", "Push", "Move a rival back. The card says who.")]

    def would_harm(self, racer: Racer) -> bool:
        return not racer.exploded and racer.space > 0

    def land(self, victim: Actor, firer: int, card_name: str, amount: int) -> None:
        if not victim.racer.exploded:
            movement.move_back(victim, amount)
            victim.note(self.event, firer, card_name, victim.space.to_go)

    def describe(self, effect: Effect, amount: int) -> str:
        return f"{count(amount, 'space')} back for {targets.IN_WORDS[effect.target]}"

    def tell(self, event: Event, audience: Audience) -> Told:
        firer, card, to_go = event.facts
        whose, where = audience.whose(int(firer)), place_in_words(int(to_go))
        return Told(f"{audience.was} pushed back by {whose} {card}: {where}")

    def recap(self, events: Sequence[Event], cards: str) -> str:
        return f"got pushed back by {cards}"

    def landed_worth(self, prices: Prices) -> float:
        return 1


class Weather(Striking):
    name = pattern = event = "weather"
    tags = {"hinders rivals", "depends on rivals"}
    help = {"weather": "Give plain spaces terrain 1 this round, for everyone."}
    icons = [Icon("weather", "Weather", "Plain spaces have terrain 1 this round, for you too.")]
    picture = "fan"

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        self._set(actor)
        self.strike(actor, card, 1, "all")
        actor.note(self.event, *["next"] * actor.state.express)

    def would_harm(self, racer: Racer) -> bool:
        return not racer.weather

    def land(self, victim: Actor, firer: int, card_name: str, amount: int) -> None:
        self._set(victim)

    def _set(self, actor: Actor) -> None:
        """In an express race rivals may have raced already, so it holds for the next round."""
        if actor.state.express:
            actor.racer.weather_next = True
        else:
            actor.racer.weather = True

    def describe(self, effect: Effect, amount: int) -> str:
        return "plain spaces have terrain 1 this round, for you too"

    def tell(self, event: Event, audience: Audience) -> Told:
        if event.facts:
            return Told("turned the weather: plain spaces have terrain 1 in the round after")
        return Told("turned the weather: plain spaces have terrain 1 this round")

    def usual_worth(self, prices: Prices) -> float:
        return 0.3

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        sturdiest = max((len(rival.parts) + rival.gauge for rival in position.rivals), default=99)
        return 0.3 * (len(position.me.parts) + position.me.gauge - sturdiest + 1)

    def landed_worth(self, prices: Prices) -> float:
        return 0


class Shield(Kind):
    name = pattern = "shield"
    tags = {"protects", "depends on rivals"}
    help = {"shield": "Ignore rivals' boosts this round."}
    stage = "gain"
    icons = [Icon("shield", "Shield", "Rivals' boosts do not touch you this round.")]
    picture = "plate"

    def advice(self, word: str) -> str:
        return "'shield' wards off rivals' boosts. To raise the gauge, write '2 reinforce'."

    def apply(self, actor: Actor, effect: Effect, card: str) -> None:
        actor.racer.shielded = True

    def describe(self, effect: Effect, amount: int) -> str:
        return "ignore rivals' boosts this round"

    def gives_back(self, effect: Effect, amount: int, slots: int) -> Mapping[str, float]:
        return {}

    def usual_worth(self, prices: Prices) -> float:
        return 0.5

    def worth(self, position: Position, effect: Effect, amount: int) -> float:
        """The steady bot times its shields by counting its rivals' boosts instead."""
        return 0
