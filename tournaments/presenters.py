"""Standings and tables, shaped for the pages, the CSV file and the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from tournaments.models import Assignment, Entrant, Round, Table
from tournaments.results import Results
from tournaments.standings.points import format_points, moved_by_correction, places
from tournaments.standings.records import MARK_LABELS, Line, Mark


@dataclass(frozen=True)
class LineView:
    label: str
    value: str
    how: str
    marks: list[str]
    url: str


@dataclass(frozen=True)
class StandingRow:
    rank: int
    shared: bool
    entrant: Entrant
    points: str
    is_finalist: bool
    marks: list[str]
    lines: list[LineView]
    tiebreaks: list[LineView]


@dataclass(frozen=True)
class TableRow:
    assignment: Assignment
    place: int | None
    marks: list[str]
    corrected: bool


@dataclass(frozen=True)
class RoundView:
    round: Round
    tables: list[tuple[Table, list[TableRow]]]
    byes: list[Assignment]


def standing_rows(results: Results) -> list[StandingRow]:
    ranks = [row.rank for row in results.standings]
    shared = {rank for rank, after in pairwise(ranks) if rank == after}
    finalists = {pk for round in results.rounds if round.is_final for pk in results.present(round)}
    return [
        StandingRow(
            rank=row.rank,
            shared=row.rank in shared,
            entrant=entrant,
            points=format_points(row.points),
            is_finalist=row.entrant in finalists,
            marks=_labels(
                row.marks + [Mark.WITHDRAWN] * (entrant.status == Entrant.Status.WITHDRAWN)
            ),
            lines=[_line_view(line) for line in row.lines],
            tiebreaks=[_line_view(line) for line in row.tiebreaks],
        )
        for row in results.standings
        for entrant in [results.entrants[row.entrant]]
    ]


def round_view(results: Results, round: Round) -> RoundView:
    tables = [(table, table_rows(results, table)) for table in results.tables[round.pk]]
    return RoundView(round, tables, results.byes(round))


def table_rows(results: Results, table: Table) -> list[TableRow]:
    """In finishing order, once there is one."""
    seats = results.seats(table) if table.settled and not table.void else []
    placed, moved = places(seats), moved_by_correction(seats)
    rows = [
        TableRow(a, placed.get(a.entrant_id), _labels(a.marks), a.entrant_id in moved)
        for a in results.assignments(table)
    ]
    return sorted(rows, key=lambda row: row.place or 0)


def _labels(marks: Iterable[str]) -> list[str]:
    return [MARK_LABELS[mark] for mark in marks]


def _line_view(line: Line) -> LineView:
    return LineView(line.label, format_points(line.points), line.how, _labels(line.marks), line.url)
