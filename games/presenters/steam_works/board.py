"""The one object that the title's templates are given."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.steam_works.content.descriptions import age_name
from games.presenters.core.contract import Lesson
from games.presenters.steam_works.email.body import EmailBody
from games.presenters.steam_works.email.lessons import lessons
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.bench import Bench, open_bench
from games.presenters.steam_works.web.guide import WorksGuide
from games.presenters.steam_works.web.page import Page


@dataclass(frozen=True)
class Board:
    position: Position
    moved = False
    suggestion = ""
    next_step = ""

    @cached_property
    def email(self) -> EmailBody:
        return EmailBody(self.position)

    @property
    def listed(self) -> list[tuple[str, str]]:
        return [(each.replies[0].line, each.text) for each in self.email.biggest_gains]

    @property
    def mail_lessons(self) -> list[Lesson]:
        return lessons(self.position)

    @cached_property
    def page(self) -> Page:
        return Page(self.position)

    def bench(self, sketch: str) -> Bench | None:
        """Three templates ask, with the same sketch."""
        if sketch not in self._benches:
            self._benches[sketch] = open_bench(self.position, sketch)
        return self._benches[sketch]

    @cached_property
    def _benches(self) -> dict[str, Bench | None]:
        return {}

    @property
    def guide(self) -> WorksGuide:
        return WorksGuide(self.position)

    @property
    def heading(self) -> str:
        works = self.position.seen.works
        if works.ended:
            return "Final score"
        return f"Round {works.round}, {age_name(works.age)}" if works.round else "Personas"

    @property
    def outline(self) -> list[str]:
        return []

    @property
    def dangers(self) -> list[str]:
        return []
