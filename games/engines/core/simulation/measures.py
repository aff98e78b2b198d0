"""What a title tells `rally simulate` about its games, and what it aims for."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.engines.core.events import Event
from games.engines.core.options import Options


class Band(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class Aim:
    heading: str
    band: Band | None  # None shows the figure and does not judge it
    # What to change when the figure is under the band, and when it is over.
    if_low: str = ""
    if_high: str = ""


class ByRound(NamedTuple):
    """An aim for the share of seats that do something in a round."""

    aim: Aim
    first_rounds: int  # later ones are shown and not judged


class Median(NamedTuple):
    """An aim for the median of a figure that each seat has."""

    aim: Aim
    is_rate: bool = False


class Piece(NamedTuple):
    name: str
    kind: str
    passive: bool = False  # it works by being held, so no use is expected of it


@dataclass(frozen=True)
class Aims:
    """What a balanced game looks like, for one set of content, options and seats."""

    characters: Sequence[str]  # all that can be dealt, as a `Standing` names them
    pieces: Sequence[Piece]
    terms: str  # what offered, taken, used and holding mean in this title
    character_wins: Aim
    seat_wins: Aim
    rounds: Aim = Aim("Median rounds", None)
    ended_by: tuple[int, Aim] | None = None  # a round, and the share of games over by then
    leader_wins: Aim = Aim("The half-way leader wins", None)
    ways: Sequence[str] = ()  # ways to play, of which each seat follows one
    way_wins: Aim | None = None
    points: Aim | None = None  # each source's share of a game's points
    happenings: Sequence[str] = ()  # those to list even if they never happen
    games_with: Mapping[str, Aim] = field(default_factory=dict)  # by happening
    # The title's own figures, each under its key in the JSON and in `Facts`.
    by_round: Mapping[str, ByRound] = field(default_factory=dict)
    medians: Mapping[str, Median] = field(default_factory=dict)
    notes: Sequence[str] = ()


@dataclass
class Facts:
    """What is counted in one finished game. Cards and tiles are given by name."""

    held: list[set[str]]  # by seat
    offered: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    used: Counter[str] = field(default_factory=Counter)
    ways: list[str] = field(default_factory=list)  # by seat; "" for none
    points: Counter[str] = field(default_factory=Counter)  # all seats', by source, zeros too
    happenings: Counter[str] = field(default_factory=Counter)
    by_round: dict[str, list[int]] = field(default_factory=dict)  # how many seats, from round 1
    # Seats' figures. Each distinct one is counted for the whole run, so round any fractions.
    medians: dict[str, list[float]] = field(default_factory=dict)


class Course(NamedTuple):
    """How a game went, beyond what its events tell."""

    scores: Sequence[Sequence[int]]  # by seat, after 0 rounds, 1 round and so on
    peaks: Sequence[int]  # by seat, the greatest `Measures.size` after any step


@dataclass(frozen=True)
class Measures:
    """Each function takes the engine first."""

    aims: Callable[[Any, Options, int], Aims]
    facts: Callable[[Any, Any, Sequence[Event]], Facts]  # from the final state and every event
    # The pieces on offer as a round opens, if no event tells of them.
    on_offer: Callable[[Any, Any], Iterable[str]] = lambda engine, state: ()
    # How much a seat has built, from its turn state.
    size: Callable[[Any, Any], int] = lambda engine, turn_state: 0
    # Adds to the facts what the game's course shows.
    add_course: Callable[[Any, Facts, Course], None] = lambda engine, facts, course: None


def around_fair(seats: int, spread: float) -> Band:
    """Either side of an even share of wins: 0.2 gives 20% to 30% at a table of four."""
    return Band(round((1 - spread) / seats, 4), round((1 + spread) / seats, 4))
