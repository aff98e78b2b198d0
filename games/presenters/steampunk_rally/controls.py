"""All that a seat can do now, grouped as a player thinks of it."""

from dataclasses import dataclass, field
from functools import cached_property

from games.engines.core.contract import Done
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.end_of_turn import EndOfTurn
from games.presenters.steampunk_rally.faces import CardFace
from games.presenters.steampunk_rally.offers import firing, projects, questions
from games.presenters.steampunk_rally.offers.drafting import (
    HandCard,
    give_backs,
    hand_cards,
    sale_bonus,
    vents,
)
from games.presenters.steampunk_rally.offers.ending import (
    ScrapRow,
    can_scrap,
    ending_notes,
    scrap_rows,
)
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import PlainPreviewer, Previewer
from games.presenters.steampunk_rally.offers.racing import challenge_here, cog_uses, misfire
from games.presenters.steampunk_rally.offers.setup import (
    InventorCard,
    Placing,
    inventors,
    placing,
    project_choices,
)


@dataclass
class Controls:
    inventors: list[InventorCard]
    projects: list[tuple[str, CardFace, Offer]]  # each with its letter
    placing: Placing | None
    hand: list[HandCard]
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
    def scrap(self) -> list[ScrapRow]:
        return scrap_rows(self._preview) if self.can_scrap else []


def controls(preview: Previewer) -> Controls:
    end = (
        EndOfTurn(preview.actor)
        if preview.state.wait == "race" and not preview.turn_state.queue
        else None
    )
    unused = {
        "dice": [*preview.legal(steps.Use), *preview.legal(steps.Run)],
        "bulb": preview.legal(steps.Bulb),
    }
    return Controls(
        inventors=inventors(preview),
        projects=project_choices(preview),
        placing=placing(preview),
        hand=hand_cards(preview),
        sale_bonus=sale_bonus(preview),
        question=questions.question(preview),
        cog_uses=cog_uses(preview),
        can_scrap=can_scrap(preview),
        arrange=next(
            (plain_offer(step, "Tidy the valves") for step in preview.legal(steps.Arrange)), None
        ),
        done=next((plain_offer(step, "Done") for step in preview.legal(Done)), None),
        misfire=misfire(preview),
        warnings=end.warnings if end else [],
        notes=ending_notes(preview, end) if end and preview.state.racing else [],
        unused=listed(name for name, legal in unused.items() if legal),
        _preview=preview,
    )


def _groups(preview: Previewer) -> list[OfferGroup]:
    sources = (
        firing.bulb,
        firing.uses,
        vents,
        projects.groups,
        firing.boosts,
        challenge_here,
        firing.gears,
        give_backs,
    )
    return [group for source in sources for group in source(preview) if group.offers]
