"""A side of a persona board, in a few lines."""

from collections import Counter
from collections.abc import Iterable

from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import POWERS, Space
from games.engines.steam_works.content.reader import Content
from games.presenters.steam_works.email import short_text


def spaces_in_brief(spaces: Iterable[Space]) -> str:
    return "; ".join(f"p{n}: {short_text.of_space(space)}" for n, space in enumerate(spaces, 1))


class PersonaSide:
    def __init__(self, content: Content, persona: str, letter: str) -> None:
        side = content.sides[persona, letter]
        goods = [
            f"{n} {tile}"
            if tile in POWERS
            else f"{n} × " * (n > 1) + descriptions.short_name(content, tile)
            for tile, n in Counter(side.goods).items()
        ]
        self.name = descriptions.persona_name(content, persona, letter)
        self.line = f"persona {persona} {letter}"
        self.starts_with = ", ".join([f"£{side.money}", *goods])
        self.notes = descriptions.side_notes(content, side)
        self.spaces = "" if side.spaces == content.board.spaces else spaces_in_brief(side.spaces)
