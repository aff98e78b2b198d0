"""What a player can look up by mail: a tile, a persona, and the rules."""

import re
from functools import cache

from games.engines.core.errors import Illegal, Unreadable
from games.engines.core.lines import tidy
from games.engines.core.phrases import count, listed
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS, Tile
from games.engines.steam_works.content.descriptions import age_name
from games.engines.steam_works.content.reader import Content, built_in, read_content
from games.engines.steam_works.orders.lookup import Names, Unknown

_EDGES = {"n": "top", "e": "right", "s": "bottom", "w": "left"}

_RULES = """\
The aim: the most prestige. It comes from tiles in your devices, from clocks
that you earn when rivals use those devices, and from tiles that give chips.

Players go in turn, and a turn is one mechanic. You start with two.
A round's mechanics cost {wages}, in that order. Either:
- Pay that wage and place the mechanic on a vacant space, which is one of
  your persona's or a source in anyone's device. It stays there all round.
- Or rest that mechanic with "pass", and collect its wage instead.

Your persona's spaces get you started: a tile from the right end of a belt,
a basic source, a device of 2 tiles, or a use of one of your own sources.

A device is sources joined to components. Power is clockwork, steam or
electrical, and flows only between facing connectors that share it.
Every source must reach a component, and every component a source.
Name the tiles, and the site finds the layout. Built tiles never move.

A mechanic on a source works all the components that it powers, in any order,
and you may decline any. In a rival's device, the owner earns a clock, and
any owner's bonus of the components that you use.

When all mechanics are out, the round ends. They come home, the belts slide
right and refill, and the next player starts.
If the age's clocks are gone, or its stack cannot fill its belts, a new age
brings better tiles and one more mechanic each. The game ends with Age III.

Each clock, chip and built tile scores 1, but Chrome 2 and basic sources 0.
A tie goes to the most money, sources and tiles left over.
With two players the clocks are £1 coins, and one is lost every round.

One reply is a whole turn: the space, as in "use 3a", then your choices there.
To save waiting, write "queue" before the orders for your next turn,
and "else" before a second choice."""


@cache
def rules_in_brief() -> str:
    wages = read_content(built_in()).board.wages
    return _RULES.format(wages=listed(f"£{wage}" for wage in wages))


def look_up(content: Content, name: str) -> str:
    """A tile or a persona in words, by whatever an order could call it."""
    asked, side = _without_side(tidy(name))
    if not asked:
        raise Unreadable("Say which tile or persona, as in 'card condenser'.")
    names = {key: tile.name for key, tile in content.tiles.items()}
    names |= {key: persona.name for key, persona in content.personas.items()}
    try:
        key = Names("tile or persona", names).one(asked)
    except Unknown as error:
        raise Illegal(
            f"There is no tile or persona '{asked}'. Write a word of its name."
        ) from error
    if key in content.tiles:
        return _tile(key, content.tiles[key])
    return "\n\n".join(_side(content, key, letter) for letter in side or "ab")


def role(tile: Tile) -> str:
    return "modifier" if tile.role in ("iterator", "converter") else tile.role


def connectors(tile: Tile) -> str:
    """Where a component joins. The other tiles' own text says that."""
    if tile.role != "component":
        return ""
    edges = listed(name for side, name in _EDGES.items() if side in tile.sides)
    powers = "any" if tile.powers == POWERS else listed(tile.powers, "or")
    return f"Takes {powers} power, at the {edges}."


def _without_side(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+?)(?: side)? ([ab])", text)
    return (found[1], found[2]) if found else (text, "")


def _tile(key: str, tile: Tile) -> str:
    copies = f", {count(tile.copies, 'copy', 'copies')} in the stack" if tile.age else ""
    sentences = (
        f"{tile.name} ({age_name(tile.age) if tile.age else 'basic'} {role(tile)}{copies}).",
        # Labelled, so that a reply which quotes it is not read as an order.
        f"Effect: {descriptions.tile_text(tile)}",
        connectors(tile),
        f"Scores {tile.points} once built. In orders: {key}.",
    )
    return " ".join(filter(None, sentences))


def _side(content: Content, persona: str, letter: str) -> str:
    side = content.sides[persona, letter]
    name = descriptions.persona_name(content, persona, letter)
    goods = descriptions.tile_list(content, side.goods)
    about = [f"{name} starts with £{side.money}, {goods}.", *descriptions.side_notes(content, side)]
    spaces = (
        f"Space p{n}: {descriptions.space_text(space)}" for n, space in enumerate(side.spaces, 1)
    )
    return "\n".join([" ".join(about), *spaces])
