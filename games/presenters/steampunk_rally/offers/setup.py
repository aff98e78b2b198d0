"""Offers before the first round: an inventor, a secret project and a challenge tile."""

from dataclasses import dataclass
from itertools import groupby

from games.engines.steampunk_rally.content.track import CHALLENGES, Space, place_in_words
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.text.descriptions import CHALLENGE_RULES
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.offer import Offer, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer


@dataclass(frozen=True)
class FreeSpace:
    number: int
    terrain: int
    where: str


@dataclass(frozen=True)
class RoadSection:
    """The free spaces of one branch, or of the road between two forks."""

    name: str
    spaces: list[FreeSpace]

    @property
    def in_words(self) -> str:
        return ", ".join(f"{s.number}{f' [{s.terrain}]' * bool(s.terrain)}" for s in self.spaces)


@dataclass(frozen=True)
class ChallengeTile:
    id: str
    name: str
    rule: str
    sections: list[
        tuple[RoadSection, list[tuple[FreeSpace, str]]]
    ]  # each space with its order line
    example: str


@dataclass(frozen=True)
class Placing:
    tiles: list[ChallengeTile]
    sections: list[RoadSection]
    nothing: Offer


def placing(preview: Previewer) -> Placing | None:
    if not (legal := preview.legal(steps.PlaceTile)):
        return None
    track = preview.actor.track
    free = sorted({step.space for step in legal if step.challenge})
    sections = [
        RoadSection(
            name, [FreeSpace(n, track[n].terrain, place_in_words(track[n].to_go)) for n in numbers]
        )
        for name, numbers in groupby(free, key=lambda n: _section_name(track[n]))
    ]
    usual = track.free_spaces() or free
    tiles = [
        ChallengeTile(
            tile,
            CHALLENGES[tile],
            CHALLENGE_RULES[tile],
            [
                (
                    section,
                    [
                        (free_space, write(steps.PlaceTile(tile, free_space.number)))
                        for free_space in section.spaces
                    ],
                )
                for section in sections
            ],
            write(steps.PlaceTile(tile, usual[len(usual) // 2])),
        )
        for tile in dict.fromkeys(step.challenge for step in legal if step.challenge)
    ]
    return Placing(tiles, sections, plain_offer(steps.PlaceTile(""), "Place no tile"))


def _section_name(space: Space) -> str:
    if space.fork:
        return f"Fork {space.fork}, {space.branch}"
    return "Road" if space.to_go > 0 else "Past the line"


@dataclass(frozen=True)
class InventorCard:
    id: str
    surname: str
    name: str
    style: str
    cards: tuple[CardFace, CardFace]
    offer: Offer


def inventors(preview: Previewer) -> list[InventorCard]:
    found = [
        (step, preview.content.inventors[step.wishes[0]])
        for step in preview.legal(steps.ChooseInventor)
    ]
    return [
        InventorCard(
            inventor.id,
            inventor.name,
            inventor.full_name,
            inventor.style,
            (
                face(preview.content.cards[inventor.cockpit]),
                face(preview.content.cards[inventor.part]),
            ),
            plain_offer(step, f"Race as {inventor.name}"),
        )
        for step, inventor in found
    ]


def project_choices(preview: Previewer) -> list[tuple[str, CardFace, Offer]]:
    letters = dict(zip(preview.actor.hand, "ab", strict=False))
    cards = [preview.content.cards[step.card] for step in preview.legal(steps.ChooseProject)]
    return [
        (letters[c.id], face(c), plain_offer(steps.ChooseProject(letters[c.id]), f"Keep {c.name}"))
        for c in cards
    ]
