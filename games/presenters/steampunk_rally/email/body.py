"""What only the mails show, each part worked out when a template first asks."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from games.engines.core.phrases import listed
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actor import Actor
from games.engines.steampunk_rally.rules.guessing import imagine
from games.presenters.steampunk_rally import road
from games.presenters.steampunk_rally.email.express import ExpressMail
from games.presenters.steampunk_rally.email.picks import CardPicks, PickLinks, after_last_pick
from games.presenters.steampunk_rally.email.plans import PlanPreview, plans
from games.presenters.steampunk_rally.email.shortlist import Shortlist, shortlist
from games.presenters.steampunk_rally.email.summaries import (
    MachineSummary,
    OfferSummary,
    offer_summary,
)
from games.presenters.steampunk_rally.machines import MachinePart
from games.presenters.steampunk_rally.offers.drafting import HandCard
from games.presenters.steampunk_rally.offers.offer import Offer
from games.presenters.steampunk_rally.offers.setup import ChallengeTile
from games.presenters.steampunk_rally.position import Position


@dataclass(frozen=True)
class EmailBody:
    position: Position

    @property
    def under_way(self) -> bool:
        """Whether the reader has a racer, in a race that is set up and not over."""
        position = self.position
        return bool(position.me) and not position.setting_up and position.seen.wait != "over"

    @property
    def has_machine(self) -> bool:
        """An express seat has its inventor, and so its machine, before the others are ready."""
        return self.position.seen.wait != "inventor"

    @property
    def at_ranking(self) -> bool:
        return bool(self.position.choices) and self.position.stage == "rank"

    @cached_property
    def express(self) -> ExpressMail | None:
        return ExpressMail(self.position) if self.position.express else None

    @property
    def mid_draft(self) -> bool:
        """Whether an earlier mail of this round has shown the road and the whole field."""
        return self.position.stage == "pick" and self.position.seen.pick > 1

    @cached_property
    def invention(self) -> MachineSummary | None:
        return MachineSummary(me.machine) if (me := self.position.me) else None

    @property
    def ahead_legend(self) -> road.Legend:
        position, me = self.position, self.position.me
        here = position.seen.track[me.space :][:1] if me else ()
        lanes = (lane for stretch in position.ahead for _, lane in stretch.lanes)
        return road.legend([*here, *(space for lane in lanes for space in lane)])

    # Before the first round

    @cached_property
    def shortlist(self) -> Shortlist | None:
        controls = self.position.controls
        free = controls.inventors if controls else []
        return shortlist(free, self.position.seen) if free else None

    @property
    def tile_replies(self) -> list[tuple[ChallengeTile, list[tuple[str, str]]]]:
        """For each challenge tile, the label and orders of each whole turn that places it."""
        if not (controls := self.position.controls) or not controls.placing:
            return []
        kept = [(f"With {a.upper()}", f"{offer.line}; ") for a, _, offer in controls.projects]
        return [
            (tile, [(label, keep + tile.example) for label, keep in kept or [("Place", "")]])
            for tile in controls.placing.tiles
        ]

    # The Draft

    @property
    def _hand(self) -> list[HandCard]:
        return self.position.controls.hand if self.position.controls else []

    @cached_property
    def pick_links(self) -> PickLinks | None:
        return PickLinks(self.position.previewer) if self._hand else None

    @cached_property
    def picks(self) -> list[CardPicks]:
        links = self.pick_links
        return [CardPicks(card, links.of(card)) for card in self._hand] if links else []

    @property
    def pick_examples(self) -> str:
        """A line for each kind of pick that the hand allows."""
        hand = self._hand
        attach = [card.keep for card in hand if card.keep and card.fits]
        stash = [card.keep for card in hand if card.keep and not card.fits]
        offers = *attach[:1], *stash[:1], hand[0].for_dice[0], hand[-1].for_cogs
        return listed((f'"{offer.line}"' for offer in offers), "or")

    @cached_property
    def after_pick(self) -> list[Offer]:
        return after_last_pick(self.position.previewer) if self.position.choices else []

    @property
    def brief_after_pick(self) -> list[Offer]:
        """A short mail shows only the first vent, and only what its suggested build allows."""
        express = self.express
        offers = [o for o in self.after_pick if not express or express.can_follow(o.step)]
        vents = [offer for offer in offers if isinstance(offer.step, steps.Vent)]
        return [offer for offer in offers if offer not in vents[1:]]

    # The Vent Phase and the Race

    @cached_property
    def plans(self) -> list[PlanPreview]:
        position = self.position
        # A last pick with nothing to vent or play after it needs no plan.
        wanted = position.stage in ("race", "vent") or self.after_pick
        if self.express and self.express.building:
            wanted = True
        if not (position.aids and position.choices and wanted):
            return []
        return plans(Actor(position.content, *imagine(position.content, position.seen, Random(0))))

    @property
    def own_orders(self) -> bool:
        """Whether plans are the mail's question, so that single orders go further down."""
        building = self.express and self.express.building
        return not (building or self._hand) and bool(self.plans)

    @property
    def plans_roll(self) -> bool:
        return any(plan.rolls for plan in self.plans)

    @cached_property
    def groups(self) -> list[OfferSummary]:
        me, controls = self.position.me, self.position.controls
        return [offer_summary(g, me.machine) for g in controls.groups] if me and controls else []

    @property
    def question(self) -> OfferSummary | None:
        me, controls = self.position.me, self.position.controls
        asked = controls.question if controls else None
        return offer_summary(asked, me.machine) if asked and me else None

    @property
    def idle_parts(self) -> list[MachinePart]:
        """The reader's parts that no offer of this turn uses."""
        me, controls = self.position.me, self.position.controls
        if not (me and controls):
            return []
        used = {number for group in controls.groups for number in group.parts}
        return [part for part in me.machine.parts if part.number not in used]

    @property
    def cog_examples(self) -> list[str]:
        """A line for each thing that a cog can do."""
        groups = self.position.controls.cog_uses if self.position.controls else []
        offers = (offer for group in reversed(groups) for offer in group.offers)
        return sorted({type(offer.step): offer.line for offer in offers}.values())
