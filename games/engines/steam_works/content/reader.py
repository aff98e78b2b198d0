"""Read the content files, and index them for play."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Protocol

import msgspec

from games.engines.core.errors import ContentError
from games.engines.steam_works.content.box import POWERS, Box, Effect, Side
from games.engines.steam_works.content.layout import Workshop

# The effect that follows an Insta-Factor's build.
ACTIVATE_NEW = "activate/new"
# Added to an effect's key, it gives the key of its `then`.
THEN = "/then"


class HasPersona(Protocol):
    persona: str
    side: str


class Content:
    def __init__(self, box: Box) -> None:
        self.board, self.tiles, self.personas = box.board, box.tiles, box.personas
        self.workshop = Workshop(box.tiles)
        self.sides: dict[tuple[str, str], Side] = {}
        # By the key that a task holds.
        self.effects = {ACTIVATE_NEW: Effect("activate")}
        for key, tile in box.tiles.items():
            self._index(key, tile.effect)
        for key, persona in box.personas.items():
            self._add_side(key, "a", persona.a)
            self._add_side(key, "b", persona.b)

    def side(self, player: HasPersona) -> Side:
        return self.sides[player.persona, player.side]

    def name(self, tile: str) -> str:
        return self.tiles[tile].name

    def is_source(self, tile: str) -> bool:
        return self.tiles[tile].role == "source"

    def _add_side(self, persona: str, letter: str, side: Side) -> None:
        spaces, wages = side.spaces or self.board.spaces, side.wages or self.board.wages
        self.sides[persona, letter] = msgspec.structs.replace(side, spaces=spaces, wages=wages)
        for number, space in enumerate(spaces, 1):
            for index, effect in enumerate(space):
                self._index(space_key(persona, letter, f"p{number}", index), effect)

    def _index(self, key: str, effect: Effect | None) -> None:
        if effect:
            self.effects[key] = effect
            self._index(key + THEN, effect.then)


def space_key(persona: str, side: str, space: str, index: int) -> str:
    return f"{persona}/{side}/{space}/{index}"


@cache
def built_in() -> bytes:
    """The files as one document, the same bytes whatever their layout and comments."""
    merged: dict[str, Any] = {}
    for file in files(__package__).iterdir():
        if file.name.endswith(".toml"):
            merged |= tomllib.loads(file.read_text(encoding="utf-8"))
    return msgspec.json.encode(merged, order="sorted")


def read_content(document: bytes) -> Content:
    try:
        box = msgspec.json.decode(document, type=Box)
    except msgspec.DecodeError as error:
        raise ContentError(f"The content cannot be read: {error}") from error
    named = {*POWERS, *box.board.start_tiles}
    for persona in box.personas.values():
        named.update(persona.tiles, persona.a.goods, persona.b.goods)
    if unknown := named - box.tiles.keys():
        raise ContentError(f"The content names a tile that it lacks: {min(unknown)}.")
    return Content(box)
