"""Looking over a seating, changing it, and publishing it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from games.engines.core.phrases import listed
from games.errors import RequestError
from games.views.helpers import posted_number
from tournaments import draws, posting, presenters, rounds
from tournaments.models import Entrant, Round, Tournament
from tournaments.organiser.actions import Action
from tournaments.results import Results
from tournaments.seating.review import review
from tournaments.views.access import acting, for_organiser, posted_ids, reported
from tournaments.views.public import frame


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def seating(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    if request.method == "POST":
        with reported(request), acting(request, player, event, needs_reason=False) as order:
            messages.success(request, _act(request, order))
            if request.POST.get("action") == "publish":
                return redirect("event_dashboard", event.slug)
        return redirect(request.get_full_path())
    draws.catch_up(event, at_once=True)
    event.refresh_from_db()
    results = Results(event)
    drafts = results.rounds_that_are(Round.Status.DRAFT)
    wanted = [round for round in drafts if str(round.number) == request.GET.get("round")]
    found = review([results.seating(r) for r in results.rounds if not r.is_final], results.terms)

    def named(pair: frozenset[int]) -> str:
        return listed(sorted(results.entrants[pk].name for pk in pair))

    context = {
        "drafts": drafts,
        "drawn": presenters.drawn(results, (wanted or drafts)[0]) if drafts else None,
        "busy": bool(results.rounds_that_are(Round.Status.RUNNING)),
        "repeats": sorted(((named(p), n) for p, n in found.repeats.items()), key=lambda r: -r[1]),
        "together": [named(pair) for pair in found.together],
    }
    return render(request, "tournaments/seating.html", frame(request, event) | context)


def _act(request: HttpRequest, order: Action) -> str:
    event, action = order.event, request.POST.get("action")
    # A redraw makes new rows, so this also catches a page that is out of date.
    draft = event.rounds.filter(pk=posted_number(request, "round") or 0, status="draft").first()
    if draft is None or event.redraw_at:
        raise RequestError(
            "That seating has been published or drawn again. This is how it stands now."
        )
    if action == "publish":
        first, *rest = rounds.publish(event, order.now)
        what = (
            f"Rounds {first.number} to {rest[-1].number} published"
            if rest
            else f"{first} published"
        )
        posting.log(event, order.by, what, "", [], order.now, for_everyone=True)
        return f"{what}. The games are starting."
    if action == "redraw":
        draws.draw(event)
        own = list(event.entrants.filter(player=order.by, status=Entrant.Status.ENTERED))
        posting.log(event, order.by, f"{draft}: drawn again", order.why, own, order.now, mail=False)
        return "Drawn again."
    chairs = list(draft.chairs.filter(pk__in=posted_ids(request, "chair")))
    if action == "swap":
        tables = draws.swap(chairs)
    elif action == "move":
        tables = draws.move(draft, chairs, posted_number(request, "to"))
    else:
        raise Http404
    touched = {*Entrant.objects.filter(chairs__table__in=tables), *(c.entrant for c in chairs)}
    posting.log(
        event, order.by, f"{draft}: seating changed", order.why, touched, order.now, mail=False
    )
    return "Changed."
