"""What only the game's page shows, each part worked out when a template first asks."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.steps import Activate
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web import belts, guide
from games.presenters.steam_works.web.belts import AgeClocks, DrawnBelt
from games.presenters.steam_works.web.buttons import Button, ButtonMaker
from games.presenters.steam_works.web.controls import Controls
from games.presenters.steam_works.web.drawing import DrawnPersona
from games.presenters.steam_works.web.players import OwnedDevice, PlayerArea
from games.presenters.steam_works.web.spaces import ways_to_tiles

_ENDINGS = {
    "clocks": "The game ended when Age III's {} ran out.",
    "stack": "The game ended when Age III's stack could not fill its belt.",
    "cap": "The game ended at its limit of rounds.",
}


@dataclass(frozen=True)
class Page:
    position: Position
    actor: Actor | None  # whom the buttons are for

    @cached_property
    def controls(self) -> Controls | None:
        return Controls(ButtonMaker(self.position, self.actor)) if self.actor else None

    @property
    def hints(self) -> list[str]:
        return guide.hints(self.controls) if self.controls else []

    @cached_property
    def personas(self) -> list[DrawnPersona]:
        """Those still on offer in the draft."""
        offered = self.position.seen.works.offered
        return [DrawnPersona(self.position.content, key, side) for key in offered for side in "ab"]

    @cached_property
    def belts(self) -> list[DrawnBelt]:
        ways = ways_to_tiles(self.controls.maker) if self.controls else {}
        return belts.belts(self.position, ways)

    @cached_property
    def ages(self) -> list[AgeClocks]:
        return belts.age_clocks(self.position)

    @cached_property
    def activations(self) -> dict[str, Button]:
        """A button for each of the viewer's sources, while they may activate one."""
        return {
            step.space: self.controls.maker.action(decision.task, step)
            for decision in self.position.decisions
            for step in decision.steps
            if self.controls and isinstance(step, Activate)
        }

    @cached_property
    def players(self) -> list[PlayerArea]:
        """In order of play, from the viewer."""
        vacant = [space.name for space in self.controls.spaces.all] if self.controls else []
        tappable, seats = {*vacant, *self.activations}, range(len(self.position.names))
        every = [PlayerArea(self.position, seat, tappable) for seat in seats]
        first = self.position.seen.seat or 0
        return every[first:] + every[:first]

    @property
    def me(self) -> PlayerArea | None:
        return next((player for player in self.players if player.is_me), None)

    @property
    def changed(self) -> list[OwnedDevice]:
        """Rivals' devices that are new or have grown since the viewer last looked."""
        rivals = (player for player in self.players if not player.is_me)
        return [device for rival in rivals for device in rival.devices if device.news]

    @property
    def over(self) -> bool:
        return bool(self.position.seen.works.ended)

    @property
    def two_players(self) -> bool:
        return self.position.two_players

    @property
    def outlook(self) -> str:
        """How the game ended, or what the end of this round is sure to bring."""
        works = self.position.seen.works
        if works.ended:
            return _ENDINGS[works.ended].format("coins" if self.two_players else "clocks")
        # With two players a coin also leaves at the end of each round.
        if works.clocks[works.age - 1] > self.two_players:
            return ""
        if works.age == AGES[-1]:
            return "This is the last round."
        return "This round is the last of its age. The next brings a new belt and another mechanic."
