"""The one object that the title's templates are given."""

from dataclasses import dataclass

from games.engines.steam_works.board.view import View
from games.engines.steam_works.words import age_name


@dataclass(frozen=True)
class Board:
    view: View

    @property
    def heading(self) -> str:
        works = self.view.seen.works
        if works.ended:
            return "Final score"
        return f"Round {works.round}, {age_name(works.age)}" if works.round else "Personas"
