"""Looking over a seating, changing it, and publishing it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from games.engines.core.phrases import count, in_words, listed, phrase
from games.errors import RequestError
from games.views.helpers import posted_number
from tournaments import draws, log, names, presenters, rounds
from tournaments.log import Action
from tournaments.models import Entrant, Round, Tournament
from tournaments.results import Results
from tournaments.seating.review import review
from tournaments.views.helpers import for_organiser, posted_ids, render_page
from tournaments.views.posting import acting, answer_form, named, take_typed
from tournaments.wording.log import LOG


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def seating(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        is_publishing = request.POST.get("action") == "publish"
        then = reverse("event_dashboard", args=[tournament.slug]) if is_publishing else ""

        def perform() -> str:
            with acting(request, player, tournament, needs_reason=False) as action:
                return _act(request, action)

        return answer_form(request, tournament, perform, request.get_full_path(), then=then)
    draws.redraw_if_due(tournament, at_once=True)
    tournament.refresh_from_db()
    changes = _changes(tournament)  # Counted first, so that it is never newer than the page.
    results = Results(tournament)
    drafts = results.rounds_that_are(Round.Status.DRAFT)
    wanted = [round for round in drafts if str(round.number) == request.GET.get("round")]
    found = review([results.seating(r) for r in results.rounds if not r.is_final], results.terms)

    def both(pair: frozenset[int]) -> str:
        return listed(sorted(results.entrants[pk].name for pk in pair))

    context = {
        "drafts": drafts,
        "changes": changes,
        "round_view": presenters.round_view(results, (wanted or drafts)[0]) if drafts else None,
        "busy": bool(results.rounds_that_are(Round.Status.RUNNING)),
        "repeats": sorted(((both(p), n) for p, n in found.repeats.items()), key=lambda r: -r[1]),
        "typed": take_typed(request),
        "together": [both(pair) for pair in found.together],
    }
    return render_page(request, tournament, "tournaments/seating.html", context)


def _changes(tournament: Tournament) -> int:
    """How many have been made by hand. A page sends it back, to show that it has seen them all."""
    return tournament.log.filter(what_phrase__kind="seating-changed").count()


def _act(request: HttpRequest, action: Action) -> str:
    tournament, command = action.tournament, request.POST.get("action")
    # A redraw makes new rows, so this also catches a page that is out of date.
    drafts = tournament.rounds.filter(status=Round.Status.DRAFT)
    draft = drafts.filter(pk=posted_number(request, "round") or 0).first()
    if draft is None or tournament.redraw_at:
        raise RequestError(
            "That seating has been published or drawn again. This is how it stands now."
        )
    if posted_number(request, "changes") not in (None, _changes(tournament)):
        raise RequestError(
            "Nothing was done: the seating was changed meanwhile. This is how it stands now."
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
        return f"Every table of {count(drafts.count(), 'round')} is drawn again."
    return _change(request, action, draft)


def _change(request: HttpRequest, action: Action, draft: Round) -> str:
    command = request.POST.get("action")
    if command == "change":  # Enter was pressed.
        command = "move" if request.POST.get("to") else "swap"
    assignments = list(draft.assignments.filter(pk__in=posted_ids(request, "chair")))
    labels = names.in_events([action.tournament.pk])
    who = named([labels[a.entrant_id] for a in assignments], "person", "people")
    if command == "swap":
        tables, said = draws.swap(assignments), f"Swapped {who}."
    elif command == "move":
        number = posted_number(request, "to")
        tables, said = draws.move(draft, assignments, number), f"Moved {who} to table {number}."
    else:
        raise Http404
    draft.changed_by_hand = True
    draft.save(update_fields=["changed_by_hand"])
    touched = {a.entrant for a in assignments}
    touched.update(Entrant.objects.filter(assignments__table__in=tables))
    log.record(action, phrase("seating-changed", round=draft.name), touched, mail=False)
    return said
