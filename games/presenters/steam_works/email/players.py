"""A player as a mail shows them: score, goods, persona and devices."""

from functools import cached_property

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.rules import scoring
from games.presenters.steam_works.email.diagrams import DeviceDiagram, device_diagrams
from games.presenters.steam_works.email.personas import PersonaSide
from games.presenters.steam_works.email.tiles import TileText, tile_texts
from games.presenters.steam_works.position import Position


class PlayerText:
    def __init__(self, position: Position, seat: int) -> None:
        self.position, self.seat = position, seat
        self.name, self.is_me = position.names[seat], seat == position.seen.seat
        self.score = scoring.score(position.content, position.seen.works, seat)
        self._player = position.seen.works.players[seat]

    @property
    def persona(self) -> str:
        player = self._player
        return player.persona and descriptions.persona_name(
            self.position.content, player.persona, player.side
        )

    @property
    def notes(self) -> list[str]:
        """How their persona differs from the usual one."""
        if not (player := self._player).persona:
            return []
        side = PersonaSide(self.position.content, player.persona, player.side)
        return side.notes + [f"Spaces: {side.spaces}."] * bool(side.spaces)

    @property
    def goods(self) -> str:
        held = self._player.sources
        sources = [f"{held[power]} {power}" for power in POWERS if held[power]]
        return ", ".join([f"£{self._player.money}", *(sources or ["no sources"])])

    @cached_property
    def tiles(self) -> list[TileText]:
        return tile_texts(self.position.content, self._player.tiles)

    @property
    def workers(self) -> str:
        every, player = self.position.seen.works.mechanics, self._player
        automaton = " and the automaton" * (player.automaton == "ready")
        return f"{every - player.sent} of {every} mechanics{automaton} left"

    @cached_property
    def devices(self) -> list[DeviceDiagram]:
        return device_diagrams(self.position, self.seat)
