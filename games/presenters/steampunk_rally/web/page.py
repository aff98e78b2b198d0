"""What only the game's page shows, each part worked out when a template first asks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from games.presenters.steampunk_rally.machines import MachinePart
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.racers import ShownRacer
from games.presenters.steampunk_rally.web.damage import Damage, damage
from games.presenters.steampunk_rally.web.drafting import Drafting
from games.presenters.steampunk_rally.web.folding import Stack, stacks
from games.presenters.steampunk_rally.web.main_button import MainButton, main_button
from games.presenters.steampunk_rally.web.road_strip import RoadStrip, road_strip
from games.presenters.steampunk_rally.web.track_map import TrackMap, track_map
from games.presenters.steampunk_rally.web.trays import Trays


@dataclass(frozen=True)
class Page:
    position: Position

    @property
    def racer(self) -> ShownRacer:
        """Whose pieces are on the table: the viewer's, or for a spectator the leader's."""
        return self.position.me or self.position.racers[0]

    def stacks(self, ghosts: Mapping[str, MachinePart]) -> list[Stack]:
        return stacks(self.racer.machine.parts, ghosts)

    @cached_property
    def road(self) -> RoadStrip:
        return road_strip(self.position, self.racer)

    @cached_property
    def trays(self) -> Trays:
        return Trays(self.position)

    @cached_property
    def damage(self) -> Damage | None:
        return damage(self.position)

    @cached_property
    def main_button(self) -> MainButton | None:
        return main_button(self.position, self.damage)

    @property
    def track_name(self) -> str:
        return self.position.content.tracks[self.position.seen.route.track].name

    @cached_property
    def track(self) -> TrackMap:
        return track_map(self.position)

    @cached_property
    def drafting(self) -> Drafting:
        return Drafting(self.position)
