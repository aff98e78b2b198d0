"""Standings, tables and the log, worded for the pages, the CSV file, the API and mail."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import Phrase, listed
from tournaments import notices
from tournaments.forms import TournamentForm
from tournaments.models import Assignment, Entrant, LoggedAction, Round, Table, Tournament
from tournaments.results import Results
from tournaments.schedule import date_in_words
from tournaments.standings.points import format_points, places
from tournaments.standings.records import MARK_LABELS, Line, Mark
from tournaments.wording.notices import Notice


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
    marks: list[str]
    lines: list[LineView]
    tiebreaks: list[LineView]


@dataclass(frozen=True)
class TableRow:
    assignment: Assignment
    place: int | None
    marks: list[str]


@dataclass(frozen=True)
class RoundView:
    round: Round
    tables: list[tuple[Table, list[TableRow]]]
    byes: list[Assignment]


def standing_rows(results: Results) -> list[StandingRow]:
    ranks = [row.rank for row in results.standings]
    shared = {rank for rank, after in pairwise(ranks) if rank == after}
    return [
        StandingRow(
            rank=row.rank,
            shared=row.rank in shared,
            entrant=entrant,
            points=format_points(row.points),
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
    placed = places(results.seats(table)) if table.settled and not table.void else {}
    rows = [
        TableRow(a, placed.get(a.entrant_id), _labels(a.marks)) for a in results.assignments(table)
    ]
    return sorted(rows, key=lambda row: row.place or 0)


def reason(logged: LoggedAction) -> str:
    """The organiser's own words or, for a change of settings, what changed."""
    arguments = {} if isinstance(logged.what_phrase, str) else logged.what_phrase["arguments"]
    if "fields" not in arguments:
        return logged.why
    tournament = logged.tournament
    # Only for its labels, which depend on the title and not on the player.
    form = TournamentForm(registry.find(tournament.title), Player(), None, tournament)
    labels = {field.name: str(field.label).lower() for field in form}
    text = f"Changed: {listed(labels.get(name, name) for name in arguments['fields'])}."
    if "pace" in arguments:
        start = date_in_words(tournament, datetime.fromisoformat(arguments["starts_at"]))
        pace = replace(tournament.pace, **arguments["pace"])
        text += f" It starts on {start}, at {pace.in_words()}."
    if "options" in arguments and (kind := form.title.kind(arguments["options"])):
        text += f" {kind.sentence}"
    return text


def _labels(marks: Iterable[str]) -> list[str]:
    return [MARK_LABELS[mark] for mark in marks]


def _line_view(line: Line) -> LineView:
    return LineView(line.label, format_points(line.points), line.how, _labels(line.marks), line.url)


def notice(tournament: Tournament, stored: Phrase | str) -> Notice:
    if isinstance(stored, str) or "action" not in stored["arguments"]:
        return notices.worded(tournament, stored)
    logged = tournament.log.get(pk=stored["arguments"]["action"])
    by, why = logged.by_id or "An organiser", reason(logged)
    return notices.worded(tournament, stored, what=logged.what, by=by, why=why)
