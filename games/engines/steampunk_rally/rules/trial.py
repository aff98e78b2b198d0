"""A copy of a turn, on which the engine tries something out before it decides."""

from games.engines.core.dice import Roll
from games.engines.steampunk_rally.content.dice import SIDES
from games.engines.steampunk_rally.rules.actor import Actor


class Trial(Actor):
    """Every die that it rolls shows its lowest face, so no decision can depend on a real roll."""

    __slots__ = ()

    def __init__(self, actor: Actor) -> None:
        super().__init__(actor.content, actor.state, actor.turn_state.copy())

    def draw_roll(self, counter: int) -> Roll:
        return Roll(self.turn_state.seat, "die", counter, SIDES, 1)
