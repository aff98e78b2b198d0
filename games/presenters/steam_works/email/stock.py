"""Tiles, belts, ages and personas, each in a line or two."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.engines.core.phrases import count
from games.engines.steam_works.content.box import AGES, POWERS, Space, Tile
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.effects.belts import slot
from games.engines.steam_works.rules.state import Works
from games.engines.steam_works.text import descriptions
from games.presenters.steam_works.email import gists
from games.presenters.steam_works.view import View


@dataclass(frozen=True)
class Face:
    label: str  # its slot on a belt, or how many are held
    name: str
    powers: str
    text: str
    word: str  # of its name, as orders call it
    gist: str
    needs: str  # its powers in words, unless any will do
    summary: str  # those two together


@dataclass(frozen=True)
class Belt:
    letter: str
    age: str
    faces: list[Face]


@dataclass(frozen=True)
class Side:
    name: str
    line: str
    starts_with: str
    notes: list[str]
    spaces: str  # empty if they are the usual ones


def powers_tag(tile: Tile) -> str:
    return "/".join(power[0] for power in tile.powers)


def face(content: Content, key: str, label: str = "") -> Face:
    tile = content.tiles[key]
    text = descriptions.tile_text(tile)
    if tile.effect:
        text = descriptions.effect_text(tile.effect, tile.powers)
        if text != descriptions.effect_text(tile.effect, tile.powers[:1]):
            text += ", by the power"
        text = descriptions.sentence(text)
        if tile.owner:
            text += f" A rival's use earns its owner {descriptions.bonus_text(tile.owner)}."
    in_short = gists.of_tile(tile), gists.of_powers(tile), gists.with_powers(tile)
    return Face(
        label, tile.name, powers_tag(tile), text, descriptions.short_name(content, key), *in_short
    )


def faces(content: Content, tiles: Iterable[str]) -> list[Face]:
    return [face(content, key, f"{n} ×" * (n > 1)) for key, n in Counter(tiles).items()]


def belts(content: Content, works: Works) -> list[Belt]:
    found = []
    for number, (belt, tiles) in enumerate(zip(content.board.belts, works.belts, strict=True)):
        if belt.age <= works.age:
            lying = [face(content, t, slot(number, column)) for column, t in enumerate(tiles) if t]
            found.append(Belt(slot(number, 0)[0], descriptions.age_name(belt.age), lying))
    return found


def clocks_left(works: Works) -> str:
    thing = "coin" if len(works.players) == 2 else "clock"
    return f"{count(works.clocks[works.age - 1], thing)} left"


def age_in_brief(works: Works) -> str:
    if works.clocks[works.age - 1]:
        return f"{clocks_left(works)} in this age."
    if works.age == AGES[-1]:
        return "This is the last round."
    return f"{descriptions.age_name(works.age + 1)} begins next round."


def clocks(view: View) -> str:
    works = view.seen.works
    left, duel = works.clocks[works.age - 1], len(works.players) == 2
    last = works.age == AGES[-1]
    then = "the game ends" if last else f"{descriptions.age_name(works.age + 1)} begins"
    if not left:
        return f"{clocks_left(works)}, so {then} after this round."
    goes = "each visit to a rival" + " and each round" * duel
    stack = count(len(view.seen.stacks[works.age - 1]), "tile")
    return (
        f"{clocks_left(works)}, and one goes with {goes}. At none, {then} after that round; "
        f"sooner if the {descriptions.age_name(works.age)} stack ({stack}) runs short."
    )


def spaces_of(content: Content, persona: str, side: str) -> list[str]:
    spaces = content.sides[persona, side].spaces
    return [
        f"p{number}: {descriptions.space_text(space)}" for number, space in enumerate(spaces, 1)
    ]


def in_brief(spaces: Iterable[Space]) -> str:
    return "; ".join(f"p{n}: {gists.of_space(space)}" for n, space in enumerate(spaces, 1))


def side(content: Content, persona: str, letter: str) -> Side:
    about = content.sides[persona, letter]
    goods = [
        f"{n} {tile}"
        if tile in POWERS
        else f"{n} × " * (n > 1) + descriptions.short_name(content, tile)
        for tile, n in Counter(about.goods).items()
    ]
    return Side(
        name=descriptions.persona_name(content, persona, letter),
        line=f"persona {persona} {letter}",
        starts_with=", ".join([f"£{about.money}", *goods]),
        notes=descriptions.side_notes(content, about),
        spaces="" if about.spaces == content.board.spaces else in_brief(about.spaces),
    )
