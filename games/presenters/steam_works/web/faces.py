"""The face of one tile, as `steam_works/face.html` draws it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import (
    AGE_BY_POWER,
    POWERS,
    SIZE_BY_POWER,
    Effect,
    Rate,
    Tile,
)

CLAMP = "clamp"  # what joins an Iterator to its host
_LONG_WORD = 11  # letters; a name with a longer word is set smaller
_TERSE = 6  # letters, with an icon as two
# The name and the icon of each kind of effect that a persona's space may have.
_SPACE_EFFECTS = {
    "take": ("Take a tile", "belt"),
    "draw": ("Draw a tile", "stack"),
    "gain": ("Take a source", "universal"),
    "build": ("Build", "hammer"),
    "add": ("Add a tile", "upgrader"),
    "activate": ("Activate", "lever"),
}

# For each side that touches another tile, the connectors that link across it.
Joints = tuple[tuple[str, tuple[str, ...]], ...]
# Short lines, in which texts alternate with the names of icons.
Brief = tuple[tuple[str, ...], ...]


class Connector(NamedTuple):
    side: str
    kinds: str  # the initials of its powers, as in "cs", or the clamp
    state: str  # "live" if it links, "dead" if it meets a tile and does not, or else "free"


@dataclass(frozen=True, eq=False)
class TileFace:
    """`face` caches these, so they compare by identity."""

    key: str
    tile: Tile
    name: str
    is_long: bool
    description: str
    facing: str  # the side on which an Iterator or a Converter takes power in
    connectors: tuple[Connector, ...]
    brief: Brief
    bonus: str  # the owner's

    @property
    def is_terse(self) -> bool:
        """Whether what it does is said in so little that it can be set larger."""
        line, *more = self.brief
        return not more and len("".join(line[::2])) + len(line) <= _TERSE


def short_name(tile: Tile) -> str:
    return tile.name.removeprefix("Patriotic ").removesuffix(" Source")


@lru_cache(maxsize=4096)
def face(
    key: str, tile: Tile, facing: str = "", joints: Joints = (), fed: tuple[str, ...] = ()
) -> TileFace:
    """`fed` are the powers that reach it in a device, and narrow what it says."""
    if tile.role in ("iterator", "converter"):
        facing = facing or "w"
    name = short_name(tile)
    return TileFace(
        key=key,
        tile=tile,
        name=name,
        is_long=max(map(len, name.split())) > _LONG_WORD,
        description=f"{tile.name}. {descriptions.tile_text(tile)}",
        facing=facing,
        connectors=tuple(_connectors(tile, facing, joints)),
        brief=_split(_brief(tile, fed)),
        bonus=_bonus(tile),
    )


def _connectors(tile: Tile, facing: str, joints: Joints) -> Iterator[Connector]:
    touching, is_iterator = dict(joints), tile.role == "iterator"
    for side in "nswe":
        live = touching.get(side, ())
        kinds = (CLAMP,) if is_iterator else tile.powers
        spare = [kind for kind in kinds if kind not in live]
        if spare and side in (facing if is_iterator else tile.sides):
            yield Connector(side, _initials(spare), "dead" if side in touching else "free")
        if live:
            yield Connector(side, _initials(live), "live")


def _initials(kinds: Sequence[str]) -> str:
    return CLAMP if CLAMP in kinds else "".join(power[0] for power in POWERS if power in kinds)


def _bonus(tile: Tile) -> str:
    if not (bonus := tile.owner):
        return ""
    return f"£{bonus.money}" if bonus.money else "★" if bonus.prestige else f"+{bonus.sources}"


def _brief(tile: Tile, fed: tuple[str, ...]) -> str:
    """What it does, in two short lines at most. `{steam}` stands for that icon."""
    if tile.effect:
        return _brief_effect(tile.effect, fed or tile.powers)
    if tile.role == "source":
        text = "Powers twice" if tile.supplies > 1 else "Source"
        return f"{tile.spaces} spaces" if tile.spaces > 1 else text
    roles = {"iterator": "Its host\nworks twice", "converter": "Any power"}
    return roles.get(tile.role, f"Scores {tile.points}★")


def _brief_effect(effect: Effect, powers: tuple[str, ...]) -> str:
    def by_power(values: dict[str, int] | dict[str, str]) -> str:
        if len(powers) == 1:
            return str(values[powers[0]])
        return " ".join(f"{{{power}}}{values[power]}" for power in powers)

    match effect.kind:
        case "gain":
            kinds = effect.source_kinds(powers)
            sources = f"+{effect.sources} " + "/".join(f"{{{kind}}}" for kind in kinds)
            gains = (effect.money, f"+£{effect.money}"), (effect.prestige, f"+{effect.prestige}★")
            return "\n".join(text for some, text in (*gains, (effect.sources, sources)) if some)
        case "take" if effect.reach == "age":
            ages = by_power({power: "I" * age for power, age in AGE_BY_POWER.items()})
            return f"Take from Age\n{ages}" if len(powers) > 1 else f"Take a tile\nof Age {ages}"
        case "take" if effect.reach == "connector":
            return "Take a tile\nwith " + "/".join(f"{{{power}}}" for power in powers)
        case "take" if effect.prices:
            return f"Take a tile\nfor £{effect.prices[0]} to £{effect.prices[-1]}"
        case "take":
            return "Take any tile" + (f"\nor 2 for £{effect.then.cost}" if effect.then else "")
        case "build":
            what = f"£{effect.cost}: build, run" if effect.activates else "Build a device"
            return f"{what}\n{'of ' * (len(powers) == 1)}{by_power(SIZE_BY_POWER)}"
        case "add" if effect.by_size:
            return f"Add to size\n{by_power(SIZE_BY_POWER)}"
        case "add":
            return "Add a free\nsource" if effect.from_bank else "Add a tile\nto any device"
        case "exchange":
            return "\n".join(map(_rate, effect.rates))
    others = {
        "draw": "Draw a tile",
        "automaton": "Extra worker",
        "advance": "Move the\nstart marker",
    }
    return others.get(effect.kind, "Run a source")


def _rate(rate: Rate) -> str:
    cost = "".join(f"{{{source}}}" for source in rate.named) or descriptions.rate_cost(rate)
    return f"{cost} ▸ " + (f"£{rate.cash}" if rate.cash else f"{rate.prestige}★")


def _split(text: str) -> Brief:
    return tuple(tuple(re.split(r"\{(\w+)\}", line)) for line in text.split("\n"))


def effect_name(effect: Effect) -> str:
    """For an effect of a persona's space, which has no component to be named after."""
    return _SPACE_EFFECTS[effect.kind][0]


def effect_glyph(effect: Effect) -> str:
    return effect.of if effect.of in POWERS else _SPACE_EFFECTS[effect.kind][1]


def space_brief(effects: Sequence[Effect]) -> Brief:
    return _split("\n".join(map(_brief_of_a_space, effects)))


def _brief_of_a_space(effect: Effect) -> str:
    text = effect_name(effect)
    if effect.kind == "gain":
        text = _brief_effect(effect, POWERS).replace("\n", " ")
    elif effect.kind == "build":
        text = f"Build size {'/'.join(map(str, effect.sizes))}"
    elif effect.then:
        text = "Take 2 tiles"
    if effect.cost or effect.discards:
        return f"{text}\nfor " + (f"£{effect.cost}" if effect.cost else f"{{{effect.discards}}}")
    return text
