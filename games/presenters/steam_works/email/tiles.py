"""Tiles and belts, each tile in a line or two."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import Tile
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.effects.belts import slot
from games.engines.steam_works.rules.state import Works
from games.presenters.steam_works.email import short_text


class TileText:
    def __init__(self, content: Content, key: str, label: str = "") -> None:
        tile = content.tiles[key]
        self.label = label  # its slot on a belt, or how many are held
        self.name, self.powers, self.text = tile.name, powers_tag(tile), _text(tile)
        self.word = descriptions.short_name(content, key)
        self.gist, self.needs = short_text.of_tile(tile), short_text.of_powers(tile)
        self.summary = short_text.with_powers(tile)


@dataclass(frozen=True)
class BeltText:
    letter: str
    age: str
    tiles: list[TileText]


def powers_tag(tile: Tile) -> str:
    return "/".join(power[0] for power in tile.powers)


def _text(tile: Tile) -> str:
    if not tile.effect:
        return descriptions.tile_text(tile)
    text = descriptions.effect_text(tile.effect, tile.powers)
    if len(tile.powers) > 1 and tile.effect.by_power:
        text += ", by the power"
    text = descriptions.sentence(text)
    if tile.owner:
        text += f" A rival's use earns its owner {descriptions.bonus_text(tile.owner)}."
    return text


def tile_texts(content: Content, tiles: Iterable[str]) -> list[TileText]:
    return [TileText(content, key, f"{n} ×" * (n > 1)) for key, n in Counter(tiles).items()]


def belt_texts(content: Content, works: Works) -> list[BeltText]:
    found = []
    for number, (belt, tiles) in enumerate(zip(content.board.belts, works.belts, strict=True)):
        if belt.age <= works.age:
            lying = [
                TileText(content, t, slot(number, column)) for column, t in enumerate(tiles) if t
            ]
            found.append(BeltText(slot(number, 0)[0], descriptions.age_name(belt.age), lying))
    return found
