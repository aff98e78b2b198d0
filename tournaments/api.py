"""Tournaments in the JSON API. docs/playing/api.md is its manual."""

from datetime import date, datetime
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from ninja import Field, P, QueryEx, Router, Schema, Status
from ninja.errors import HttpError

from accounts.models import Player
from games.api.routes import caller
from games.engines import registry
from games.engines.core.errors import OptionError
from tournaments import entries, presenters
from tournaments.forms import USUAL_TIEBREAKS, TournamentForm
from tournaments.models import Tournament
from tournaments.news import next_up
from tournaments.results import Results

router = Router(tags=["tournaments"])


# The OpenAPI document publishes the names of these schemas and functions, so they say "event".
class EventIn(Schema):
    """What is left out is as on the setup page."""

    name: str
    about: str | None = None
    title: str = Field(registry.DEFAULT.id, max_length=60)
    options: dict[str, Any] = {}
    format: str | None = None
    table_size: int | None = None
    round_count: int | None = None
    has_final: bool | None = None
    at_once: bool | None = None
    points: list[float] = []
    tiebreaks: list[str] = Field(list(USUAL_TIEBREAKS), max_length=len(USUAL_TIEBREAKS))
    starts_on: date | None = None
    ends_on: date | None = None
    deadline_hours: int | None = None
    round_days: int | None = None
    skip_weekends: bool | None = None
    heeds_vacations: bool | None = None
    aids: bool | None = None
    capacity: int | None = None
    least_reliability: int | None = None
    needs_check_in: bool | None = None
    late_entry: bool | None = None
    self_starting: bool | None = None

    model_config = {"extra": "forbid"}


class EventOut(Schema):
    id: int
    slug: str
    name: str
    title: str
    status: str
    format: str
    table_size: int
    starts_at: datetime


class WholeEventOut(EventOut):
    ends_by: datetime
    my_entry: str | None
    next_up: str | None
    standings: list[dict[str, Any]]
    rounds: list[dict[str, Any]]


@router.get("tournaments", response=list[EventOut])
def list_events(
    request: HttpRequest,
    limit: QueryEx[int, P(ge=1, le=200)] = 100,
    offset: QueryEx[int, P(ge=0, lt=2**31)] = 0,
) -> list[Tournament]:
    """The newest first."""
    return list(Tournament.objects.shown().order_by("-pk")[offset : offset + limit])


@router.post("tournaments", response={201: WholeEventOut})
def create_event(request: HttpRequest, body: EventIn) -> Status[dict[str, Any]]:
    """Make an event, with yourself as its organiser."""
    player = caller(request)
    try:
        title = registry.find(body.title)
        options = title.check(body.options, title.seats[0])
    except OptionError as error:
        raise HttpError(422, str(error)) from error
    (blank := TournamentForm(title, player, None, None)).start_options_from(options)
    data = blank.defaults() | body.model_dump(exclude_none=True)
    data |= options | {"preset": ""} | {"points": " ".join(f"{points:g}" for points in body.points)}
    data |= {f"tiebreak_{n}": name for n, name in enumerate([*body.tiebreaks, "", "", ""])}
    if not (form := TournamentForm(title, player, data, None)).is_valid():
        raise HttpError(422, " ".join(f"{name}: {found[0]}" for name, found in form.errors.items()))
    return Status(201, _details(form.create(), player))


@router.get("tournaments/{slug}", response=WholeEventOut)
def get_event(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Its standings with their arithmetic, and its published rounds."""
    return _details(_find(slug), caller(request))


@router.post("tournaments/{slug}/enter", response=WholeEventOut)
def enter(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Enter or join the waiting list. While check-in is open, this checks you in."""
    entries.enter(tournament := _find(slug), caller(request), timezone.now())
    return _details(tournament, caller(request))


@router.post("tournaments/{slug}/withdraw", response=WholeEventOut)
def withdraw(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Leave the event, and resign its running games."""
    if (entrant := entries.entry_of(tournament := _find(slug), caller(request))) is None:
        raise HttpError(409, "You have not entered this event.")
    entries.withdraw(tournament, entrant, timezone.now())
    return _details(tournament, caller(request))


def _find(slug: str) -> Tournament:
    by_id = slug.isascii() and slug.isdigit() and len(slug) < 18
    tournaments = Tournament.objects.shown().filter(slug=slug.lower().replace("\0", ""))
    if tournament := tournaments.first():
        return tournament
    if by_id and (tournament := Tournament.objects.shown().filter(pk=slug).first()):
        return tournament
    raise HttpError(404, "There is no such event. GET tournaments lists them.")


def _details(tournament: Tournament, player: Player) -> dict[str, Any]:
    results, mine = Results(tournament), entries.entry_of(tournament, player)
    mine_next = next_up.of_entrant(mine, player)
    return {name: getattr(tournament, name) for name in EventOut.model_fields} | {
        "ends_by": results.promised_end,
        "my_entry": mine.status if mine else None,
        "next_up": mine_next.text if mine_next else None,
        "standings": [
            {
                "rank": row.rank,
                "entrant": row.entrant.pk,
                "name": row.entrant.name,
                "points": float(row.points),
                "finalist": row.is_finalist,
                "marks": row.marks,
                "lines": [_line(line) for line in row.lines],
                "tiebreaks": [_line(line) for line in row.tiebreaks],
            }
            for row in presenters.standing_rows(results)
        ],
        "rounds": [_round(presenters.round_view(results, round)) for round in results.published],
    }


def _line(line: presenters.LineView) -> dict[str, Any]:
    return {"label": line.label, "value": float(line.value), "how": line.how}


def _round(view: presenters.RoundView) -> dict[str, Any]:
    tables = [
        {
            "number": table.number,
            "game": table.game_id,
            "void": table.void,
            "seats": [
                {
                    "entrant": s.assignment.entrant_id,
                    "seat": s.assignment.seat,
                    "place": s.place,
                    "marks": s.marks,
                }
                for s in rows
            ],
        }
        for table, rows in view.tables
    ]
    facts = {
        name: getattr(view.round, name) for name in ("number", "is_final", "status", "hard_end")
    }
    return facts | {"tables": tables, "byes": [a.entrant_id for a in view.byes]}
