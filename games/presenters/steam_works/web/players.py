"""Each player's persona, goods and devices, with what is new since the viewer last looked."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS
from games.engines.steam_works.rules import mechanics, scoring
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web import drawing
from games.presenters.steam_works.web.drawing import (
    DrawnDevice,
    DrawnPersona,
    DrawnTile,
    DrawnWorker,
)


@dataclass(frozen=True)
class OwnedDevice:
    number: int
    drawn: DrawnDevice
    points: int
    news: str  # "new", "grown" or nothing


@dataclass(frozen=True)
class PlayerArea:
    seat: int
    name: str
    is_me: bool
    to_move: bool
    has_marker: bool
    persona: DrawnPersona | None
    money: int
    sources: list[tuple[str, int]]
    tiles: list[DrawnTile]
    mechanics: list[bool]  # True while at home
    automaton: bool
    wage: str
    score: scoring.Score
    gained: int  # prestige, since the viewer last looked
    devices: list[OwnedDevice]

    @property
    def initial(self) -> str:
        return self.name[:1].upper()


def player_areas(position: Position, tappable: Collection[str]) -> list[PlayerArea]:
    return [_player_area(position, seat, tappable) for seat in range(len(position.names))]


def _player_area(position: Position, seat: int, tappable: Collection[str]) -> PlayerArea:
    content, works = position.content, position.seen.works
    player, score = works.players[seat], scoring.score(content, works, seat)
    before = scoring.score(content, position.earlier.works, seat) if position.earlier else score
    workers: dict[str, list[DrawnWorker]] = {}
    for sender, space, automaton in works.placed:
        if sender == seat or not space.startswith("p"):
            workers.setdefault(space, []).append(
                DrawnWorker(sender, position.names[sender], automaton)
            )
    persona, wage = None, ""
    if player.persona:
        persona = drawing.draw_persona(content, player.persona, player.side, workers)
        if (due := mechanics.wage(content, works, seat)) is not None:
            wage = descriptions.amount(due, content.side(player).pays_in)
    return PlayerArea(
        seat=seat,
        name=position.names[seat],
        is_me=seat == position.seen.seat,
        to_move=seat == works.turn and not works.ended,
        has_marker=seat == works.marker,
        persona=persona,
        money=player.money,
        sources=[(power, player.sources[power]) for power in POWERS],
        tiles=drawing.draw_tiles(content, player.tiles),
        mechanics=[number >= player.sent for number in range(works.mechanics)],
        automaton=player.automaton == "ready",
        wage=wage,
        score=score,
        gained=score.total - before.total,
        devices=[
            _owned_device(position, number, workers, tappable)
            for number, device in enumerate(works.devices, 1)
            if device.owner == seat
        ],
    )


def _owned_device(
    position: Position,
    number: int,
    workers: Mapping[str, list[DrawnWorker]],
    tappable: Collection[str],
) -> OwnedDevice:
    parts = position.seen.works.devices[number - 1].parts
    before = (position.earlier or position.seen).works.devices
    known = len(before[number - 1].parts) if number <= len(before) else 0
    drawn = drawing.draw_device(position.content, parts, number, workers, known)
    for cell in drawn.cells.values():
        cell.open = cell.space in tappable
    points = sum(position.content.tiles[part.tile].points for part in parts)
    return OwnedDevice(
        number, drawn, points, "" if known == len(parts) else "grown" if known else "new"
    )
