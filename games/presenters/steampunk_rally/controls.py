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
    after_last_pick,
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
    tinkering: list[OfferGroup]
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
    def afterwards(self) -> list[Offer]:
        """For a mail: what the Vent Phase will allow once the last pick is made."""
        return after_last_pick(self._preview)

    @property
    def chief_afterwards(self) -> list[Offer]:
        """For a short mail, where one vent stands for all."""
        spare = [o for o in self.afterwards if isinstance(o.step, steps.Vent)][1:]
        return [offer for offer in self.afterwards if offer not in spare]

    @property
    def pick_examples(self) -> str:
        """For a mail: a line for each kind of pick that the hand allows."""
        keeps = {not card.fits: card.keep for card in reversed(self.hand) if card.keep}
        sales = self.hand[0].for_dice, self.hand[-1].for_cogs
        offers = *(keeps[is_boost] for is_boost in sorted(keeps)), *sales
        return listed((f'"{offer.line}"' for offer in offers), "or")

    @cached_property
    def scrap(self) -> list[ScrapRow]:
        return scrap_rows(self._preview) if self.can_scrap else []

    @property
    def tinkering_examples(self) -> list[str]:
        """For a mail: a line for each thing that a cog can do."""
        offers = [offer for group in reversed(self.tinkering) for offer in group.offers]
        return sorted({type(offer.step): offer.line for offer in offers}.values())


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
        tinkering=cog_uses(preview),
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
