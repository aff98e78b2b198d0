"""Tiles, belts, players and personas, each in a line or two."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.engines.core.phrases import count, listed
from games.engines.steam_works import scoring, words
from games.engines.steam_works.board.view import View
from games.engines.steam_works.box import AGES, POWERS, Tile
from games.engines.steam_works.content_reader import Content
from games.engines.steam_works.effects.belts import slot
from games.engines.steam_works.state import Works


@dataclass(frozen=True)
class Face:
    label: str  # its slot on a belt, or how many are held
    name: str
    powers: str
    text: str


@dataclass(frozen=True)
class Belt:
    heading: str
    faces: list[Face]


@dataclass(frozen=True)
class Person:
    name: str
    is_me: bool
    persona: str
    score: scoring.Score
    goods: str
    tiles: str
    workers: str


@dataclass(frozen=True)
class Side:
    line: str
    starts_with: str
    notes: list[str]
    spaces: list[str]  # none if they are the usual ones


@dataclass(frozen=True)
class Candidate:
    name: str
    sides: list[Side]


def powers_tag(tile: Tile) -> str:
    return "/".join(power[0] for power in tile.powers)


def face(content: Content, key: str, label: str = "") -> Face:
    tile = content.tiles[key]
    text = words.tile_text(tile)
    if tile.effect:
        text = words.effect_text(tile.effect, tile.powers)
        if text != words.effect_text(tile.effect, tile.powers[:1]):
            text += ", by the power"
        text = words.sentence(text)
        if tile.owner:
            text += f" A rival's use earns its owner {words.bonus_text(tile.owner)}."
    return Face(label, tile.name, powers_tag(tile), text)


def faces(content: Content, tiles: Iterable[str]) -> list[Face]:
    return [face(content, key, f"{n} ×" * (n > 1)) for key, n in Counter(tiles).items()]


def belts(content: Content, works: Works) -> list[Belt]:
    found = []
    for number, (belt, tiles) in enumerate(zip(content.board.belts, works.belts, strict=True)):
        if belt.age <= works.age:
            lying = [face(content, t, slot(number, column)) for column, t in enumerate(tiles) if t]
            found.append(Belt(f"Belt {slot(number, 0)[0]}, {words.age_name(belt.age)}", lying))
    return found


def clocks_left(works: Works) -> str:
    thing = "coin" if len(works.players) == 2 else "clock"
    return f"{count(works.clocks[works.age - 1], thing)} left"


def clocks(view: View) -> str:
    works = view.seen.works
    left, duel = works.clocks[works.age - 1], len(works.players) == 2
    last = works.age == AGES[-1]
    then = "the game ends" if last else f"{words.age_name(works.age + 1)} begins"
    if not left:
        return f"{clocks_left(works)}, so {then} after this round."
    goes = "each visit to a rival" + " and each round" * duel
    stack = count(len(view.seen.stacks[works.age - 1]), "tile")
    return (
        f"{clocks_left(works)}, and one goes with {goes}. At none, {then} after that round; "
        f"sooner if the {words.age_name(works.age)} stack ({stack}) runs short."
    )


def person(view: View, seat: int) -> Person:
    content, works = view.content, view.seen.works
    player = works.players[seat]
    sources = [f"{player.sources[power]} {power}" for power in POWERS if player.sources[power]]
    automaton = " and the automaton" * (player.automaton == "ready")
    return Person(
        name=view.names[seat],
        is_me=seat == view.seen.seat,
        persona=player.persona and words.persona_name(content, player.persona, player.side),
        score=scoring.score(content, works, seat),
        goods=", ".join([f"£{player.money}", *(sources or ["no sources"])]),
        tiles=count(len(player.tiles), "tile") if player.tiles else "no tiles",
        workers=f"{works.mechanics - player.sent} of {works.mechanics} mechanics{automaton} left",
    )


def spaces_of(content: Content, persona: str, side: str) -> list[str]:
    spaces = content.sides[persona, side].spaces
    return [f"p{number}: {words.space_text(space)}" for number, space in enumerate(spaces, 1)]


def candidate(content: Content, persona: str) -> Candidate:
    sides = []
    for letter in "ab":
        side = content.sides[persona, letter]
        goods = [words.tile_list(content, [tile] * n) for tile, n in Counter(side.goods).items()]
        usual = side.spaces == content.board.spaces
        sides.append(
            Side(
                line=f"persona {persona} {letter}",
                starts_with=listed([f"£{side.money}", *goods]),
                notes=words.side_notes(content, side),
                spaces=[] if usual else spaces_of(content, persona, letter),
            )
        )
    return Candidate(content.personas[persona].name, sides)
