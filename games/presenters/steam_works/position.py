"""One viewer's position: what the page and the mails are both made from."""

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
from games.presenters.steam_works.open_spaces import Decision, OpenSpace, decisions, open_spaces


@dataclass(frozen=True)
class Position:
    content: Content
    seen: Observation
    choices: Sequence[Step]  # none unless the game waits for the viewer
    names: Sequence[str]
    earlier: Observation | None = None
    aids: bool = True

    @cached_property
    def acting(self) -> Actor | None:
        """The viewer, during their turn. The order of the stacks is invented."""
        if not self.choices:
            return None
        return Actor(self.content, *observation.imagine(self.seen, Random(0)))

    @cached_property
    def waiting(self) -> Actor | None:
        """The viewer while they wait, as if their next turn came now, so that they can queue it."""
        foreseen = None if self.choices else observation.foresee(self.content, self.seen, Random(0))
        if foreseen is None:
            return None
        works = foreseen.state.works
        return Actor(self.content, foreseen.state, TurnState(works.turn, works.copy()))

    @property
    def actor(self) -> Actor | None:
        return self.acting or self.waiting

    @property
    def stage(self) -> str:
        """What the actor must choose: persona, place, layout, keep, or else decide."""
        if self.actor is None or not (turn_state := self.actor.turn_state).stage:
            return "place" if (self.actor or self.seen).works.round else "persona"
        return "layout" if turn_state.bench else "keep" if turn_state.peeked else "decide"

    @property
    def two_players(self) -> bool:
        """Coins then take the place of clocks."""
        return len(self.names) == 2

    def who_starts(self, seat: int) -> str:
        return "You start" if seat == self.seen.seat else f"{self.names[seat]} starts"

    @cached_property
    def open_spaces(self) -> list[OpenSpace]:
        """Those that the viewer can use now, or queue. Empty once the mechanic is placed."""
        return open_spaces(self.actor) if self.actor and self.stage == "place" else []

    @cached_property
    def decisions(self) -> list[Decision]:
        busy = self.seen.bench or self.seen.peeked
        return decisions(self.acting) if self.acting and not busy else []
