"""The inventors that a mail puts first, chosen so that seats seldom want the same one."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engines.steampunk_rally.orders import notation
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.observation import Observation
from games.presenters.steampunk_rally.offers.setup import InventorCard

SHORTLIST = 4


@dataclass(frozen=True)
class InventorLink:
    inventor: InventorCard
    line: str  # asks for that inventor, or else for the featured ones, or else for others


@dataclass(frozen=True)
class Shortlist:
    featured: list[InventorLink]
    others: list[InventorLink]

    @property
    def example(self) -> str:
        wishes = tuple(wish.inventor.id for wish in self.featured[:3])
        return notation.write(steps.ChooseInventor(wishes))


def shortlist(free: Sequence[InventorCard], seen: Observation) -> Shortlist:
    """All seats get the same shuffled list, but each starts at a different place in it."""
    assert seen.seat is not None
    # Seeded by what every seat can see, and what differs from game to game.
    ring = Random(f"{seen.route.middle} {seen.token}").sample(free, len(free))
    start = len(ring) * seen.pending.index(seen.seat) // len(seen.pending)
    # An express seat is dealt inventors of its own, with the one that it asked for first.
    ring = list(free) if seen.express else ring[start:] + ring[:start]
    featured = ring[:SHORTLIST]
    # A reply names as many inventors as there are seats, so that at least one stays free.
    most = 1 if seen.solo or seen.express else max(SHORTLIST, len(seen.pending))

    def wish(first: InventorCard) -> InventorLink:
        ids = tuple(dict.fromkeys(inventor.id for inventor in (first, *ring)))
        return InventorLink(first, notation.write(steps.ChooseInventor(ids[:most])))

    return Shortlist(list(map(wish, featured)), [wish(i) for i in free if i not in featured])
