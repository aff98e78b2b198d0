"""All that a seat can do now, grouped as a player thinks of it."""

from dataclasses import dataclass, field
from functools import cached_property

from games.engines.core.contract import Done
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn
from games.presenters.steampunk_rally.faces import CardFace
from games.presenters.steampunk_rally.offers import (
    drafting,
    ending,
    firing,
    projects,
    questions,
    racing,
    setup,
)
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import PlainPreviewer, Previewer


@dataclass
class Controls:
    inventors: list[setup.InventorCard]
    projects: list[tuple[str, CardFace, Offer]]  # each with its letter
    placing: setup.Placing | None
    hand: list[drafting.HandCard]
    sale_bonus: str
    question: OfferGroup | None
    cog_uses: list[OfferGroup]
    can_scrap: bool
    arrange: Offer | None
    done: Offer | None
    misfire: str
    warnings: list[str]
    notes: list[OfferGroup]  # what else ending the Race now would do, and the other ways to have it
    unused: str  # what ending the Race now would waste
    _preview: Previewer = field(compare=False)

    @cached_property
    def groups(self) -> list[OfferGroup]:
        return _groups(self._preview)

    @cached_property
    def headings(self) -> list[str]:
        """The groups' headings alone, which are quick to make, for a closed `<details>`."""
        return [group.heading for group in _groups(PlainPreviewer(self._preview))]

    @cached_property
    def scrap(self) -> list[ending.ScrapRow]:
        return ending.scrap_rows(self._preview) if self.can_scrap else []


def controls(preview: Previewer) -> Controls:
    legal, can_end = preview.legal, preview.state.wait == "race" and not preview.turn_state.queue
    end = EndOfTurn(preview.actor) if can_end else None
    unused = {"dice": [*legal(steps.Use), *legal(steps.Run)], "bulb": legal(steps.Bulb)}
    return Controls(
        inventors=setup.inventors(preview),
        projects=setup.project_choices(preview),
        placing=setup.placing(preview),
        hand=drafting.hand_cards(preview),
        sale_bonus=drafting.sale_bonus(preview),
        question=questions.question(preview),
        cog_uses=racing.cog_uses(preview),
        can_scrap=ending.can_scrap(preview),
        arrange=next((plain_offer(step, "Tidy the valves") for step in legal(steps.Arrange)), None),
        done=next((plain_offer(step, "Done") for step in legal(Done)), None),
        misfire=racing.misfire(preview),
        warnings=end.warnings if end else [],
        notes=ending.ending_notes(preview, end) if end and preview.state.racing else [],
        unused=listed(name for name, uses in unused.items() if uses),
        _preview=preview,
    )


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
