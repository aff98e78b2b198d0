"""What only the game's page shows, each part worked out when a template first asks."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.rules import mechanics
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web import belts
from games.presenters.steam_works.web.belts import AgeClocks, DrawnBelt
from games.presenters.steam_works.web.buttons import ButtonMaker
from games.presenters.steam_works.web.controls import Controls
from games.presenters.steam_works.web.drawing import DrawnPersona, DrawnTile, draw_tile
from games.presenters.steam_works.web.floor import Floor
from games.presenters.steam_works.web.players import PlayerArea

_ENDINGS = {
    "clocks": "The game ended when Age III's {} ran out.",
    "stack": "The game ended when Age III's stack could not fill its belt.",
    "cap": "The game ended at its limit of rounds.",
}


@dataclass(frozen=True)
class Page:
    position: Position

    @cached_property
    def controls(self) -> Controls | None:
        actor = self.position.acting
        return Controls(ButtonMaker(self.position, actor)) if actor else None

    @property
    def drafting(self) -> bool:
        return not self.position.seen.works.round

    @cached_property
    def personas(self) -> list[DrawnPersona]:
        """Those still on offer in the draft."""
        offered = self.position.seen.works.offered
        return [DrawnPersona(self.position.content, key, side) for key in offered for side in "ab"]

    @cached_property
    def floor(self) -> Floor:
        return Floor(self.position, self.controls)

    @cached_property
    def belts(self) -> list[DrawnBelt]:
        return belts.belts(self.position, self.controls.maker if self.controls else None)

    @cached_property
    def ages(self) -> list[AgeClocks]:
        return belts.age_clocks(self.position)

    @cached_property
    def players(self) -> list[PlayerArea]:
        """In order of play, from the viewer."""
        every = [PlayerArea(self.position, seat) for seat in range(len(self.position.names))]
        first = self.position.seen.seat or 0
        return every[first:] + every[:first]

    @property
    def readable(self) -> list[DrawnTile]:
        """Each kind of tile on the floor, the belts and in the viewer's hand, for its tray."""
        works, seat = self.position.seen.works, self.position.seen.seat
        built = (part.tile for device in works.devices for part in device.parts)
        lying = (tile for belt in works.belts for tile in belt if tile)
        held = () if seat is None else works.players[seat].tiles
        return [draw_tile(self.position.content, key) for key in sorted({*built, *lying, *held})]

    @property
    def me(self) -> PlayerArea | None:
        return next((player for player in self.players if player.is_me), None)

    @property
    def next_wage(self) -> tuple[int, str] | None:
        """The viewer's, and what it is paid in. None when their mechanics are all out."""
        content, seen = self.position.content, self.position.seen
        works, seat = seen.works, seen.seat
        if seat is None or (due := mechanics.wage(content, works, seat)) is None:
            return None
        return due, content.side(works.players[seat]).pays_in

    @property
    def over(self) -> bool:
        return bool(self.position.seen.works.ended)

    @property
    def two_players(self) -> bool:
        return self.position.two_players

    @property
    def is_last_round(self) -> bool:
        return bool(self.outlook) and self.position.seen.works.age == AGES[-1]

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
