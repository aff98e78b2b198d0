"""What a kind of effect may ask of a bot, to say what it is worth. Worth is counted in spaces."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from games.engines.steampunk_rally.content.dice import Die
from games.engines.steampunk_rally.rules.state import Part

if TYPE_CHECKING:
    from games.engines.steampunk_rally.rules.observation import RacerView


class Prices(NamedTuple):
    cog: float
    die: float
    gauge: float
    pip: float  # left on a part, where it must be vented some day
    smooth: float


class Position(Protocol):
    """A seat's position as a bot sees it. The bots' `Evaluator` is one."""

    me: "RacerView"
    prices: Prices
    cog: float  # what a cog is worth just now

    @property
    def rivals(self) -> Sequence["RacerView"]: ...

    @property
    def open_slots(self) -> str:
        """A colour letter for each empty slot of the invention."""

    @property
    def removable_dice(self) -> Sequence[tuple[float, Die]]:
        """The placed dice that can come off, each after the worth of that, best first."""

    def part(self, name: str) -> Part: ...

    def targets(self, target: str) -> int:
        """How many rivals the target takes in."""

    def new_dice(self, colour: str, number: int) -> float: ...

    def clearing(self, part: Part, die: Die) -> float: ...

    def bulb(self) -> float: ...

    def move(self, spaces: int, smooth: int) -> float: ...
