"""What anyone may see of an event, and what an entrant can do there."""

import csv
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from games.engines import registry
from games.packs import spreadsheets
from games.views.helpers import for_player
from tournaments import entries, presenters, schedule, standings
from tournaments.models import Entrant, Organiser, Tournament
from tournaments.results import Results
from tournaments.views.access import organises, reported

EVENTS_A_PAGE, ROWS_A_PAGE, ACTS_A_PAGE = 20, 100, 50


@require_safe
def events(request: HttpRequest) -> HttpResponse:
    me = request.user.pk or 0
    posts = Organiser.objects.filter(tournament=OuterRef("pk"), player=me)
    entered = Entrant.objects.filter(tournament=OuterRef("pk"), player=me, status="entered")
    listed = Tournament.objects.exclude(status=Tournament.Status.CANCELLED).annotate(
        organising=Exists(posts),
        entered=Exists(entered),
        field=Count("entrants", filter=Q(entrants__status="entered")),
        over=Q(status=Tournament.Status.FINISHED),
    )
    listed = listed.order_by(
        "over", "-organising", "-entered", "status", "-finished_at", "starts_at"
    )
    page = Paginator(listed, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/events.html", {"page": page})


def frame(request: HttpRequest, event: Tournament) -> dict[str, Any]:
    """What the head of each of an event's pages shows."""
    title = registry.find(event.title)
    return {"event": event, "title": title, "organising": organises(event, request.user)}


@require_safe
def event_page(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Tournament, slug=slug)
    results, player = Results(event), request.user if isinstance(request.user, Player) else None
    mine, rows = entries.entry_of(event, player) if player else None, presenters.rows(results)
    playing = [
        table
        for round in results.published
        for table in results.tables[round.pk]
        if table.game and not table.settled and mine in [c.entrant for c in results.chairs(table)]
    ]
    context = frame(request, event) | {
        "results": results,
        "page": Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "scored": any(row.lines for row in rows),
        "mine": mine,
        "my_row": next((row for row in rows if row.entrant == mine), None),
        "my_tables": playing,
        "open": entries.takes_entries(event),
        "waiting": len(results.having(Entrant.Status.WAITING)),
        "outlook": schedule.outlook(event, event.capacity),
        "organisers": event.organisers.select_related("player"),
        "tiebreaks": [standings.TIEBREAKS[name][0].lower() for name in event.tiebreaks],
    }
    return render(request, "tournaments/event.html", context)


@require_safe
def tables(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Tournament, slug=slug)
    results = Results(event)
    rounds = [presenters.drawn(results, round) for round in results.published]
    return render(request, "tournaments/tables.html", frame(request, event) | {"rounds": rounds})


@require_safe
def log(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Tournament, slug=slug)
    context, acts = frame(request, event), event.acts.select_related("by")
    if not context["organising"]:
        mine = event.acts.filter(affected__player=request.user.pk or 0).values("pk")
        acts = acts.filter(Q(for_everyone=True) | Q(own_table=True) | Q(pk__in=mine))
    acts = acts.prefetch_related("affected__player")
    context["page"] = Paginator(acts, ACTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/log.html", context)


@require_safe
def standings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    event = get_object_or_404(Tournament, slug=slug)
    headers = {"Content-Disposition": f'attachment; filename="{event.slug}-standings.csv"'}
    # The byte order mark tells Excel that it is UTF-8.
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=headers)
    writer = csv.writer(response, quoting=csv.QUOTE_ALL)
    labels = [standings.TIEBREAKS[name][0] for name in event.tiebreaks]
    writer.writerow(["Rank", "Name", "Points", *labels, "Marks", "Arithmetic"])
    for row in presenters.rows(Results(event)):
        sums = " ".join(f"{line.label}: {line.value}. {line.how}" for line in row.lines)
        figures = [row.points, *(measure.value for measure in row.tiebreaks)]
        writer.writerow(
            [row.rank, _text(row.entrant.name), *figures, ", ".join(row.marks), _text(sums)]
        )
    return response


def _text(cell: str) -> str:
    return spreadsheets.as_text(" ".join(cell.split()))


@require_POST
@for_player
def take_part(request: HttpRequest, player: Player, slug: str) -> HttpResponse:
    event, now = get_object_or_404(Tournament, slug=slug), timezone.now()
    action, entrant = request.POST.get("action"), entries.entry_of(event, player)
    with reported(request):
        if action == "enter":
            messages.success(request, entries.enter(event, player, now))
        elif action == "withdraw" and entrant:
            messages.success(request, entries.withdraw(event, entrant, now))
        elif action == "call":
            messages.success(
                request, entries.call(event, player, request.POST.get("text", ""), now)
            )
        else:
            raise Http404
    return redirect(event)
