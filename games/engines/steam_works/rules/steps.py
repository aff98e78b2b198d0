"""Order lines, parsed. The rules fill in what a player leaves out before a step is recorded."""

from string import ascii_lowercase, digits
from typing import ClassVar

from msgspec.structs import replace

from games.engines.core.contract import Step

# A value of `Action.by` that sends the automaton, not a mechanic, to the persona's space.
AUTOMATON = "automaton"


class ChoosePersona(Step, frozen=True):
    persona: str
    side: str = ""


class Use(Step, frozen=True):
    """Place a mechanic."""

    space: str
    automaton: bool = False
    without: tuple[str, ...] = ()  # components that get no power
    # Components that get power one time fewer for each mention, where Iteration Gears supply it
    # twice or the source reaches two alike. Sorted.
    fewer: tuple[str, ...] = ()


class Pass(Step, frozen=True):
    automaton: bool = False


class Action(Step, frozen=True, kw_only=True):
    """Use one task. As a turn's first step, it places a mechanic on the persona's space for it."""

    by: str = ""  # the component whose task is meant


class TakeSource(Action, frozen=True):
    source: str


class Take(Action, frozen=True):
    tile: str = ""
    at: str = ""  # a belt's letter and a column from the right: "b1"


class Draw(Action, frozen=True):
    age: int = 0
    peek: bool = False


class Build(Action, frozen=True):
    tiles: tuple[str, ...]  # sorted
    layout: int = 0  # with none, the player is asked if it matters


class Add(Action, frozen=True):
    tile: str
    device: int
    layout: int = 0


# A value of `layout` that always asks the player to choose one.
ASK = -1


class Activate(Action, frozen=True):
    space: str


class Pay(Action, frozen=True):
    money: int


class Discard(Action, frozen=True):
    tiles: tuple[str, ...]  # sorted


class Keep(Step, frozen=True):
    tile: str


class Lay(Step, frozen=True):
    number: int  # from 1


class Skip(Step, frozen=True):
    by: str = ""


class OnNew(Step, frozen=True):
    """A step at the device that the seat built last, which needs no number to be named."""

    looks_ahead: ClassVar[bool] = True

    step: Use | Activate | Add  # at device 0
    tile: str = ""  # only devices that hold it count


def device_named(step: Step) -> int | None:
    match step:
        case Add(device=number):
            return number
        case Use(space) | Activate(space) if not space.startswith("p"):
            return int(space.rstrip(ascii_lowercase))
    return None


def at_device(step: Use | Activate | Add, number: int) -> Use | Activate | Add:
    """The same step at another device."""
    if isinstance(step, Add):
        return replace(step, device=number)
    return replace(step, space=f"{number}{step.space.lstrip(digits)}")


def names_unbuilt(step: Step, devices: int) -> bool:
    """Whether the step names a device that is not built yet, whose number a rival could take."""
    return (device_named(step) or 0) > devices
