"""Who runs a tournament: adding and removing organisers, or calling it off."""

from datetime import timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts import blocks, players
from accounts.models import Player
from games import rate_limits
from games.engines.core.phrases import count, listed, phrase
from games.errors import RequestError
from games.views.forms import one_address
from tournaments import log, notices
from tournaments.log import Action
from tournaments.models import Tournament
from tournaments.organiser import cancellation
from tournaments.views.helpers import for_organiser, posted_ids
from tournaments.views.posting import acting, answer_form, ask_first

ORGANISERS_A_DAY = 30


@require_POST
@for_organiser
def organisers(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    page = then = reverse("event_settings", args=[tournament.slug])
    if tournament.organisers.filter(player=player, pk__in=posted_ids(request, "remove")).exists():
        then = tournament.get_absolute_url()

    def perform() -> str:
        command = request.POST.get("action")
        with acting(request, player, tournament, needs_reason=command == "cancel") as action:
            if command == "add":
                return _add_organiser(action, one_address(request.POST.get("email", "")))
            if command == "cancel":
                return _cancel(request, action)
            if ids := posted_ids(request, "remove"):
                return _remove_organisers(request, action, ids)
        raise Http404

    return answer_form(request, tournament, perform, page, then=then)


def _cancel(request: HttpRequest, action: Action) -> str:
    tournament = action.tournament
    cancellation.cancel(action)
    others = tournament.entered_or_waiting().exclude(player=action.by)
    told = count(others.count(), "person is", "people are")
    consequence = f"It ends for good, with no champion, and {told} told why."
    ask_first(request, "cancel", f"Call {tournament} off?", consequence, "Yes, call it off")
    return f"{tournament} is called off, and {told} told."


def _remove_organisers(request: HttpRequest, action: Action, ids: list[int]) -> str:
    organisers = action.tournament.organisers
    leaving = organisers.filter(pk__in=ids)
    if not (who := listed(organiser.player.name for organiser in leaving)):
        raise RequestError("They are not an organiser here.")
    leaving.delete()
    if not organisers.exists():
        raise RequestError("An event needs an organiser. Add another first.")
    consequence = "Only another organiser can add them again."
    ask_first(request, "remove", f"Remove {who} as organiser?", consequence, "Yes, remove")
    log.record_routine(action, phrase("organiser-removed"))
    return f"Removed {who} as organiser."


def _add_organiser(action: Action, email: str) -> str:
    tournament, player = action.tournament, players.find(email)
    # A block gets the same answer, so that it is not given away.
    is_blocked = player and player.pk in blocks.kept_apart_ids(action.by)
    if player is None or not player.is_active or player.is_guest or is_blocked:
        raise RequestError(
            f"{email} cannot be added. If they have no account here, ask them to sign in once."
        )
    organiser, is_new = tournament.organisers.get_or_create(player=player)
    if not is_new:
        raise RequestError(f"{player.name} is an organiser already.")
    # Each is mailed without being asked.
    rate_limits.spend(
        f"organisers:{action.by.pk}",
        limit=ORGANISERS_A_DAY,
        per=timedelta(days=1),
        refusal=f"You have added {ORGANISERS_A_DAY} organisers today. Try tomorrow.",
    )
    notice = phrase("made-organiser", by=action.by.pk)
    notices.to_player(tournament, player, f"organiser:{organiser.pk}", notice)
    log.record_routine(action, phrase("organiser-added"))
    return f"{player.name} is now an organiser, and is told."
