"""The organiser's dashboard, and the actions on the whole tournament that are taken from it."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from games.engines.core.phrases import count, phrase
from games.errors import RequestError
from games.views.helpers import is_htmx, posted_number
from tournaments import entries, log, names, rounds
from tournaments.log import Action
from tournaments.models import Entrant, Tournament
from tournaments.organiser import actions, dismissals, messaging
from tournaments.organiser.overview import Overview
from tournaments.results import Results
from tournaments.schedule import LONGEST_ROUND, date_in_words
from tournaments.views.helpers import amount, for_organiser, render_page
from tournaments.views.posting import Typed, acting, answer_form, ask_first, named, take_typed


@require_safe
@never_cache
@for_organiser
def dashboard(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    results = Results(tournament)
    overview = Overview(results, timezone.now())
    context: dict[str, object] = {"results": results, "overview": overview, "typed": Typed()}
    if is_htmx(request):
        return render_page(request, tournament, "tournaments/progress.html", context)
    context["typed"] = take_typed(request)
    context["spread"], context["slowest"] = overview.charts()
    context["invited"] = len(results.entrants_that_are(Entrant.Status.INVITED))
    context["checked_in"] = sum(entrant.checked_in for entrant in results.field)
    return render_page(request, tournament, "tournaments/dashboard.html", context)


@require_POST
@for_organiser
def act_on_tournament(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    page = then = reverse("event_dashboard", args=[tournament.slug])
    if request.POST.get("action") == "start" and not tournament.self_starting:
        then = reverse("event_seating", args=[tournament.slug])
    perform = partial(_dismiss if "dismiss" in request.POST else _act, request, player, tournament)
    return answer_form(request, tournament, perform, page, then=then)


def _act(request: HttpRequest, player: Player, tournament: Tournament) -> str:
    command = request.POST.get("action")
    needs_reason = command in ("announce", "hard-end", "answer")
    with acting(request, player, tournament, needs_reason=needs_reason) as action:
        match command:
            case "start":
                return _start(request, action)
            case "check-in":
                return _open_check_in(action)
            case "announce":
                return _announce(action)
            case "hard-end":
                end = actions.move_hard_end(action, amount(request, "days", LONGEST_ROUND))
                day = date_in_words(tournament, end)
                return f"The hard end is now {day}. Those who are still playing are told."
            case "answer":
                message = get_object_or_404(tournament.messages, pk=posted_number(request, "call"))
                messaging.answer(action, message)
                return f"Answer sent to {message.player.name}."
    raise Http404


def _start(request: HttpRequest, action: Action) -> str:
    tournament = action.tournament
    warnings = _start_warnings(action)
    rounds.start(tournament, action.now)
    log.record_routine(action, phrase("started"))
    field = count(tournament.entrants.filter(status=Entrant.Status.ENTERED).count(), "entrant")
    if tournament.self_starting:
        outcome = f"The games of its {field} begin at once, and its terms are then fixed."
    else:
        outcome = f"It starts with {field}, and its terms are then fixed."
    if warnings or tournament.self_starting:
        consequence = " ".join([*warnings, outcome])
        ask_first(request, "start", "Start the event now?", consequence, "Yes, start")
    if tournament.self_starting:
        return f"Started with {field}. The games are starting."
    return f"The first round is drawn for {field}. Its games begin when you publish it."


def _start_warnings(action: Action) -> list[str]:
    """How starting now would differ from what the entrants were told."""
    tournament, warnings = action.tournament, []
    planned = date_in_words(tournament, tournament.starts_at)
    if action.now < tournament.starts_at and planned != date_in_words(tournament, action.now):
        warnings.append(f"Entrants expect it on {planned}, and its dates would count from today.")
    if not tournament.check_in_open:
        return warnings + ["Check-in would be skipped."] * tournament.needs_check_in
    if absent := list(tournament.entered_or_waiting().filter(checked_in=False)):
        labels = names.in_events([tournament.pk])
        who = named([labels[entrant.pk] for entrant in absent], "person", "people")
        warnings.append(f"Not checked in, and so left out: {who}.")
    return warnings


def _open_check_in(action: Action) -> str:
    tournament = action.tournament
    if tournament.status != Tournament.Status.ENTRY:
        raise RequestError(f"{tournament} is past its check-in.")
    if tournament.check_in_open:
        raise RequestError("Check-in is open already.")
    entries.open_check_in(tournament)
    log.record_routine(action, phrase("check-in-opened"))
    asked = count(tournament.entered_or_waiting().count(), "person is", "people are")
    return f"Check-in is open, and {asked} asked."


def _announce(action: Action) -> str:
    tournament = action.tournament
    audience = list(tournament.entered_or_waiting())
    messaging.announce(action, audience, to_all=True)
    others = count(sum(entrant.player != action.by for entrant in audience), "person", "people")
    said = f"Announced to {others}, and put in the log."
    invited = tournament.entrants.filter(status=Entrant.Status.INVITED).count()
    if invited and entries.takes_entries(tournament):
        said += f" It was not sent to {count(invited, 'invitee')}: write to them under Entrants."
    return said


def _dismiss(request: HttpRequest, player: Player, tournament: Tournament) -> str:
    concerns = Overview(Results(tournament), timezone.now()).concerns
    concern = next((c for c in concerns if c.occasion == request.POST["dismiss"]), None)
    if concern is None:
        raise RequestError("That has changed or cleared since. This is how things stand now.")
    with acting(request, player, tournament, needs_reason=False):
        if concern.message_id:
            tournament.messages.filter(pk=concern.message_id).update(answered=True)
            return "Dismissed, with no answer sent."
        dismissals.dismiss(tournament, concern.occasion)
    return "Dismissed. It comes back only if something new happens."
