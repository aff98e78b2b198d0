"""The table while the viewer sets up, drafts or ranks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.ghosts import Ghosts
from games.presenters.steampunk_rally.web.hand import Hand
from games.presenters.steampunk_rally.web.setting_up import SettingUp
from games.presenters.steampunk_rally.web.wishes import TappedHand, tapped_hands

View = Literal["", "inventors", "projects", "placing", "start_line", "hand", "ranking"]


@dataclass(frozen=True)
class Drafting:
    position: Position

    @cached_property
    def view(self) -> View:
        """Which pieces fill the board, if not the Race's. They stay once the turn is in."""
        position, seen = self.position, self.position.seen
        turn_state = seen.own.turn_state if seen.own else None
        # In an express race the ranking is open as soon as the tile is down. Let it be moved first.
        tile = self.setup.tile if position.setting_up else None
        is_down = tile is not None and tile.space is not None
        if is_down and turn_state and not (turn_state.ranking or turn_state.done):
            return "placing"
        if position.ranking and turn_state and (seen.wait == "rank" or turn_state.done):
            return "ranking"
        if not position.setting_up:
            return "hand" if seen.picking and seen.own and seen.own.hand else ""
        if not turn_state:
            return "start_line"
        if seen.wait == "inventor":
            return "inventors"
        return "placing" if self.setup.tile else "projects"

    @property
    def leads(self) -> bool:
        """Whether the prompt and the main button are about these pieces."""
        return self.position.stage in ("inventor", "prepare", "pick", "short-deck", "rank")

    @cached_property
    def setup(self) -> SettingUp:
        return SettingUp(self.position)

    @cached_property
    def ghosts(self) -> Ghosts:
        return Ghosts(self.position)

    def hand(self, made: Sequence[str]) -> Hand:
        return Hand(self.position, made)

    def wishes(self, made: Sequence[str]) -> list[TappedHand]:
        return tapped_hands(self.position.ranking, made) if self.position.ranking else []
