"""The tiles and personas in the box, for the tile browser."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import AGES, POWERS, Effect, Tile
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.text import handbook
from games.presenters.core.catalogue import Catalogue, Entry, Facet, Shelf
from games.presenters.core.view_model import ViewModel
from games.presenters.steam_works.web.drawing import (
    DrawnPersona,
    DrawnTile,
    draw_persona,
    draw_tile,
)

_AGES = {
    0: ("Basic sources", "Never on a belt, and never in short supply."),
    1: ("Age I", "Copies after a + lie on the belts as the game opens."),
    2: ("Age II", "These come with your third mechanic."),
    3: ("Age III", "These come with your fourth mechanic."),
}
_EFFECTS = {
    "source": "Supplies power",
    "prestige": "Gives prestige",
    "money": "Gives money",
    "sources": "Gives sources",
    "tiles": "Gives tiles",
    "build": "Builds",
    "add": "Adds to a device",
    "modifier": "Modifies",
    "turns": "Changes turns",
    "owner": "Pays its owner",
}
_BY_KIND = {"take": "tiles", "draw": "tiles", "automaton": "turns", "advance": "turns"}
_FACETS = (
    Facet(
        "age", "Age", {"basic": "Basic"} | {str(age): descriptions.age_name(age) for age in AGES}
    ),
    Facet("power", "Power", {power: power.capitalize() for power in POWERS}),
    Facet("effect", "What it does", _EFFECTS),
)


@dataclass(frozen=True)
class TileSheet(ViewModel):
    tile: DrawnTile
    role: str
    forms: list[tuple[str, str]]  # each with its power, if the power decides
    bonus: str
    connectors: str
    points: int
    copies: int
    start_copies: int


@dataclass(frozen=True)
class PersonaSheet(ViewModel):
    sides: list[DrawnPersona]


def catalogue(content: Content) -> Catalogue:
    tiles = sorted(content.tiles.items(), key=lambda item: (item[1].role != "source", item[1].name))
    shelves = [
        Shelf(
            f"age-{age}",
            heading,
            note,
            "tiles",
            [_tile(content, key, tile) for key, tile in tiles if tile.age == age],
        )
        for age, (heading, note) in _AGES.items()
    ]
    personas = [_persona(content, key) for key in sorted(content.personas)]
    note = "Every side A has the same spaces. Side B is where they differ."
    return Catalogue(_FACETS, [*shelves, Shelf("personas", "Personas", note, "personas", personas)])


def _tile(content: Content, key: str, tile: Tile) -> Entry:
    sheet = TileSheet(
        draw_tile(content, key),
        handbook.role(tile),
        _forms(tile),
        descriptions.bonus_text(tile.owner) if tile.owner else "",
        handbook.connectors(tile),
        tile.points,
        tile.copies,
        content.board.start_tiles.count(key),
    )
    does = {sheet.role, *_does([tile.effect])}
    traits = {"owner": tile.owner, "prestige": tile.points > 1}
    does |= {name for name, has in traits.items() if has}
    tags = {"age": {str(tile.age or "basic")}, "power": set(tile.powers or POWERS), "effect": does}
    return Entry(tile.name, f"{key} {sheet.role} {sheet.tile.text} {sheet.connectors}", tags, sheet)


def _forms(tile: Tile) -> list[tuple[str, str]]:
    if tile.effect is None:
        return [("", descriptions.tile_text(tile))]
    forms = [
        (p, descriptions.sentence(descriptions.effect_text(tile.effect, (p,)))) for p in tile.powers
    ]
    return forms if len({text for _, text in forms}) > 1 else [("", forms[0][1])]


def _does(effects: Iterable[Effect | None]) -> Iterator[str]:
    for effect in filter(None, effects):
        yield _BY_KIND.get(effect.kind, effect.kind)
        gives = {
            "money": effect.money or any(rate.cash for rate in effect.rates),
            "prestige": effect.prestige or any(rate.prestige for rate in effect.rates),
            "sources": effect.sources,
        }
        yield from (goods for goods, some in gives.items() if some)


def _persona(content: Content, key: str) -> Entry:
    """It has no tags: nearly every persona would pass every filter, and bury the tiles."""
    sides = [draw_persona(content, key, letter) for letter in "ab"]
    text = " ".join(tile.name for side in sides for tile in side.goods)
    text += " ".join(("", *sides[1].notes, *(space.text for space in sides[1].spaces)))
    return Entry(content.personas[key].name, f"personas {text}", {}, PersonaSheet(sides))
