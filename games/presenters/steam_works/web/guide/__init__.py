"""Steam Works' guide: its lessons, the step that it suggests, and why."""

from dataclasses import dataclass

from games.engines.core.contract import Step
from games.presenters.core.guide import PageLesson, Tip
from games.presenters.steam_works.position import Position
from games.presenters.steam_works.web.guide import lessons, suggesting, tips

_OPENING_ROUNDS = 3


@dataclass(frozen=True)
class WorksGuide:
    position: Position

    @property
    def lessons(self) -> list[PageLesson]:
        return lessons.of_game(self.position)

    @property
    def due(self) -> set[str]:
        return lessons.due(self.position)

    @property
    def opening(self) -> bool:
        return self.position.seen.works.round <= _OPENING_ROUNDS

    def suggest(self) -> Step:
        assert self.position.acting is not None
        return suggesting.suggest(self.position.acting)

    def explain(self, step: Step, following: Step | None = None) -> Tip:
        assert self.position.acting is not None
        step = suggesting.with_its_layout(self.position.acting, step, following)
        return tips.explain(self.position.acting, self.position.names, step)
