"""The organiser's dashboard, and the actions taken from it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from games.clock import pauses
from games.engines.core.phrases import count, phrase
from games.errors import RequestError
from games.pace import MAX_HOURS
from games.views.forms import one_address
from games.views.helpers import is_htmx, posted_number
from tournaments import entries, log, presenters, rounds
from tournaments.log import Action
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.organiser import actions
from tournaments.organiser.overview import Overview
from tournaments.results import Results
from tournaments.schedule import LONGEST_ROUND
from tournaments.views.helpers import (
    acting,
    amount,
    for_organiser,
    posted_ids,
    render_page,
    showing_refusals,
)

_REFUSALS_SHOWN = 5


@require_safe
@never_cache
@for_organiser
def dashboard(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    results = Results(tournament)
    overview = Overview(results, timezone.now())
    context: dict[str, object] = {"results": results, "overview": overview}
    if is_htmx(request):
        return render_page(request, tournament, "tournaments/progress.html", context)
    context["spread"], context["slowest"] = overview.charts()
    context["invited"] = len(results.entrants_that_are(Entrant.Status.INVITED))
    context["checked_in"] = sum(entrant.checked_in for entrant in results.field)
    return render_page(request, tournament, "tournaments/dashboard.html", context)


@require_POST
@for_organiser
def act_on_tournament(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    command, goes_to = request.POST.get("action"), "event_dashboard"
    needs_reason = command in ("announce", "hard-end")
    with (
        showing_refusals(request),
        acting(request, player, tournament, needs_reason=needs_reason) as action,
    ):
        tournament = action.tournament
        if command == "start":
            rounds.start(tournament, action.now)
            log.record_routine(action, phrase("started"))
            goes_to = goes_to if tournament.self_starting else "event_seating"
        elif command == "check-in" and tournament.status == Tournament.Status.ENTRY:
            entries.open_check_in(tournament)
            log.record_routine(action, phrase("check-in-opened"))
        elif command == "announce":
            actions.announce(action, list(tournament.entered_or_waiting()), to_all=True)
        elif command == "hard-end":
            actions.move_hard_end(action, amount(request, "days", LONGEST_ROUND))
        elif command == "answer":
            message = get_object_or_404(tournament.messages, pk=posted_number(request, "call"))
            actions.answer(action, message)
        else:
            raise Http404
        messages.success(request, "Done.")
    return redirect(goes_to, tournament.slug)


@require_POST
@for_organiser
def act_on_tables(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    """Each table stands or fails alone."""
    ticked = _published(tournament).filter(pk__in=posted_ids(request, "table"))
    tables = list(ticked.order_by("game"))
    command, refusals = request.POST.get("action", ""), []
    with showing_refusals(request):
        if not tables:
            raise RequestError("Nothing was done: tick at least one table.")
        with acting(request, player, tournament, needs_reason=command != "nudge") as action:
            if command == "announce":
                seated = Entrant.objects.filter(assignments__table__in=tables).distinct()
                actions.announce(action, list(seated.select_related("player")), to_all=False)
        for table in () if command == "announce" else tables:
            perform = _table_action(request, command)
            try:
                with acting(request, player, tournament, needs_reason=False) as action:
                    perform(action, table)
            except RequestError as error:
                refusals.append(f"{table}: {error}")
        if done := len(tables) - len(refusals):
            messages.success(request, f"Done for {count(done, 'table')}.")
        if more := refusals[_REFUSALS_SHOWN:]:
            refusals[_REFUSALS_SHOWN:] = [f"And {count(len(more), 'more table')}."]
        if refusals:
            raise RequestError(f"Not done. {' '.join(refusals)}")
    if len(tables) == 1 and "single" in request.POST:
        return redirect("event_table", tournament.slug, tables[0].pk)
    return redirect("event_dashboard", tournament.slug)


def _table_action(request: HttpRequest, command: str) -> Callable[[Action, Table], None]:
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
        with showing_refusals(request), acting(request, player, tournament) as action:
            _act_on_one(request, action, _published(tournament).get(pk=pk))
            messages.success(request, "Done.")
        return redirect(request.path)
    results = Results(tournament)
    overview = Overview(results, timezone.now())
    context = {
        "table": table,
        "rows": presenters.table_rows(results, table),
        "progress": next((row for row in overview.tables if row.table == table), None),
        "concerns": [concern for concern in overview.concerns if concern.table == table],
    }
    return render_page(request, tournament, "tournaments/table.html", context)


def _act_on_one(request: HttpRequest, action: Action, table: Table) -> None:
    command = request.POST.get("action")
    seats = [a.seat for a in table.assignments.all()]
    if command == "substitute" and (seat := posted_number(request, "seat")) in seats:
        actions.substitute(action, table, seat or 0, one_address(request.POST.get("email", "")))
    elif command == "correct":
        places = {n: posted_number(request, f"place-{n}") or 0 for n in seats}
        actions.correct(action, table, places)
    elif command == "restore":
        actions.correct(action, table, {})
    else:
        raise Http404


def _published(tournament: Tournament) -> QuerySet[Table]:
    tables = Table.objects.filter(round__tournament=tournament).select_related("round", "game")
    return tables.exclude(round__status=Round.Status.DRAFT)
