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


@dataclass(frozen=True)
class TileText:
    label: str  # its slot on a belt, or how many are held
    name: str
    powers: str
    text: str
    word: str  # of its name, as orders call it
    gist: str
    needs: str  # its powers in words, unless any will do
    summary: str  # those two together


@dataclass(frozen=True)
class BeltText:
    letter: str
    age: str
    tiles: list[TileText]


def powers_tag(tile: Tile) -> str:
    return "/".join(power[0] for power in tile.powers)


def tile_text(content: Content, key: str, label: str = "") -> TileText:
    tile = content.tiles[key]
    text = descriptions.tile_text(tile)
    if tile.effect:
        text = descriptions.effect_text(tile.effect, tile.powers)
        if text != descriptions.effect_text(tile.effect, tile.powers[:1]):
            text += ", by the power"
        text = descriptions.sentence(text)
        if tile.owner:
            text += f" A rival's use earns its owner {descriptions.bonus_text(tile.owner)}."
    in_short = short_text.of_tile(tile), short_text.of_powers(tile), short_text.with_powers(tile)
    return TileText(
        label, tile.name, powers_tag(tile), text, descriptions.short_name(content, key), *in_short
    )


def tile_texts(content: Content, tiles: Iterable[str]) -> list[TileText]:
    return [tile_text(content, key, f"{n} ×" * (n > 1)) for key, n in Counter(tiles).items()]


def belt_texts(content: Content, works: Works) -> list[BeltText]:
    found = []
    for number, (belt, tiles) in enumerate(zip(content.board.belts, works.belts, strict=True)):
        if belt.age <= works.age:
            lying = [
                tile_text(content, t, slot(number, column)) for column, t in enumerate(tiles) if t
            ]
            found.append(BeltText(slot(number, 0)[0], descriptions.age_name(belt.age), lying))
    return found
