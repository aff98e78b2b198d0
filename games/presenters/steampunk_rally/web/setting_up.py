"""The table before the first round: inventors, secret projects and a challenge tile."""

from dataclasses import dataclass
from functools import cached_property

from games.engines.steampunk_rally.content.track import CHALLENGES
from games.engines.steampunk_rally.orders.notation import write
from games.engines.steampunk_rally.rules import steps
from games.engines.steampunk_rally.rules.actions import preparing
from games.engines.steampunk_rally.text.descriptions import CHALLENGE_RULES
from games.presenters.steampunk_rally.faces import CardFace, face
from games.presenters.steampunk_rally.offers.setup import InventorCard
from games.presenters.steampunk_rally.position import Position


@dataclass(frozen=True)
class DealtProject:
    face: CardFace
    line: str
    kept: bool


@dataclass(frozen=True)
class TileInBox:
    id: str
    name: str
    rule: str
    line: str  # that puts it on the chosen space, or else on a likely one


class TileToPlace:
    """One tile is always in hand, so that a tap on a space is a whole step."""

    NONE = write(steps.PlaceTile(""))

    def __init__(self, position: Position) -> None:
        actor = position.previewer.actor
        space, chosen = actor.turn_state.tile or (0, "")
        self.space = space if chosen else None
        free = preparing.open_spaces(actor.track)
        likely = actor.track.free_spaces() or free or [0]
        where = space if chosen else likely[len(likely) // 2]
        self.tiles = [
            TileInBox(t, CHALLENGES[t], CHALLENGE_RULES[t], write(steps.PlaceTile(t, where)))
            for t in (preparing.tiles_left(actor.state) if free else ())
        ]
        self.held = next((t for t in self.tiles if t.id == chosen), next(iter(self.tiles), None))
        held = self.held.id if self.held else ""
        self.lines = {n: write(steps.PlaceTile(held, n)) for n in free if held}  # by space


@dataclass(frozen=True)
class SettingUp:
    """A choice stays on the table once it is made, since a second replaces it."""

    position: Position

    @cached_property
    def inventors(self) -> list[InventorCard]:
        content, seen = self.position.content, self.position.seen
        taken = {racer.inventor for racer in seen.racers}
        dealt = seen.own.inventors if seen.express and seen.own else content.inventors
        free = (steps.ChooseInventor((name,)) for name in dealt if name not in taken)
        return [InventorCard(content, step) for step in free]

    @cached_property
    def inventor(self) -> InventorCard | None:
        """The one that the viewer has, or has wished for."""
        seen = self.position.seen
        if seen.own is None or seen.seat is None:
            return None
        wishes = seen.own.turn_state.wishes if seen.own.turn_state else ()
        name = seen.racers[seen.seat].inventor or next(iter(wishes), "")
        return InventorCard(self.position.content, steps.ChooseInventor((name,))) if name else None

    @property
    def projects(self) -> list[DealtProject]:
        own, cards = self.position.seen.own, self.position.content.cards
        return [
            DealtProject(face(cards[c]), write(steps.ChooseProject(c)), c == own.project)
            for c in (own.hand if own else ())
            if own and cards[c].deck == "project"
        ]

    @cached_property
    def tile(self) -> TileToPlace | None:
        """Once any project has been chosen."""
        seen = self.position.seen
        if seen.own is None or seen.seat not in seen.placers:
            return None
        return TileToPlace(self.position) if seen.own.project or not seen.projects else None
