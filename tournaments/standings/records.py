"""What goes into the standings, and what comes out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction


class Mark(StrEnum):
    """A note beside a result. `Assignment.marks` stores these values."""

    RESIGNED = "resigned"
    ABSENT = "absent"
    SUBSTITUTE = "substitute"
    PLAYED_OUT = "played-out"
    CORRECTED = "corrected"
    VOID = "void"
    BYE = "bye"
    PENALTY = "penalty"
    WITHDRAWN = "withdrawn"


MARK_LABELS: dict[str, str] = {
    Mark.RESIGNED: "resigned",
    Mark.ABSENT: "missed over a third",
    Mark.SUBSTITUTE: "substitute played",
    Mark.PLAYED_OUT: "played out by bots",
    Mark.CORRECTED: "corrected",
    Mark.VOID: "void",
    Mark.BYE: "bye",
    Mark.PENALTY: "penalty",
    Mark.WITHDRAWN: "withdrew",
}


@dataclass(frozen=True)
class SeatResult:
    entrant: int
    place: int = 1
    score: int = 0
    marks: Collection[str] = ()
    corrected_place: int | None = None

    @property
    def forfeited(self) -> bool:
        """They rank below all who played, unless an organiser has corrected the result."""
        left = Mark.RESIGNED in self.marks or Mark.ABSENT in self.marks
        return left and self.corrected_place is None


@dataclass(frozen=True)
class TableResult:
    """A finished table or, with one seat, a bye."""

    label: str
    seats: Sequence[SeatResult]
    void: bool = False
    is_final: bool = False
    url: str = ""


@dataclass(frozen=True)
class Line:
    """One number in an entrant's standing, and `how` it was worked out."""

    label: str
    points: Fraction
    how: str
    marks: Collection[str] = ()
    url: str = ""


@dataclass
class Standing:
    entrant: int
    rank: int = 0
    lines: list[Line] = field(default_factory=list)
    tiebreaks: list[Line] = field(default_factory=list)
    final_place: int = 0
    table_results: list[TableResult] = field(default_factory=list)  # all but the final

    @property
    def points(self) -> Fraction:
        return sum((line.points for line in self.lines), Fraction(0))

    @property
    def marks(self) -> list[str]:
        return list(dict.fromkeys(mark for line in self.lines for mark in line.marks))
