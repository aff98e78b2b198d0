"""Looking over a seating, changing it, and publishing it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from games.engines.core.phrases import in_words, listed, phrase
from games.errors import RequestError
from games.views.helpers import posted_number
from tournaments import draws, log, presenters, rounds
from tournaments.log import Action
from tournaments.models import Entrant, Round, Tournament
from tournaments.results import Results
from tournaments.seating.review import review
from tournaments.views.helpers import (
    acting,
    for_organiser,
    posted_ids,
    render_page,
    showing_refusals,
)
from tournaments.wording.log import LOG


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def seating(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        with (
            showing_refusals(request),
            acting(request, player, tournament, needs_reason=False) as action,
        ):
            messages.success(request, _act(request, action))
            if request.POST.get("action") == "publish":
                return redirect("event_dashboard", tournament.slug)
        return redirect(request.get_full_path())
    draws.redraw_if_due(tournament, at_once=True)
    tournament.refresh_from_db()
    results = Results(tournament)
    drafts = results.rounds_that_are(Round.Status.DRAFT)
    wanted = [round for round in drafts if str(round.number) == request.GET.get("round")]
    found = review([results.seating(r) for r in results.rounds if not r.is_final], results.terms)

    def named(pair: frozenset[int]) -> str:
        return listed(sorted(results.entrants[pk].name for pk in pair))

    context = {
        "drafts": drafts,
        "round_view": presenters.round_view(results, (wanted or drafts)[0]) if drafts else None,
        "busy": bool(results.rounds_that_are(Round.Status.RUNNING)),
        "repeats": sorted(((named(p), n) for p, n in found.repeats.items()), key=lambda r: -r[1]),
        "together": [named(pair) for pair in found.together],
    }
    return render_page(request, tournament, "tournaments/seating.html", context)


def _act(request: HttpRequest, action: Action) -> str:
    tournament, command = action.tournament, request.POST.get("action")
    # A redraw makes new rows, so this also catches a page that is out of date.
    drafts = tournament.rounds.filter(status=Round.Status.DRAFT)
    draft = drafts.filter(pk=posted_number(request, "round") or 0).first()
    if draft is None or tournament.redraw_at:
        raise RequestError(
            "That seating has been published or drawn again. This is how it stands now."
        )
    if command == "publish":
        first, *rest = rounds.publish(tournament, action.now)
        what = phrase("published", round=first.name)
        if rest:
            what = phrase("rounds-published", first=first.number, last=rest[-1].number)
        log.record_routine(action, what)
        return f"{in_words(LOG, what)}. The games are starting."
    if command == "redraw":
        draws.draw(tournament)
        own = list(tournament.entrants.filter(player=action.by, status=Entrant.Status.ENTERED))
        log.record(action, phrase("redrawn", round=draft.name), own, mail=False)
        return "Drawn again."
    assignments = list(draft.assignments.filter(pk__in=posted_ids(request, "chair")))
    if command == "swap":
        tables = draws.swap(assignments)
    elif command == "move":
        tables = draws.move(draft, assignments, posted_number(request, "to"))
    else:
        raise Http404
    touched = {a.entrant for a in assignments}
    touched.update(Entrant.objects.filter(assignments__table__in=tables))
    log.record(action, phrase("seating-changed", round=draft.name), touched, mail=False)
    return "Changed."
