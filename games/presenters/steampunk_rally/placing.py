"""Placing a challenge tile: first which tile, then which numbered space."""

from dataclasses import dataclass
from itertools import groupby

from games.engines.steampunk_rally.content.track import CHALLENGES, Space
from games.engines.steampunk_rally.orders import steps
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.text.descriptions import CHALLENGE_RULES, place_in_words
from games.presenters.steampunk_rally.offers import Offer, Previewer, plain


@dataclass(frozen=True)
class Spot:
    number: int
    terrain: int
    where: str


@dataclass(frozen=True)
class Leg:
    """The free spaces of one branch, or of the road between two forks."""

    name: str
    spots: list[Spot]

    @property
    def in_words(self) -> str:
        return ", ".join(f"{s.number}{f' [{s.terrain}]' * bool(s.terrain)}" for s in self.spots)


@dataclass(frozen=True)
class ChallengeTile:
    id: str
    name: str
    rule: str
    legs: list[tuple[Leg, list[tuple[Spot, str]]]]  # each space with its order line
    example: str


@dataclass(frozen=True)
class Placing:
    tiles: list[ChallengeTile]
    legs: list[Leg]
    nothing: Offer


def placing(p: Previewer) -> Placing | None:
    if not (legal := p.of(steps.PlaceTile)):
        return None
    track = p.seat.track
    free = sorted({step.space for step in legal if step.challenge})
    legs = [
        Leg(name, [Spot(n, track[n].terrain, place_in_words(track[n].to_go)) for n in numbers])
        for name, numbers in groupby(free, key=lambda n: _leg(track[n]))
    ]
    usual = track.free_spaces() or free
    tiles = [
        ChallengeTile(
            tile,
            CHALLENGES[tile],
            CHALLENGE_RULES[tile],
            [
                (leg, [(spot, write(steps.PlaceTile(tile, spot.number))) for spot in leg.spots])
                for leg in legs
            ],
            write(steps.PlaceTile(tile, usual[len(usual) // 2])),
        )
        for tile in dict.fromkeys(step.challenge for step in legal if step.challenge)
    ]
    return Placing(tiles, legs, plain(steps.PlaceTile(""), "Place no tile"))


def _leg(space: Space) -> str:
    if space.fork:
        return f"Fork {space.fork}, {space.branch}"
    return "Road" if space.to_go > 0 else "Past the line"
