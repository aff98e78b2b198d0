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
from tournaments.organiser import actions, forecast, messaging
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
    is_asking = command == "void" and command not in request.POST.getlist("sure")
    at_stake = forecast.of_ruling(tournament, tables, None) if is_asking else ""
    for table in tables:
        try:
            with acting(request, player, tournament, needs_reason=False) as action:
                reached += perform(action, table) or 0
                # Asked only now, so that nobody agrees to an act which is then refused.
                if command in _QUESTIONS:
                    heading, consequence, yes = _QUESTIONS[command]
                    heading = heading.format(where=where if tables[1:] else _named(table))
                    ask_first(request, command, heading, f"{at_stake} {consequence}".strip(), yes)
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
        perform = partial(_act_on_one, request, player, tournament, table)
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


def _act_on_one(request: HttpRequest, player: Player, tournament: Tournament, table: Table) -> str:
    command, seats = request.POST.get("action"), [a.seat for a in table.assignments.all()]
    if command in ("correct", "restore"):
        places = {n: posted_number(request, f"place-{n}") or 0 for n in seats}
        return _rule(request, player, tournament, table, places if command == "correct" else {})
    with acting(request, player, tournament) as action:
        if command != "substitute" or (seat := posted_number(request, "seat")) not in seats:
            raise Http404
        email = one_address(request.POST.get("email", ""))
        actions.substitute(action, _published(tournament).get(pk=table.pk), seat or 0, email)
    return f"{email} is invited. A bot plays the seat until they accept."


def _rule(
    request: HttpRequest,
    player: Player,
    tournament: Tournament,
    table: Table,
    places: dict[int, int],
) -> str:
    """With no `places`, restore the game's own."""
    verb, done = ("correct", "corrected") if places else ("restore", "restored")
    is_asking = verb not in request.POST.getlist("sure")
    at_stake = forecast.of_ruling(tournament, [table], places) if is_asking else ""
    with acting(request, player, tournament) as action:
        actions.correct(action, _published(tournament).get(pk=table.pk), places)
        if at_stake:
            heading = f"{verb.capitalize()} the result at {_named(table)}?"
            ask_first(request, verb, heading, at_stake, f"Yes, {verb} it")
    return f"Result {done}. Its {table.assignments.count()} players are told."


def _named(table: Table) -> str:
    return "the final" if table.round.is_final else str(table).lower()


def _published(tournament: Tournament) -> QuerySet[Table]:
    tables = Table.objects.filter(round__tournament=tournament).select_related("round", "game")
    return tables.exclude(round__status=Round.Status.DRAFT)
