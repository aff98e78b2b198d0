"""Offers before the first round: an inventor, a secret project and a challenge tile."""

from dataclasses import dataclass
from itertools import groupby

from games.engines.steampunk_rally.content.box import Content
from games.engines.steampunk_rally.content.track import CHALLENGES, Space, Track, place_in_words
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.text.descriptions import CHALLENGE_RULES
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.offer import Offer, plain_offer
from games.presenters.steampunk_rally.offers.preview import Previewer
from games.presenters.steampunk_rally.portraits import portrait


@dataclass(frozen=True)
class FreeSpace:
    number: int
    terrain: int
    where: str
    line: str  # that places the tile there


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
    sections: list[RoadSection]
    example: str


@dataclass(frozen=True)
class Placing:
    tiles: list[ChallengeTile]
    nothing: Offer

    @property
    def sections(self) -> list[RoadSection]:
        """Every tile has the same."""
        return self.tiles[0].sections if self.tiles else []


def placing(preview: Previewer) -> Placing | None:
    if not (legal := preview.legal(steps.PlaceTile)):
        return None
    track = preview.actor.track
    free = sorted({step.space for step in legal if step.challenge})
    tiles = dict.fromkeys(step.challenge for step in legal if step.challenge)
    nothing = plain_offer(steps.PlaceTile(""), "Place no tile")
    return Placing([_challenge_tile(tile, track, free) for tile in tiles], nothing)


def _challenge_tile(tile: str, track: Track, free: list[int]) -> ChallengeTile:
    def space(number: int) -> FreeSpace:
        line = write(steps.PlaceTile(tile, number))
        return FreeSpace(number, track[number].terrain, place_in_words(track[number].to_go), line)

    runs = groupby(free, key=lambda number: _section_name(track[number]))
    sections = [RoadSection(name, list(map(space, numbers))) for name, numbers in runs]
    usual = track.free_spaces() or free
    example = write(steps.PlaceTile(tile, usual[len(usual) // 2]))
    return ChallengeTile(tile, CHALLENGES[tile], CHALLENGE_RULES[tile], sections, example)


def _section_name(space: Space) -> str:
    if space.fork:
        return f"Fork {space.fork}, {space.branch}"
    return "Road" if space.to_go > 0 else "Past the line"


class InventorCard:
    def __init__(self, content: Content, step: steps.ChooseInventor) -> None:
        who = content.inventors[step.wishes[0]]
        self.id, self.surname, self.name, self.style = who.id, who.name, who.full_name, who.style
        self.cards = face(content.cards[who.cockpit]), face(content.cards[who.part])
        self.portrait = portrait(who)
        self.offer = plain_offer(step, f"Race as {who.name}")


def inventors(preview: Previewer) -> list[InventorCard]:
    return [InventorCard(preview.content, step) for step in preview.legal(steps.ChooseInventor)]


def project_choices(preview: Previewer) -> list[tuple[str, CardFace, Offer]]:
    letters = dict(zip(preview.actor.hand, "ab", strict=False))
    cards = [preview.content.cards[step.card] for step in preview.legal(steps.ChooseProject)]
    return [
        (letters[c.id], face(c), plain_offer(steps.ChooseProject(letters[c.id]), f"Keep {c.name}"))
        for c in cards
    ]
