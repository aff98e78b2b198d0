"""What the page and the mails are both made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from games.engines.core.contract import Step
from games.engines.steam_works import observation
from games.engines.steam_works.board.openings import Decision, Opening, decisions, openings
from games.engines.steam_works.content_reader import Content
from games.engines.steam_works.observation import Observation
from games.engines.steam_works.seat import Seat
from games.engines.steam_works.state import Draft


@dataclass(frozen=True)
class View:
    content: Content
    seen: Observation
    choices: Sequence[Step]  # none unless the game waits for the viewer
    names: Sequence[str]
    earlier: Observation | None = None

    @cached_property
    def acting(self) -> Seat | None:
        """The viewer in their turn, in a game whose stacks are in an invented order."""
        if not self.choices:
            return None
        return Seat(self.content, *observation.imagine(self.seen, Random(0)))

    @cached_property
    def ahead(self) -> Seat | None:
        """A viewer who is waiting, as they would stand if their next turn came now."""
        foreseen = None if self.choices else observation.foresee(self.content, self.seen, Random(0))
        if foreseen is None:
            return None
        works = foreseen.state.works
        return Seat(self.content, foreseen.state, Draft(works.turn, works.copy()))

    @cached_property
    def openings(self) -> list[Opening]:
        """To take now, or while waiting, to queue."""
        seat = self.acting or self.ahead
        return openings(seat) if seat and seat.works.round and not seat.draft.stage else []

    @cached_property
    def decisions(self) -> list[Decision]:
        busy = self.seen.bench or self.seen.peeked
        return decisions(self.acting) if self.acting and not busy else []
