"""All that a seat can do now, grouped as a player thinks of it."""

from functools import cached_property

from games.engines.core.contract import Done
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn, has_raced
from games.presenters.steampunk_rally.offers import (
    drafting,
    ending,
    firing,
    projects,
    questions,
    racing,
    setup,
    standing_answers,
)
from games.presenters.steampunk_rally.offers.offer import OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


class Controls:
    def __init__(self, preview: Previewer) -> None:
        self._preview, legal = preview, preview.legal
        self.inventors = setup.inventors(preview)
        self.projects = setup.project_choices(preview)
        self.placing = setup.placing(preview)
        self.hand = drafting.hand_cards(preview)
        self.sale_bonus = drafting.sale_bonus(preview)
        self.question = questions.question(preview)
        self.cog_uses = racing.cog_uses(preview)
        self.misfire = racing.misfire(preview)
        self.can_scrap = ending.can_scrap(preview)
        self.arrange = next((plain_offer(s, "Tidy the valves") for s in legal(steps.Arrange)), None)
        self.done = next((plain_offer(step, "Done") for step in legal(Done)), None)
        # In an express race, the end of the build.
        self.roll = drafting.roll(preview)
        self.if_hit, self.more_if_hit = standing_answers.offers(preview)
        self.left_ready = standing_answers.left_ready(preview)
        # What ending the Race now would harm, and what else it would do.
        can_end = has_raced(preview.state) and not preview.turn_state.queue
        self.end = end = EndOfTurn(preview.actor) if can_end else None
        self.warnings = end.warnings if end else []
        self.notes = ending.ending_notes(preview, end) if end and preview.state.racing else []

    @cached_property
    def groups(self) -> list[OfferGroup]:
        return _groups(self._preview)

    @cached_property
    def scrap(self) -> list[ending.ScrapRow]:
        return ending.scrap_rows(self._preview) if self.can_scrap else []


def _groups(preview: Previewer) -> list[OfferGroup]:
    sources = (
        firing.bulb,
        firing.uses,
        drafting.vents,
        projects.groups,
        firing.boosts,
        racing.challenge_here,
        firing.gears,
        drafting.give_backs,
    )
    return [group for source in sources for group in source(preview) if group.offers]
