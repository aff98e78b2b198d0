"""Points, tiebreaks and ranks from plain results, each with its arithmetic. No database."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from games.engines.core.phrases import listed, ordinal


class Mark(StrEnum):
    RESIGNED = "resigned"
    ABSENT = "missed over a third"
    SUBSTITUTE = "substitute played"
    PLAYED_OUT = "played out by bots"
    CORRECTED = "corrected"
    VOID = "void"
    BYE = "bye"
    PENALTY = "penalty"
    WITHDRAWN = "withdrew"


@dataclass(frozen=True)
class SeatResult:
    entrant: int
    place: int = 1
    score: int = 0
    marks: Collection[str] = ()
    corrected_place: int | None = None

    @property
    def fell(self) -> bool:
        """They rank below all who played, unless an organiser has ruled on the table."""
        return self.corrected_place is None and not {Mark.RESIGNED, Mark.ABSENT}.isdisjoint(
            self.marks
        )


@dataclass(frozen=True)
class Sitting:
    """A finished table or, with one seat, a bye."""

    label: str
    seats: Sequence[SeatResult]
    void: bool = False
    is_final: bool = False
    url: str = ""


@dataclass(frozen=True)
class Line:
    label: str
    points: Fraction
    how: str
    marks: Collection[str] = ()
    url: str = ""


@dataclass
class Standing:
    entrant: int
    rank: int = 0
    points: Fraction = Fraction(0)
    lines: list[Line] = field(default_factory=list)
    tiebreaks: list[Line] = field(default_factory=list)
    final_place: int = 0
    sittings: list[Sitting] = field(default_factory=list)  # those that score

    @property
    def marks(self) -> list[str]:
        return list(dict.fromkeys(mark for line in self.lines for mark in line.marks))


def figure(value: Fraction) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def places(seats: Sequence[SeatResult]) -> dict[int, int]:
    """By entrant. Those who fell share the last place, so that none gains by another's absence."""
    order = {s.entrant: s.corrected_place or s.place for s in seats if not s.fell}
    played = {e: 1 + sum(other < own for other in order.values()) for e, own in order.items()}
    return {seat.entrant: played.get(seat.entrant, len(seats)) for seat in seats}


def standings(
    entrants: Sequence[int],
    sittings: Sequence[Sitting],
    *,
    points: Sequence[Fraction],
    tiebreaks: Sequence[str],
    penalties: Mapping[int, Sequence[tuple[Fraction, str]]],
    reach: Mapping[int, int],
) -> list[Standing]:
    """Best first. `reach` is how far each has come in a knockout, or 1 for a finalist."""
    table = {entrant: Standing(entrant) for entrant in entrants}
    for sitting in sittings:
        placed = places(sitting.seats)
        for seat in sitting.seats:
            row = table[seat.entrant]
            row.lines.append(_line(sitting, seat, placed, points))
            if not sitting.is_final:
                row.sittings.append(sitting)
            elif not sitting.void:
                row.final_place = placed[seat.entrant]
    for entrant, row in table.items():
        row.lines += [
            Line("Penalty", -lost, why, [Mark.PENALTY]) for lost, why in penalties.get(entrant, ())
        ]
        row.points = sum((line.points for line in row.lines), Fraction(0))
    by_key = defaultdict(list)
    for entrant, row in table.items():
        row.tiebreaks = [TIEBREAKS[name][1](row, table) for name in tiebreaks]
        measures = (-measure.points for measure in row.tiebreaks)
        by_key[-reach.get(entrant, 0), row.final_place, -row.points, *measures].append(row)
    ranked: list[Standing] = []
    for key in sorted(by_key):
        for row in by_key[key]:
            row.rank = len(ranked) + 1
        ranked += by_key[key]
    return ranked


def worth(place: int, seats: int, points: Sequence[Fraction]) -> Fraction:
    """A smaller table spreads the same points: its first and last earn what they always do."""
    index, part = divmod(Fraction((place - 1) * (len(points) - 1), max(seats - 1, 1)), 1)
    return points[index] + (part * (points[index + 1] - points[index]) if part else 0)


def _line(
    sitting: Sitting, seat: SeatResult, placed: dict[int, int], scale: Sequence[Fraction]
) -> Line:
    size, place, marks = len(sitting.seats), placed[seat.entrant], list(seat.marks)
    if size == 1:
        points, how, marks = scale[0], "A bye counts as a win", [Mark.BYE]
    elif sitting.void:
        points, marks = sum(scale, Fraction(0)) / len(scale), [Mark.VOID]
        how = "A void game counts as the average of all places"
    else:
        marks += [Mark.CORRECTED] * (seat.corrected_place is not None)
        sharing = 1 if seat.fell else sum(placed[s.entrant] == place for s in sitting.seats)
        values = [worth(place + n, size, scale) for n in range(sharing)]
        points = sum(values, Fraction(0)) / sharing
        how = f"{ordinal(place)} of {size}"
        if place != seat.place:
            how += f" ({ordinal(seat.place)} in the game)"
        if sharing > 1:
            how += f", shared: ({' + '.join(map(figure, values))}) ÷ {sharing}"
        if size != len(scale):
            spread = listed(figure(worth(n + 1, size, scale)) for n in range(size))
            how += f". A table of {size} earns {spread}"
    if sitting.is_final:
        points, how = Fraction(0), f"{how.partition('. ')[0]}. A final decides places, not points"
    return Line(sitting.label, points, f"{how}.", marks, sitting.url)


def _games(row: Standing) -> list[Sitting]:
    return [sitting for sitting in row.sittings if len(sitting.seats) > 1 and not sitting.void]


def _mean(label: str, values: Sequence[Fraction], of: str) -> Line:
    if not values:
        return Line(label, Fraction(0), "No game yet.")
    terms = " + ".join(map(figure, values))
    how = f"{of}: ({terms}) ÷ {len(values)}." if len(values) > 1 else f"{of}."
    return Line(label, sum(values, Fraction(0)) / len(values), how)


def _wins(row: Standing, table: Mapping[int, Standing]) -> Line:
    firsts = ([e for e, place in places(s.seats).items() if place == 1] for s in _games(row))
    shares = [Fraction(1, len(first)) for first in firsts if row.entrant in first]
    how = f"{' + '.join(map(figure, shares))}; a shared win is split." if shares else "None yet."
    return Line("Wins", sum(shares, Fraction(0)), how)


def _opponents(row: Standing, table: Mapping[int, Standing]) -> Line:
    met = [table[s.entrant] for game in _games(row) for s in game.seats if s.entrant != row.entrant]
    # Before penalties, which say nothing of how hard someone was to beat.
    earned = [sum((n.points for n in o.lines if n.label != "Penalty"), Fraction(0)) for o in met]
    rates = [points / len(other.sittings) for points, other in zip(earned, met, strict=True)]
    return _mean("Opponents", rates, "Each opponent's points a round")


def _score(row: Standing, table: Mapping[int, Standing]) -> Line:
    shares = []
    for game in _games(row):
        own = next(seat for seat in game.seats if seat.entrant == row.entrant)
        best = max(seat.score for seat in game.seats)
        shares.append(Fraction(0 if own.fell else 100 * max(own.score, 0), max(best, 1)))
    return _mean("Score", shares, "Own score as a percentage of the table's best")


TIEBREAKS: dict[str, tuple[str, Callable[[Standing, Mapping[int, Standing]], Line]]] = {
    "wins": ("Wins", _wins),
    "opponents": ("Strength of opponents", _opponents),
    "score": ("Score against the table's best", _score),
}
