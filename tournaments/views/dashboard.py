"""The organiser's dashboard, and acts on tables from it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from games.clock import pauses
from games.engines.core.phrases import count
from games.errors import RequestError
from games.pace import MAX_HOURS
from games.views.forms import one_address
from games.views.helpers import is_htmx, posted_number
from tournaments import entries, posting, presenters, rounds
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.organiser import actions
from tournaments.organiser.actions import Action
from tournaments.organiser.overview import Health
from tournaments.results import Results
from tournaments.schedule import LONGEST_ROUND
from tournaments.views.access import acting, amount, for_organiser, posted_ids, reported
from tournaments.views.public import frame

_REFUSALS_SHOWN = 5


@require_safe
@never_cache
@for_organiser
def dashboard(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    results = Results(event)
    health = Health(results, timezone.now())
    context = frame(request, event) | {"results": results, "health": health}
    if is_htmx(request):
        return render(request, "tournaments/progress.html", context)
    context["spread"], context["slowest"] = health.charts()
    context["invited"] = len(results.having(Entrant.Status.INVITED))
    context["checked_in"] = sum(entrant.checked_in for entrant in results.field)
    return render(request, "tournaments/dashboard.html", context)


@require_POST
@for_organiser
def act_on_event(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    action, goes_to = request.POST.get("action"), "event_dashboard"
    reasoned = action in ("announce", "hard-end")
    with reported(request), acting(request, player, event, needs_reason=reasoned) as order:
        event = order.event
        if action == "start":
            rounds.start(event, order.now)
            posting.log(event, player, "Event started", "", [], order.now, for_everyone=True)
            posting.wake()
            goes_to = goes_to if event.self_starting else "event_seating"
        elif action == "check-in" and event.status == Tournament.Status.ENTRY:
            entries.open_check_in(event)
            posting.log(event, player, "Check-in opened", "", [], order.now, for_everyone=True)
        elif action == "announce":
            present = event.entrants.filter(status__in=("entered", "waiting"))
            actions.announce(order, list(present.select_related("player")), to_all=True)
        elif action == "hard-end":
            actions.move_hard_end(order, amount(request, "days", LONGEST_ROUND))
        elif action == "answer":
            actions.answer(order, get_object_or_404(event.calls, pk=posted_number(request, "call")))
        else:
            raise Http404
        messages.success(request, "Done.")
    return redirect(goes_to, event.slug)


@require_POST
@for_organiser
def act_on_tables(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    """Each table stands or fails alone."""
    tables = list(_published(event).filter(pk__in=posted_ids(request, "table")).order_by("game"))
    action, refusals = request.POST.get("action", ""), []
    with reported(request):
        if not tables:
            raise RequestError("Nothing was done: tick at least one table.")
        with acting(request, player, event, needs_reason=action != "nudge") as order:
            if action == "announce":
                seated = Entrant.objects.filter(chairs__table__in=tables).distinct()
                actions.announce(order, list(seated.select_related("player")), to_all=False)
        for table in () if action == "announce" else tables:
            power = _power(request, action)
            try:
                with acting(request, player, event, needs_reason=False) as order:
                    power(order, table)
            except RequestError as error:
                refusals.append(f"{table}: {error}")
        if done := len(tables) - len(refusals):
            messages.success(request, f"Done for {count(done, 'table')}.")
        if more := refusals[_REFUSALS_SHOWN:]:
            refusals[_REFUSALS_SHOWN:] = [f"And {count(len(more), 'more table')}."]
        if refusals:
            raise RequestError(f"Not done. {' '.join(refusals)}")
    if len(tables) == 1 and "single" in request.POST:
        return redirect("event_table", event.slug, tables[0].pk)
    return redirect("event_dashboard", event.slug)


def _power(request: HttpRequest, action: str) -> Callable[[Action, Table], None]:
    match action:
        case "extend":
            return partial(actions.extend, hours=amount(request, "hours", MAX_HOURS))
        case "pause":
            return partial(actions.pause, days=amount(request, "days", pauses.MAX_DAYS))
        case "resume":
            return partial(actions.pause, days=0)
        case "force":
            return lambda o, table: actions.force(
                o, table, posted_number(request, f"phase-{table.pk}")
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
def table_page(request: HttpRequest, player: Player, event: Tournament, pk: int) -> HttpResponse:
    table = get_object_or_404(_published(event), pk=pk)
    if request.method == "POST":
        with reported(request), acting(request, player, event) as order:
            _act_on_one(request, order, _published(event).get(pk=pk))
            messages.success(request, "Done.")
        return redirect(request.path)
    results = Results(event)
    health = Health(results, timezone.now())
    context = {
        "table": table,
        "sitters": presenters.sitters(results, table),
        "progress": next((row for row in health.tables if row.table == table), None),
        "concerns": [concern for concern in health.concerns if concern.table == table],
    }
    return render(request, "tournaments/table.html", frame(request, event) | context)


def _act_on_one(request: HttpRequest, order: Action, table: Table) -> None:
    action, seats = request.POST.get("action"), [chair.seat for chair in table.chairs.all()]
    if action == "substitute" and (seat := posted_number(request, "seat")) in seats:
        actions.substitute(order, table, seat or 0, one_address(request.POST.get("email", "")))
    elif action == "correct":
        actions.correct(order, table, {n: posted_number(request, f"place-{n}") or 0 for n in seats})
    elif action == "restore":
        actions.correct(order, table, {})
    else:
        raise Http404


def _published(event: Tournament) -> QuerySet[Table]:
    tables = Table.objects.filter(round__tournament=event).select_related("round", "game")
    return tables.exclude(round__status=Round.Status.DRAFT)
