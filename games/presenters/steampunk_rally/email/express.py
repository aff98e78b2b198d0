"""The replies that a mail suggests at each stage of an express turn."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from games.engines.core.contract import Step
from games.engines.steampunk_rally.bots import steady
from games.engines.steampunk_rally.bots.plan_preview import as_written
from games.engines.steampunk_rally.bots.valuation.styles import PLANS, STEADY
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import invention, steps, turns
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.choices import choices
from games.engines.steampunk_rally.rules.guessing import imagine, sketch
from games.engines.steampunk_rally.rules.lookup import part_name
from games.engines.steampunk_rally.rules.observation import Observation, observe
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.firing import weather_note
from games.presenters.steampunk_rally.offers.offer import capitalised
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.ranking import Ranking

_NEXT_STEPS = {
    "prepare": "finish setting up",
    "short-deck": "give cards back",
    "pick": "finish your build and roll",
    "race": "race with your dice",
    "rank": "rank your next cards",
}


class WholeReply(NamedTuple):
    label: str
    body: str


class _Build(NamedTuple):
    made: list[Step]
    built: Observation  # before its last step, which is the roll


@dataclass(frozen=True)
class ExpressMail:
    position: Position

    @property
    def building(self) -> bool:
        return bool(self.position.choices) and self.position.seen.wait == "pick"

    @property
    def next_step(self) -> str:
        return _NEXT_STEPS.get(self.position.seen.wait, "")

    @property
    def suggestion(self) -> str:
        """The ranking when that is the question, and otherwise `build` on one line."""
        position = self.position
        if position.choices and position.stage == "rank" and self.ranking:
            return self.ranking.line
        return "; ".join(self.build)

    @property
    def build(self) -> list[str]:
        """The steady bot's orders for the rest of the build, or for a short deck."""
        return list(map(write, self._build.made)) if self._build else []

    def can_follow(self, step: Step) -> bool:
        """Whether it could be added to the suggested build, if there is one."""
        if not self._build:
            return True
        return step in choices(Actor(self.position.content, *sketch(self._build.built)))

    @property
    def label(self) -> str:
        """Of the button that writes `build`."""
        if self.build[-1] != write(steps.Roll()):
            return "Send this"
        return "Roll my dice" if len(self.build) == 1 else "Do this, and roll"

    @cached_property
    def _build(self) -> _Build | None:
        position, stage = self.position, self.position.seen.wait
        if not (position.aids and position.controls and stage in ("pick", "short-deck")):
            return None
        actor, built = self._actor(), position.seen
        made: list[Step] = []
        while actor.state.wait == stage:
            built = _seen(actor)
            made.append(steady.decide(position.content, built, choices(actor), STEADY))
            if turns.apply(actor, made[-1]).revealed:
                break
        hand = [(card.letter, card.face.id) for card in position.controls.hand]
        return _Build([_lettered(step, hand) for step in as_written(made)], built)

    @cached_property
    def ranking(self) -> Ranking | None:
        """During the build, it suits the machine that the suggested build would leave."""
        position = self.position
        if position.ranking and self._build:
            return self._ranking_for(self._build.built)
        return position.ranking

    @property
    def with_ranking(self) -> str:
        """What a button adds to its own orders, so that they finish the turn."""
        ranking = self.ranking
        return f"; {ranking.line}" if ranking and ranking.by_bot and not ranking.complete else ""

    @property
    def whole_turns(self) -> list[WholeReply]:
        if not (self.position.aids and self.building):
            return []
        return [
            WholeReply(plan.name.capitalize(), f"plan {plan.name}{self.with_ranking}")
            for plan in PLANS
        ]

    @cached_property
    def whole_setups(self) -> list[WholeReply]:
        """For each inventor: the first project, no tile, and a ranking that suits its machine."""
        position, found = self.position, []
        seen = position.seen
        rest: list[Step] = [steps.ChooseProject("a")] if seen.projects else []
        rest += [steps.PlaceTile("")] if seen.seat in seen.placers else []
        for inventor in position.controls.inventors if position.controls else []:
            actor = self._actor()
            turns.apply(actor, inventor.offer.step)
            lines = [inventor.offer.line, *map(write, rest), self._ranking_for(_seen(actor)).line]
            found.append(WholeReply(inventor.surname, "; ".join(lines)))
        return found

    @property
    def projects(self) -> list[tuple[str, CardFace]]:
        """By letter, those that the seat will choose from once it has an inventor."""
        own, cards = self.position.seen.own, self.position.content.cards
        dealt = own.hand if own else []
        return [(letter, face(cards[card])) for letter, card in zip("ab", dealt, strict=False)]

    @property
    def other_scrap(self) -> str:
        """A line that loses a part which damage would spare, if it would spare any."""
        actor = self.position.previewer.actor
        spared = invention.scrap_order(actor.content, actor.racer)[actor.parts_owed() :]
        if not (spared and actor.parts_owed()):
            return ""
        return write(steps.Scrap((part_name(actor.racer, spared[0]),)))

    def text_of(self, card: CardFace) -> str:
        note = weather_note(self.position.previewer, card)
        return f"{card.text} ({capitalised(note)}.)" if note else card.text

    def _actor(self) -> Actor:
        content = self.position.content
        return Actor(content, *imagine(content, self.position.seen, Random(0)))

    def _ranking_for(self, seen: Observation) -> Ranking:
        return Ranking(self.position.content, seen, self.position.names, aids=self.position.aids)


def _seen(actor: Actor) -> Observation:
    return observe(actor.content, actor.state, actor.turn_state.seat, actor.turn_state)


def _lettered(step: Step, hand: list[tuple[str, str]]) -> Step:
    """A pick by its card's letter, which leaves `hand` so that a twin gets the next."""
    if not isinstance(step, steps.PICKS):
        return step
    hand.remove(dealt := next(pair for pair in hand if pair[1] == step.card))
    return replace(step, card=dealt[0])
