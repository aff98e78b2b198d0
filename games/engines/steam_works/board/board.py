"""The one object that the title's templates are given."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.steam_works.board.post.post import Post
from games.engines.steam_works.board.view import View
from games.engines.steam_works.words import age_name


@dataclass(frozen=True)
class Board:
    view: View

    @cached_property
    def post(self) -> Post:
        return Post(self.view)

    @property
    def heading(self) -> str:
        works = self.view.seen.works
        if works.ended:
            return "Final score"
        return f"Round {works.round}, {age_name(works.age)}" if works.round else "Personas"
