"""Standings and tables in the words that pages, the CSV file and the API share."""

from dataclasses import dataclass
from itertools import pairwise

from tournaments import standings
from tournaments.models import Chair, Entrant, Round, Table
from tournaments.results import Results
from tournaments.standings import Line, Mark, figure


@dataclass(frozen=True)
class Sum:
    label: str
    value: str
    how: str
    marks: list[str]
    url: str


@dataclass(frozen=True)
class Row:
    rank: int
    shared: bool
    entrant: Entrant
    points: str
    marks: list[str]
    lines: list[Sum]
    tiebreaks: list[Sum]


@dataclass(frozen=True)
class Sitter:
    chair: Chair
    place: int | None
    marks: list[str]


@dataclass(frozen=True)
class Drawn:
    round: Round
    tables: list[tuple[Table, list[Sitter]]]
    byes: list[Chair]


def rows(results: Results) -> list[Row]:
    ranks = [row.rank for row in results.standings]
    shared = {rank for rank, after in pairwise(ranks) if rank == after}
    return [
        Row(
            rank=row.rank,
            shared=row.rank in shared,
            entrant=entrant,
            points=figure(row.points),
            marks=row.marks + [Mark.WITHDRAWN] * (entrant.status == Entrant.Status.WITHDRAWN),
            lines=[_sum(line) for line in row.lines],
            tiebreaks=[_sum(line) for line in row.tiebreaks],
        )
        for row in results.standings
        for entrant in [results.entrants[row.entrant]]
    ]


def drawn(results: Results, round: Round) -> Drawn:
    tables = [(table, sitters(results, table)) for table in results.tables[round.pk]]
    return Drawn(round, tables, results.byes(round))


def sitters(results: Results, table: Table) -> list[Sitter]:
    """In finishing order, once there is one."""
    placed = standings.places(results.seats(table)) if table.settled and not table.void else {}
    found = [Sitter(c, placed.get(c.entrant_id), c.marks) for c in results.chairs(table)]
    return sorted(found, key=lambda sitter: sitter.place or 0)


def _sum(line: Line) -> Sum:
    return Sum(line.label, figure(line.points), line.how, list(line.marks), line.url)
