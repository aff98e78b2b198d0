"""The belts of tiles, and the clocks that are left in each age."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_lowercase

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.effects.belts import slot
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web import drawing
from games.presenters.steam_works.web.buttons import Button
from games.presenters.steam_works.web.drawing import DrawnTile


@dataclass(frozen=True)
class BeltSlot:
    at: str
    tile: DrawnTile | None
    fresh: bool  # new since the viewer last looked
    falls: bool  # off the belt when the round ends
    price: str
    buttons: list[Button]


@dataclass(frozen=True)
class DrawnBelt:
    letter: str
    age: str
    locked: bool
    stack: int
    slots: list[BeltSlot]  # from the right


@dataclass(frozen=True)
class AgeClocks:
    name: str
    state: str  # "past", "now" or "later"
    pips: list[bool]
    left: int


def belts(position: Position, ways: Mapping[str, list[Button]]) -> list[DrawnBelt]:
    content, works, prices, found = position.content, position.seen.works, _prices(position), []
    before = position.earlier.works.belts if position.earlier else works.belts
    for number, (printed, keys) in enumerate(zip(content.board.belts, works.belts, strict=True)):
        known, slots = Counter(before[number]), []
        for column, key in enumerate(keys):
            known[key] -= 1
            at, price = slot(number, column), f"£{prices[column]}" if prices else ""
            tile = drawing.draw_tile(content, key) if key else None
            buttons = ways.get(at) or ways.get(key, [])
            slots.append(BeltSlot(at, tile, known[key] < 0, not column, price, buttons))
        age, stack = descriptions.age_name(printed.age), len(position.seen.stacks[printed.age - 1])
        found.append(DrawnBelt(ascii_lowercase[number], age, printed.age > works.age, stack, slots))
    return found


def _prices(position: Position) -> tuple[int, ...]:
    """The Scroll Rack's, once somebody has built one."""
    built = (part.tile for device in position.seen.works.devices for part in device.parts)
    effects = (position.content.tiles[tile].effect for tile in built)
    return next((effect.prices for effect in effects if effect and effect.prices), ())


def age_clocks(position: Position) -> list[AgeClocks]:
    works, seats = position.seen.works, len(position.names)
    return [
        AgeClocks(
            descriptions.age_name(age),
            "past" if works.ended or age < works.age else "now" if age == works.age else "later",
            [pip < left for pip in range(each * seats)],
            left,
        )
        for age, each, left in zip(
            AGES, position.content.board.clocks_a_player, works.clocks, strict=True
        )
    ]
