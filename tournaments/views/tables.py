"""An organiser's actions on tables, and the page of one table."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from games.clock import pauses
from games.engines.core.phrases import count
from games.errors import RequestError
from games.models import Seat
from games.pace import MAX_HOURS
from games.views.forms import one_address
from games.views.helpers import posted_number
from tournaments import presenters
from tournaments.log import Action
from tournaments.models import Round, Table, Tournament
from tournaments.organiser import actions, messaging
from tournaments.organiser.overview import Overview
from tournaments.results import Results
from tournaments.views.helpers import amount, for_organiser, posted_ids, render_page
from tournaments.views.posting import (
    PartlyRefused,
    acting,
    answer_form,
    ask_first,
    first_few,
    take_typed,
)

# What each act says that it did. Those that return a number fill `players` or `seats` with it.
_DONE = {
    "nudge": "Nudged {players} at {tables}.",
    "extend": "Extended the deadline by {hours} at {tables}.",
    "pause": "Paused {tables} for {days}.",
    "resume": "Resumed {tables}.",
    "force": "A bot is playing the awaited turns at {tables}.",
    "substitute": "Offered {seats} at {tables} to people on the waiting list.",
    "void": "Voided the result at {tables}.",
}
_QUESTIONS = {
    "force": (
        "Force the phase at {where}?",
        "A bot plays every awaited turn now. Those moves cannot be taken back.",
        "Yes, force it",
    ),
    "void": (
        "Void the result at {where}?",
        "Everyone there gets the average of all places, and it counts for no rating. "
        "A game that is still running ends for good.",
        "Yes, void it",
    ),
}


@require_POST
@for_organiser
def act_on_tables(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    ticked = _published(tournament).filter(pk__in=posted_ids(request, "table"))
    tables = list(ticked.order_by("game"))
    page = reverse("event_dashboard", args=[tournament.slug])
    if len(tables) == 1 and "single" in request.POST:
        page = reverse("event_table", args=[tournament.slug, tables[0].pk])
    perform = partial(_act_on_each, request, player, tournament, tables)
    return answer_form(request, tournament, perform, page)


def _act_on_each(
    request: HttpRequest, player: Player, tournament: Tournament, tables: list[Table]
) -> str:
    """Each table stands or fails alone."""
    if not tables:
        raise RequestError("Nothing was done: tick at least one table.")
    command, where = request.POST.get("action", ""), count(len(tables), "table")
    with acting(request, player, tournament, needs_reason=command != "nudge") as action:
        if command == "announce":
            people = count(messaging.message_tables(action, tables), "person", "people")
            return f"Message sent to {people} at {where}."
    perform, reached, refusals = _table_action(request, command), 0, {}
    for table in tables:
        try:
            with acting(request, player, tournament, needs_reason=False) as action:
                reached += perform(action, table) or 0
                # Asked only now, so that nobody agrees to an act which is then refused.
                if command in _QUESTIONS:
                    heading, consequence, yes = _QUESTIONS[command]
                    heading = heading.format(where=where if tables[1:] else str(table).lower())
                    ask_first(request, command, heading, consequence, yes)
        except RequestError as error:
            refusals[table.pk] = f"{table}: {error}"
    said = _DONE[command].format(
        tables=count(len(tables) - len(refusals), "table"),
        players=count(reached, "player"),
        seats=count(reached, "seat"),
        hours=count(posted_number(request, "hours") or 0, "hour"),
        days=count(posted_number(request, "days") or 0, "day"),
    )
    if not refusals:
        return said
    if len(refusals) < len(tables):
        messages.success(request, said)
    raise PartlyRefused(f"Not done. {first_few(refusals.values())}", "table", refusals)


def _table_action(request: HttpRequest, command: str) -> Callable[[Action, Table], int | None]:
    match command:
        case "extend":
            return partial(actions.extend, hours=amount(request, "hours", MAX_HOURS))
        case "pause":
            return partial(actions.pause, days=amount(request, "days", pauses.MAX_DAYS))
        case "resume":
            return partial(actions.pause, days=0)
        case "force":
            return lambda action, table: actions.force(
                action, table, posted_number(request, f"phase-{table.pk}")
            )
        case "nudge":
            return actions.nudge
        case "void":
            return actions.void
        case "substitute":
            return actions.fill_from_waiting_list
    raise Http404


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def table_page(
    request: HttpRequest, player: Player, tournament: Tournament, pk: int
) -> HttpResponse:
    table = get_object_or_404(_published(tournament), pk=pk)
    if request.method == "POST":
        perform = partial(_act_on_one, request, player, tournament, pk)
        return answer_form(request, tournament, perform, request.path)
    results = Results(tournament)
    overview = Overview(results, timezone.now())
    context = {
        "table": table,
        "rows": presenters.table_rows(results, table),
        "progress": next((row for row in overview.tables if row.table == table), None),
        "concerns": [c for c in (*overview.concerns, *overview.put_away) if c.table == table],
        "left": table.game.seats.filter(Seat.LEFT).first() if table.game else None,
        "typed": take_typed(request),
    }
    return render_page(request, tournament, "tournaments/table.html", context)


def _act_on_one(request: HttpRequest, player: Player, tournament: Tournament, pk: int) -> str:
    command, results = request.POST.get("action"), Results(tournament)
    with acting(request, player, tournament) as action:
        table = _published(tournament).get(pk=pk)
        seats = [a.seat for a in table.assignments.all()]
        if command == "substitute" and (seat := posted_number(request, "seat")) in seats:
            email = one_address(request.POST.get("email", ""))
            actions.substitute(action, table, seat or 0, email)
            return f"{email} is invited. A bot plays the seat until they accept."
        if command == "correct":
            places = {n: posted_number(request, f"place-{n}") or 0 for n in seats}
            rows = presenters.table_rows(results, table)
            if places == {row.assignment.seat: row.place for row in rows}:
                raise RequestError("Nothing was done: those are its places already.")
            actions.correct(action, table, places)
            return f"Result corrected. {_aftermath(action.tournament, table, len(seats))}"
        if command == "restore":
            actions.correct(action, table, {})
            return f"Result restored. {_aftermath(action.tournament, table, len(seats))}"
    raise Http404


def _aftermath(tournament: Tournament, table: Table, players: int) -> str:
    later = _published(tournament).filter(round__number__gt=table.round.number)
    if tournament.format != Tournament.Format.KNOCKOUT:
        later = later.filter(round__is_final=True)
    stands = " Who went on does not change, as that round is published." if later.exists() else ""
    return f"Its {players} players are told.{stands}"


def _published(tournament: Tournament) -> QuerySet[Table]:
    tables = Table.objects.filter(round__tournament=tournament).select_related("round", "game")
    return tables.exclude(round__status=Round.Status.DRAFT)
