"""A side of a persona board, in a few lines."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS, Space
from games.engines.steam_works.content.reader import Content
from games.presenters.steam_works.email import short_text


@dataclass(frozen=True)
class PersonaSide:
    name: str
    line: str
    starts_with: str
    notes: list[str]
    spaces: str  # empty if they are the usual ones


def spaces_in_brief(spaces: Iterable[Space]) -> str:
    return "; ".join(f"p{n}: {short_text.of_space(space)}" for n, space in enumerate(spaces, 1))


def persona_side(content: Content, persona: str, letter: str) -> PersonaSide:
    about = content.sides[persona, letter]
    goods = [
        f"{n} {tile}"
        if tile in POWERS
        else f"{n} × " * (n > 1) + descriptions.short_name(content, tile)
        for tile, n in Counter(about.goods).items()
    ]
    return PersonaSide(
        name=descriptions.persona_name(content, persona, letter),
        line=f"persona {persona} {letter}",
        starts_with=", ".join([f"£{about.money}", *goods]),
        notes=descriptions.side_notes(content, about),
        spaces="" if about.spaces == content.board.spaces else spaces_in_brief(about.spaces),
    )
