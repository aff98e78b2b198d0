"""The one object that the title's templates are given."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.core.phrases import count
from games.engines.steampunk_rally.rules.state import SOLO_DECKS
from games.presenters.core.contract import Lesson
from games.presenters.steampunk_rally.email.body import EmailBody
from games.presenters.steampunk_rally.email.lessons import mail_lessons
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn, has_raced
from games.presenters.steampunk_rally.position import Position
from games.presenters.steampunk_rally.web.guide import RaceGuide
from games.presenters.steampunk_rally.web.outline import outline
from games.presenters.steampunk_rally.web.page import Page

_EXPRESS_STAGES = {
    "short-deck": "a short deck",
    "pick": "building",
    "vent": "venting",
    "roll": "building",
    "race": "the Race",
    "rank": "ranking",
}


@dataclass(frozen=True)
class Board:
    position: Position

    @cached_property
    def page(self) -> Page:
        return Page(self.position)

    @cached_property
    def email(self) -> EmailBody:
        return EmailBody(self.position)

    @property
    def guide(self) -> RaceGuide:
        return RaceGuide(self.position)

    @property
    def heading(self) -> str:
        seen = self.position.seen
        if self.position.setting_up:
            return "Setting up"
        if seen.wait == "over":
            return f"Over after {count(seen.round, 'round')}"
        if seen.express:
            stage = _EXPRESS_STAGES[self.position.stage] if self.position.choices else ""
            return f"Round {seen.round}, {stage}" if stage else f"Round {seen.round}"
        pick = "the draft" if seen.solo else f"pick {seen.pick} of {seen.last_pick}"
        wait = {"pick": pick, "race": "the Race"}.get(seen.wait, "a short deck")
        stage = "venting" if self.position.stage == "vent" else wait
        return f"Round {seen.round}{f' of {SOLO_DECKS}' * seen.solo}, {stage}"

    @property
    def moved(self) -> bool:
        return bool(self.position.gains)

    @property
    def listed(self) -> list[tuple[str, str]]:
        """Inventors or plans. Neither has a sure gain to state."""
        if self.email.express and self.email.express.building:
            return []
        offers = self.email.shortlist.featured if self.email.shortlist else self.email.plans
        return [(offer.line, "") for offer in offers]

    @property
    def suggestion(self) -> str:
        if not (express := self.email.express):
            return ""
        return express.suggestion or next((plan.line for plan in self.email.plans), "")

    @property
    def next_step(self) -> str:
        return self.email.express.next_step if self.email.express else ""

    @property
    def mail_lessons(self) -> list[Lesson]:
        position = self.position
        return mail_lessons(position.seen, position.stage) if position.choices else []

    @property
    def outline(self) -> list[str]:
        return outline(self.position)

    @property
    def dangers(self) -> list[str]:
        if not has_raced(self.position.seen) or self.position.seen.own is None:
            return []
        return EndOfTurn(self.position.previewer.actor).warnings
