"""Everything on the game's page, each part worked out when a template first asks."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.orders.steps import Activate
from games.engines.steam_works.rules.actor import Actor
from games.presenters.steam_works.drawing import DrawnPersona, draw_persona
from games.presenters.steam_works.view import View
from games.presenters.steam_works.web import floor, guide
from games.presenters.steam_works.web.controls import Controls
from games.presenters.steam_works.web.offers import Offer, Offering
from games.presenters.steam_works.web.spaces import ways_to_tiles

_ENDINGS = {
    "clocks": "The game ended when Age III's {} ran out.",
    "stack": "The game ended when Age III's stack could not fill its belt.",
    "cap": "The game ended at its limit of rounds.",
}


@dataclass(frozen=True)
class Page:
    view: View
    seat: Actor | None  # for whom there are buttons

    @cached_property
    def controls(self) -> Controls | None:
        return Controls(Offering(self.view, self.seat)) if self.seat else None

    @property
    def hints(self) -> list[str]:
        return guide.hints(self.controls) if self.controls else []

    @cached_property
    def personas(self) -> list[DrawnPersona]:
        """Those still on offer in the draft."""
        offered = self.view.seen.works.offered
        return [draw_persona(self.view.content, key, side) for key in offered for side in "ab"]

    @cached_property
    def belts(self) -> list[floor.Belt]:
        ways = ways_to_tiles(self.controls.offering) if self.controls else {}
        return floor.belts(self.view, ways)

    @cached_property
    def locks(self) -> list[floor.Lock]:
        return floor.locks(self.view)

    @cached_property
    def activations(self) -> dict[str, Offer]:
        """My own sources, while a space of my persona lets me activate one."""
        return {
            step.space: self.controls.offering.action(decision.task, step)
            for decision in self.view.decisions
            for step in decision.steps
            if self.controls and isinstance(step, Activate)
        }

    @cached_property
    def inventors(self) -> list[floor.Inventor]:
        """In order of play, from the viewer."""
        vacant = [space.name for space in self.controls.spaces.all] if self.controls else []
        every = floor.inventors(self.view, {*vacant, *self.activations})
        first = self.view.seen.seat or 0
        return every[first:] + every[:first]

    @property
    def me(self) -> floor.Inventor | None:
        return next((inventor for inventor in self.inventors if inventor.is_me), None)

    @property
    def changed(self) -> list[floor.Machine]:
        return [m for each in self.inventors if not each.is_me for m in each.machines if m.news]

    @property
    def over(self) -> bool:
        return bool(self.view.seen.works.ended)

    @property
    def duel(self) -> bool:
        return len(self.view.names) == 2

    @property
    def outlook(self) -> str:
        """How the game ended, or what the end of this round is sure to bring."""
        works = self.view.seen.works
        if works.ended:
            return _ENDINGS[works.ended].format("coins" if self.duel else "clocks")
        # With two players a coin also leaves at the end of each round.
        if works.clocks[works.age - 1] > self.duel:
            return ""
        if works.age == AGES[-1]:
            return "This is the last round."
        return "This round is the last of its age. The next brings a new belt and another mechanic."
