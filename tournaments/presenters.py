"""Standings, tables and the log, worded for the pages, the CSV file, the API and mail."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from accounts.models import Player
from games.engines import registry
from games.engines.core.phrases import Phrase, listed, ordinal, phrase
from tournaments import entries, notices
from tournaments.forms import TournamentForm
from tournaments.models import Assignment, Entrant, LoggedAction, Round, Table, Tournament
from tournaments.news import next_up
from tournaments.results import Results
from tournaments.schedule import date_in_words
from tournaments.standings.points import format_points, places
from tournaments.standings.records import MARK_LABELS, Line, Mark
from tournaments.wording.next_up import SUBJECTS, State
from tournaments.wording.notices import NOTICES, Notice

# These notices are dropped if the reader's state has moved on before they are sent.
_ONLY_WHILE: dict[str, Collection[State]] = {"check-in": [State.CHECK_IN], "next-up": SUBJECTS}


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


def standing_in_words(results: Results, entrant: Entrant | None) -> str:
    """Empty until they have a result."""
    row = next((row for row in results.standings if entrant and row.entrant == entrant.pk), None)
    if row is None or not row.lines:
        return ""
    over = results.tournament.status == Tournament.Status.FINISHED
    points = phrase("one-point" if row.points == 1 else "points", points=format_points(row.points))
    own = {"rank": ordinal(row.rank), "entrants": len(results.standings), "points": points}
    return next_up.say("final-standing" if over else "standing", **own)


def notice(
    tournament: Tournament,
    stored: Phrase | str,
    reader: Player | None,
    *,
    invited: str = "",
    by_mail: bool = True,
) -> Notice | None:
    """None if it is out of date. `invited` is the address of a reader who has no account."""
    if isinstance(stored, str):
        return Notice(stored)
    kind, blanks = stored["kind"], {}
    if "action" in stored["arguments"]:
        logged = tournament.log.get(pk=stored["arguments"]["action"])
        by = logged.by_id or "An organiser"
        blanks = {"what": logged.what, "by": by, "why": reason(logged)}
    elif any(blank in NOTICES[kind].text for blank in ("{next}", "{later}")):
        entrant = entries.entry_of(tournament, reader) if reader else None
        entrant = entrant or (
            tournament.entrants.filter(invited=invited).first() if invited else None
        )
        found = next_up.of_entrant(entrant, reader)
        if kind in _ONLY_WHILE and not (found and found.state in _ONLY_WHILE[kind]):
            return None
        blanks = {"next": next_up.say("not-entered")}
        if found:
            blanks = {
                "next": found.text,
                "later": found.later,
                "news": SUBJECTS.get(found.state, ""),
            }
        if kind == "status":
            blanks["standing"] = _outcome(Results(tournament), entrant)
    return notices.worded(tournament, stored, by_mail=by_mail, **blanks)


def _outcome(results: Results, entrant: Entrant | None) -> str:
    winners = listed(champion.name for champion in results.champions)
    won = next_up.say("won", winners=winners) if winners else ""
    return f"{won} {standing_in_words(results, entrant)}".strip()
