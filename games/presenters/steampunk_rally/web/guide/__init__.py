"""The race's guide: its lessons, the step that it suggests, and why."""

from dataclasses import dataclass

from games.engines.core.contract import Step
from games.presenters.core.guide import PageLesson, Tip
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.guide import lessons, suggesting, tips

_OPENING_ROUNDS = 2  # the second is the first with a Vent Phase


@dataclass(frozen=True)
class RaceGuide:
    position: Position

    @property
    def lessons(self) -> list[PageLesson]:
        return lessons.of_game(self.position.seen)

    @property
    def due(self) -> set[str]:
        return lessons.due(self.position)

    @property
    def opening(self) -> bool:
        return self.position.seen.round <= _OPENING_ROUNDS

    def suggest(self) -> Step:
        return suggesting.suggest(self.position)

    def explain(self, step: Step, following: Step | None = None) -> Tip:
        return tips.explain(self.position, suggesting.with_its_side(self.position, step, following))
