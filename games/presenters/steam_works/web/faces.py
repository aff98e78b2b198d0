"""One tile as markup. A late game shows a hundred of them, so each is drawn once and kept."""

import re
from functools import lru_cache
from html import escape

from games.engines.steam_works.content.box import (
    AGE_BY_POWER,
    POWERS,
    SIZE_BY_POWER,
    Effect,
    Rate,
    Tile,
)
from games.engines.steam_works.text import descriptions

# A connector is drawn for the top edge and mirrored to the others, so that its lane lines up.
_TO_SIDE = {
    "n": "",
    "s": ' transform="matrix(1 0 0 -1 0 112)"',
    "w": ' transform="matrix(0 1 1 0 0 0)"',
    "e": ' transform="matrix(0 1 -1 0 112 0)"',
}
_TURN = {"n": 0, "e": 90, "s": 180, "w": 270}
CLAMP = "clamp"  # what joins an Iterator to its host

# For each side that touches another tile, the connectors that link across it.
Joints = tuple[tuple[str, tuple[str, ...]], ...]


class Markup(str):
    """Text that templates take as it is. Whatever goes into it is escaped first."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


def icon(name: str) -> str:
    return f'<svg class="w-icon" aria-hidden="true"><use href="#w-{escape(name)}"/></svg>'


def short_name(tile: Tile) -> str:
    return tile.name.removeprefix("Patriotic ").removesuffix(" Source")


@lru_cache(maxsize=4096)
def face(
    key: str, tile: Tile, facing: str = "", joints: Joints = (), fed: tuple[str, ...] = ()
) -> Markup:
    """`fed` are the powers that reach it in a device, and narrow what it says."""
    if tile.role in ("iterator", "converter"):
        facing = facing or "w"
    name, told = short_name(tile), escape(f"{tile.name}. {descriptions.tile_text(tile)}")
    kind = f"{tile.role} {tile.powers[0] if len(tile.powers) == 1 else 'mixed'} age-{tile.age}"
    long = ' class="long"' if max(map(len, name.split())) > 11 else ""
    turn = f' transform="rotate({_TURN[facing]} 16 16)"' if facing else ""
    return Markup(
        f'<span class="w-tile {kind}" role="img" aria-label="{told}" title="{told}">'
        f'<svg class="w-plate" viewBox="0 0 112 112">{_connectors(tile, facing, joints)}'
        f'<rect x="8" y="8" width="96" height="96" rx="8"/>{_intake(facing)}</svg>'
        f"<b{long}>{escape(name)}</b>"
        f'<svg class="w-glyph" viewBox="0 0 32 32"><use href="#w-{escape(key)}"{turn}/></svg>'
        f"<small>{brief(tile, fed)}</small>{_bonus(tile)}</span>"
    )


def _connectors(tile: Tile, facing: str, joints: Joints) -> str:
    touching, drawn = dict(joints), []
    kinds = (CLAMP,) if tile.role == "iterator" else tile.powers
    for side, mirror in _TO_SIDE.items():
        live = touching.get(side, ())
        has = side in (facing if tile.role == "iterator" else tile.sides)
        drawn += [f'<use class="{kind} live" href="#w-link-{kind}"{mirror}/>' for kind in live]
        drawn += [
            f'<use class="{"dead" if side in touching else kind}" href="#w-end-{kind}"{mirror}/>'
            for kind in kinds
            if has and kind not in live
        ]
    return "".join(drawn)


def _intake(facing: str) -> str:
    return f'<path class="intake" d="M49 8h14l-7 7z"{_TO_SIDE[facing]}/>' if facing else ""


def _bonus(tile: Tile) -> str:
    if not (bonus := tile.owner):
        return ""
    gain = f"£{bonus.money}" if bonus.money else "★" if bonus.prestige else f"+{bonus.sources}"
    return f'<i class="w-bonus">{icon("crown")}{gain}</i>'


def brief(tile: Tile, fed: tuple[str, ...] = ()) -> Markup:
    """What it does, in two short lines at most."""
    if tile.effect:
        text = _brief(tile.effect, fed or tile.powers)
    elif tile.role == "source":
        text = "Powers twice" if tile.supplies > 1 else "Source"
        text = f"{tile.spaces} spaces" if tile.spaces > 1 else text
    else:
        roles = {"iterator": "Its host\nworks twice", "converter": "Any power"}
        text = roles.get(tile.role, f"Scores {tile.points}★")
    text = escape(text).replace("\n", " <br>")
    return Markup(re.sub(r"\{(\w+)\}", lambda found: icon(found[1]), text))


def _brief(effect: Effect, powers: tuple[str, ...]) -> str:
    def by_power(values: dict[str, int] | dict[str, str]) -> str:
        if len(powers) == 1:
            return str(values[powers[0]])
        return " ".join(f"{{{power}}}{values[power]}" for power in powers)

    match effect.kind:
        case "gain":
            kinds = {"any": POWERS, "power": powers}.get(effect.of, (effect.of,))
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
            return "Take any tile" + (f"\n2nd for £{effect.then.cost}" if effect.then else "")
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
