"""What the page and the mails are both made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from games.engines.core.contract import Step
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules import observation
from games.engines.steam_works.rules.actor import Actor
from games.engines.steam_works.rules.observation import Observation
from games.engines.steam_works.rules.state import TurnState
from games.presenters.steam_works.openings import Decision, Opening, decisions, openings


@dataclass(frozen=True)
class View:
    content: Content
    seen: Observation
    choices: Sequence[Step]  # none unless the game waits for the viewer
    names: Sequence[str]
    earlier: Observation | None = None

    @cached_property
    def acting(self) -> Actor | None:
        """The viewer in their turn, in a game whose stacks are in an invented order."""
        if not self.choices:
            return None
        return Actor(self.content, *observation.imagine(self.seen, Random(0)))

    @cached_property
    def ahead(self) -> Actor | None:
        """A viewer who is waiting, as they would stand if their next turn came now."""
        foreseen = None if self.choices else observation.foresee(self.content, self.seen, Random(0))
        if foreseen is None:
            return None
        works = foreseen.state.works
        return Actor(self.content, foreseen.state, TurnState(works.turn, works.copy()))

    @cached_property
    def openings(self) -> list[Opening]:
        """To take now, or while waiting, to queue."""
        seat = self.acting or self.ahead
        return openings(seat) if seat and seat.works.round and not seat.turn_state.stage else []

    @cached_property
    def decisions(self) -> list[Decision]:
        busy = self.seen.bench or self.seen.peeked
        return decisions(self.acting) if self.acting and not busy else []
