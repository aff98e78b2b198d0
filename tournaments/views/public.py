"""What anyone may see of a tournament, and what an entrant can do there."""

import csv

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Prefetch, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from games.packs import spreadsheets
from games.views.helpers import for_player
from tournaments import entries, names, notices, presenters, schedule
from tournaments.models import Entrant, Organiser, Tournament
from tournaments.news import next_up, texts
from tournaments.results import Results
from tournaments.standings.tiebreaks import TIEBREAKS
from tournaments.views import bracket
from tournaments.views.helpers import organises, render_page, showing_refusals

TOURNAMENTS_A_PAGE, ROWS_A_PAGE, ACTIONS_A_PAGE = 20, 100, 50


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    me = request.user.pk or 0
    organising = Organiser.objects.filter(tournament=OuterRef("pk"), player=me)
    entered = Entrant.objects.filter(tournament=OuterRef("pk"), player=me, status="entered")
    listed = Tournament.objects.exclude(status=Tournament.Status.CANCELLED).annotate(
        organising=Exists(organising),
        entered=Exists(entered),
        field=Count("entrants", filter=Q(entrants__status="entered")),
        over=Q(status=Tournament.Status.FINISHED),
    )
    listed = listed.order_by(
        "over", "-organising", "-entered", "status", "-finished_at", "starts_at"
    )
    page = Paginator(listed, TOURNAMENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/list.html", {"page": page})


@require_safe
def tournament_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = _find(slug)
    results = Results(tournament)
    player = request.user if isinstance(request.user, Player) else None
    mine = entries.entry_of(tournament, player) if player else None
    rows = presenters.standing_rows(results)
    context = {
        "results": results,
        "page": Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page")),
        "scored": any(row.lines for row in rows),
        "mine": mine,
        "next_up": next_up.of_entrant(mine, player),
        "my_standing": texts.standing_in_words(results, mine),
        "my_label": _label(results, mine),
        "final_tie": bracket.tie_for_the_final(results),
        "open": entries.takes_entries(tournament),
        "waiting": len(results.entrants_that_are(Entrant.Status.WAITING)),
        "outlook": schedule.outlook(tournament, tournament.capacity),
        "organisers": tournament.organisers.filter(player__is_active=True).select_related("player"),
        "tiebreaks": [TIEBREAKS[name].label.lower() for name in tournament.tiebreaks],
    }
    return render_page(request, tournament, "tournaments/tournament.html", context)


def _find(slug: str) -> Tournament:
    return get_object_or_404(Tournament.objects.shown(), slug=slug)


def _label(results: Results, entrant: Entrant | None) -> str:
    """What the lists call them, if that is not simply their name."""
    listed = results.entrants.get(entrant.pk) if entrant else None
    return listed.name if entrant and listed and listed.name != entrant.name else ""


@require_safe
def tables(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = _find(slug)
    results = Results(tournament)
    rounds = [presenters.round_view(results, round) for round in results.published]
    context = {"rounds": rounds, "bracket": bracket.Bracket(results)}
    return render_page(request, tournament, "tournaments/tables.html", context)


@require_safe
def log_page(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = _find(slug)
    log, listed = tournament.log.select_related("by"), Entrant.objects.all()
    if not organises(tournament, request.user):
        mine = tournament.log.filter(affected__player=request.user.pk or 0).values("pk")
        log = log.filter(Q(for_everyone=True) | Q(own_table=True) | Q(pk__in=mine))
        # Only organisers know who was invited and never entered.
        listed = listed.exclude(status__in=(Entrant.Status.INVITED, Entrant.Status.DECLINED))
        listed = listed.exclude(player=None)
    log = log.prefetch_related(Prefetch("affected", listed))
    page = Paginator(log, ACTIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "reason": texts.reason, "names": names.in_events([tournament.pk])}
    return render_page(request, tournament, "tournaments/log.html", context)


@require_safe
def standings_csv(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = _find(slug)
    headers = {"Content-Disposition": f'attachment; filename="{tournament.slug}-standings.csv"'}
    # The byte order mark tells Excel that it is UTF-8.
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=headers)
    writer = csv.writer(response, quoting=csv.QUOTE_ALL)
    labels = [TIEBREAKS[name].label for name in tournament.tiebreaks]
    writer.writerow(["Rank", "Name", "Points", *labels, "Marks", "Arithmetic"])
    for row in presenters.standing_rows(Results(tournament)):
        sums = " ".join(f"{line.label}: {line.value}. {line.how}" for line in row.lines)
        figures = [row.points, *(measure.value for measure in row.tiebreaks)]
        marks = ", ".join(["finalist"] * row.is_finalist + row.marks)
        writer.writerow([row.rank, _text(row.entrant.name), *figures, marks, _text(sums)])
    return response


def _text(cell: str) -> str:
    return spreadsheets.as_text(" ".join(cell.split()))


@require_POST
@for_player
def take_part(request: HttpRequest, player: Player, slug: str) -> HttpResponse:
    tournament, now = _find(slug), timezone.now()
    command, entrant = request.POST.get("action"), entries.entry_of(tournament, player)
    with showing_refusals(request):
        if command == "enter":
            answer = entries.enter(tournament, player, now)
        elif command == "withdraw" and entrant:
            answer = entries.withdraw(tournament, entrant, now)
        elif command == "call":
            text = request.POST.get("text", "")
            answer = entries.message_organisers(tournament, player, text, now)
        else:
            raise Http404
        messages.success(request, notices.worded(tournament, answer).text)
    return redirect(tournament)
