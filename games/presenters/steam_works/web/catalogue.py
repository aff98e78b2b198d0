"""The tiles and personas in the box, for the tile browser."""

from dataclasses import dataclass

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import AGES, POWERS, Effect, Tile
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.text import handbook
from games.presenters.core.catalogue import Catalogue, Entry, Facet, Shelf
from games.presenters.core.view_model import ViewModel
from games.presenters.steam_works.web.drawing import DrawnPersona, draw_tile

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


class TileSheet(ViewModel):
    def __init__(self, content: Content, key: str, tile: Tile) -> None:
        self.tile, self.forms = draw_tile(content, key), _forms(tile)
        self.role, self.connectors = handbook.role(tile), handbook.connectors(tile)
        self.bonus = descriptions.bonus_text(tile.owner) if tile.owner else ""
        self.points, self.copies = tile.points, tile.copies
        self.start_copies = content.board.start_tiles.count(key)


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
    sheet = TileSheet(content, key, tile)
    does = {sheet.role, *(_does(tile.effect) if tile.effect else ())}
    traits = {"owner": tile.owner, "prestige": tile.points > 1}
    does |= {name for name, has in traits.items() if has}
    tags = {"age": {str(tile.age or "basic")}, "power": set(tile.powers or POWERS), "effect": does}
    return Entry(tile.name, f"{key} {sheet.role} {sheet.tile.text} {sheet.connectors}", tags, sheet)


def _forms(tile: Tile) -> list[tuple[str, str]]:
    """What it does: for each power, if the power decides."""
    if tile.effect is None:
        return [("", descriptions.tile_text(tile))]
    texts = [descriptions.sentence(descriptions.effect_text(tile.effect, [p])) for p in tile.powers]
    if len(texts) > 1 and tile.effect.by_power:
        return list(zip(tile.powers, texts, strict=True))
    return [("", texts[0])]


def _does(effect: Effect) -> set[str]:
    gives = {
        "money": effect.money or any(rate.cash for rate in effect.rates),
        "prestige": effect.prestige or any(rate.prestige for rate in effect.rates),
        "sources": effect.sources,
    }
    return {_BY_KIND.get(effect.kind, effect.kind), *(name for name, some in gives.items() if some)}


def _persona(content: Content, key: str) -> Entry:
    """It has no tags: nearly every persona would pass every filter, and bury the tiles."""
    sides = [DrawnPersona(content, key, letter) for letter in "ab"]
    text = " ".join(tile.name for side in sides for tile in side.goods)
    text += " ".join(("", *sides[1].notes, *(space.text for space in sides[1].spaces)))
    return Entry(content.personas[key].name, f"personas {text}", {}, PersonaSheet(sides))
