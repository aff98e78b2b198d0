"""A secret project: how far it has come, the runs that feed it, and revealing it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from games.engines.core.phrases import count
from games.engines.steampunk_rally.content.cards import TOP_LEVEL
from games.engines.steampunk_rally.content.dice import Die, pips
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import steps
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.effect_order import with_other_orders
from games.presenters.steampunk_rally.offers.firing import ways
from games.presenters.steampunk_rally.offers.offer import Offer, OfferGroup, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer

RUNS_SHOWN = 3


@dataclass(frozen=True)
class ProjectProgress:
    face: CardFace
    level: int

    @property
    def reached(self) -> int:
        """The level of the tier that it would give now, or 0."""
        return max((tier.level for tier in self.face.tiers if tier.level <= self.level), default=0)

    @property
    def gives(self) -> str:
        return next((tier.effect for tier in self.face.tiers if tier.level == self.reached), "")

    @property
    def next_tier(self) -> str:
        tier = next((tier for tier in self.face.tiers if tier.level > self.level), None)
        more = count(tier.level - self.level, "more die", "more dice") if tier else ""
        return f"{more} for the next reward ({tier.effect})" if tier else ""

    @property
    def standing(self) -> str:
        now = f"Reward if revealed now: {self.gives}." if self.gives else "It gives nothing yet."
        then = f" It needs {self.next_tier}." if self.next_tier else ""
        return f"Level {self.level} of {TOP_LEVEL}. {now}{then}"

    @property
    def scale(self) -> list[tuple[int, bool]]:
        """Each level, and whether a tier starts there."""
        tiers = {tier.level for tier in self.face.tiers}
        return [(level, level in tiers) for level in range(1, TOP_LEVEL + 1)]


def groups(preview: Previewer) -> list[OfferGroup]:
    racer = preview.racer
    if not racer.project:
        return []
    project = ProjectProgress(face(preview.content.cards[racer.project]), racer.level)
    return [*_runs(preview, project), *_reveal(preview, project)]


def _runs(preview: Previewer, project: ProjectProgress) -> list[OfferGroup]:
    if not (legal := preview.legal(steps.Run)):
        return []
    # The engine lists first, for each length, the run whose dice the invention needs least.
    best = {len(step.dice): step for step in reversed(legal)}
    offers = []
    for length in sorted(best, reverse=True)[:RUNS_SHOWN]:
        after, step = ProjectProgress(project.face, project.level + length), best[length]
        outcome = f"reward: {after.gives}" if after.reached > project.reached else ""
        offers.append(Offer(step, write(step), f"To level {after.level}", step.dice, outcome))
    shown = {offer.dice for offer in offers}
    more = [
        plain_offer(steps.Run(dice), f"To level {project.level + len(dice)}", dice)
        for dice in _every_run(preview.racer.pool, max(best))
        if dice not in shown
    ]
    note = f"one run a Race, any colours; at level {project.level}, it needs {project.next_tier}"
    note = note if project.next_tier else "one run a Race, any colours"
    return [OfferGroup(f"Build {project.face.name}", offers, more=more, note=note)]


def _every_run(pool: list[Die], longest: int) -> Iterator[tuple[Die, ...]]:
    """Runs in every mix of colours. The engine lists only a few, but accepts them all."""
    showing = {n: sorted({die for die in pool if pips(die) == n}) for n in map(pips, pool)}
    for length in range(longest, 0, -1):
        for low in sorted(showing):
            yield from product(*(showing.get(n, ()) for n in range(low, low + length)))


def _reveal(preview: Previewer, project: ProjectProgress) -> list[OfferGroup]:
    if not preview.legal(steps.Reveal):
        return []
    sides = preview.content.cards[project.face.id].sides(project.level)
    offers = [preview.offer(steps.Reveal(answers), text) for answers, text in ways([sides])]
    offers, more = with_other_orders(preview, offers)
    later = f"; or wait: {project.next_tier}" if project.next_tier else ""
    return [
        OfferGroup(f"Reveal {project.face.name}", offers, more=more, note=f"once a game{later}")
    ]
