"""A player as a mail shows them: score, goods, persona and devices."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.rules import scoring
from games.engines.steam_works.rules.state import Player
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works.email import stock
from games.presenters.steam_works.email.drawing import Shown, show_devices
from games.presenters.steam_works.view import View


@dataclass(frozen=True)
class Person:
    view: View
    seat: int

    @property
    def _player(self) -> Player:
        return self.view.seen.works.players[self.seat]

    @property
    def name(self) -> str:
        return self.view.names[self.seat]

    @property
    def is_me(self) -> bool:
        return self.seat == self.view.seen.seat

    @property
    def persona(self) -> str:
        player = self._player
        return player.persona and descriptions.persona_name(
            self.view.content, player.persona, player.side
        )

    @property
    def notes(self) -> list[str]:
        """How their persona differs from the usual one."""
        if not (player := self._player).persona:
            return []
        side = stock.side(self.view.content, player.persona, player.side)
        return side.notes + [f"Spaces: {side.spaces}."] * bool(side.spaces)

    @cached_property
    def score(self) -> scoring.Score:
        return scoring.score(self.view.content, self.view.seen.works, self.seat)

    @property
    def goods(self) -> str:
        held = self._player.sources
        sources = [f"{held[power]} {power}" for power in POWERS if held[power]]
        return ", ".join([f"£{self._player.money}", *(sources or ["no sources"])])

    @cached_property
    def tiles(self) -> list[stock.Face]:
        return stock.faces(self.view.content, self._player.tiles)

    @property
    def workers(self) -> str:
        every, player = self.view.seen.works.mechanics, self._player
        automaton = " and the automaton" * (player.automaton == "ready")
        return f"{every - player.sent} of {every} mechanics{automaton} left"

    @cached_property
    def devices(self) -> list[Shown]:
        return show_devices(self.view, self.seat)
