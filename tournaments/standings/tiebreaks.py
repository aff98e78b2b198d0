"""Rank the entrants, and break ties between those with equal points."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from tournaments.standings.points import format_points, places
from tournaments.standings.records import Line, Mark, Standing, TableResult

ByEntrant = Mapping[int, Standing]


def rank(
    rows: Sequence[Standing], tiebreaks: Sequence[str], reached: Mapping[int, int]
) -> list[Standing]:
    """Best first: by the round `reached`, the place in the final, points, then each tiebreak.

    Entrants who are still tied share a rank, and stay in the order given.
    """
    everyone = {row.entrant: row for row in rows}
    tied = defaultdict(list)
    for row in rows:
        row.tiebreaks = [TIEBREAKS[name].measure(row, everyone) for name in tiebreaks]
        measures = (-measure.points for measure in row.tiebreaks)
        tied[-reached.get(row.entrant, 0), row.final_place, -row.points, *measures].append(row)
    ranked: list[Standing] = []
    for key in sorted(tied):
        for row in tied[key]:
            row.rank = len(ranked) + 1
        ranked += tied[key]
    return ranked


def _wins(row: Standing, everyone: ByEntrant) -> Line:
    firsts = ([e for e, place in places(g.seats).items() if place == 1] for g in _games(row))
    shares = [Fraction(1, len(first)) for first in firsts if row.entrant in first]
    how = f"{_added(shares)}; a shared win is split." if shares else "None."
    if len(row.table_results) < sum(Mark.PENALTY not in line.marks for line in row.lines):
        how += " The final is not counted."
    return Line("Wins", sum(shares, Fraction(0)), how)


def _opponents(row: Standing, everyone: ByEntrant) -> Line:
    rates = []
    for game in _games(row):
        for other in (everyone[s.entrant] for s in game.seats if s.entrant != row.entrant):
            # Penalties say nothing of how hard someone was to beat.
            earned = (line.points for line in other.lines if Mark.PENALTY not in line.marks)
            rates.append(sum(earned, Fraction(0)) / len(other.table_results))
    return _mean("Opponents", rates, "Each opponent's points a round")


def _score(row: Standing, everyone: ByEntrant) -> Line:
    shares = []
    for game in _games(row):
        own = next(seat for seat in game.seats if seat.entrant == row.entrant)
        best = max(seat.score for seat in game.seats)
        shares.append(Fraction(0 if own.forfeited else 100 * max(own.score, 0), max(best, 1)))
    return _mean("Score", shares, "Own score as a percentage of the table's best")


class Tiebreak(NamedTuple):
    label: str
    measure: Callable[[Standing, ByEntrant], Line]  # The higher number wins.


# `Tournament.tiebreaks` lists some of these keys, in the organiser's order.
TIEBREAKS = {
    "wins": Tiebreak("Wins", _wins),
    "opponents": Tiebreak("Strength of opponents", _opponents),
    "score": Tiebreak("Score against the table's best", _score),
}


def _games(row: Standing) -> list[TableResult]:
    return [table for table in row.table_results if len(table.seats) > 1 and not table.void]


def _mean(label: str, values: Sequence[Fraction], of: str) -> Line:
    if not values:
        return Line(label, Fraction(0), "No game yet.")
    how = f"{of}: ({_added(values)}) ÷ {len(values)}." if len(values) > 1 else f"{of}."
    return Line(label, sum(values, Fraction(0)) / len(values), how)


def _added(values: Sequence[Fraction]) -> str:
    return " + ".join(map(format_points, values))
