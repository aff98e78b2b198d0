"""Inviting a list of people, from a file or pasted."""

from datetime import timedelta
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Player
from games import rate_limits
from games.engines.core.phrases import count, phrase
from games.errors import RequestError
from tournaments import entrant_list, invitations, log
from tournaments.entrant_list import Listed, Problem
from tournaments.forms import MOST_ENTRANTS
from tournaments.models import Tournament
from tournaments.views.helpers import for_organiser, render_page
from tournaments.views.posting import acting, answer_form

LISTS_AN_HOUR = 30


@require_POST
@for_organiser
def import_list(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    page = reverse("event_entrants", args=[tournament.slug])
    return answer_form(request, tournament, partial(_import, request, player, tournament), page)


def _import(request: HttpRequest, player: Player, tournament: Tournament) -> str | HttpResponse:
    """A preview first. Its page carries the list, so nothing is kept until it is confirmed."""
    _limit_imports(request, player)
    found = _read(request)
    skipped = invitations.reasons_to_skip(tournament, player, found.entrants, timezone.now())
    fresh = [entry for entry in found.entrants if entry.email not in skipped]
    if tournament.entrants.count() + len(fresh) > 2 * MOST_ENTRANTS:
        raise RequestError(f"An event's list holds {2 * MOST_ENTRANTS:,} people. Import fewer.")
    if "confirm" not in request.POST:
        problems = [
            Problem(e.row, e.email, skipped[e.email]) for e in found.entrants if e.email in skipped
        ]
        context = {
            "fresh": fresh,
            "encoding_note": found.encoding_note,
            "problems": sorted([*found.problems, *problems], key=lambda problem: problem.row),
            "carried": "\n".join(f"{entry.email} {entry.name}" for entry in fresh),
        }
        return render_page(request, tournament, "tournaments/import.html", context)
    with acting(request, player, tournament, needs_reason=False) as action:
        if not (sent := invitations.invite(tournament, player, fresh, action.now)):
            raise RequestError("Nobody was invited. Preview the list again to see why.")
        what = phrase("invitations-sent", invitations=sent)
        log.record_routine(action, what, for_everyone=False)
    return f"{count(sent, 'invitation')} queued, within the day's mail allowance."


def _limit_imports(request: HttpRequest, player: Player) -> None:
    """Confirmations are counted apart, so that the last preview allowed can be confirmed."""
    rate_limits.spend(
        f"lists:{player.pk}:{'confirm' in request.POST}",
        limit=LISTS_AN_HOUR,
        per=timedelta(hours=1),
        refusal=f"You have imported {LISTS_AN_HOUR} lists this hour. Try again later.",
    )


def _read(request: HttpRequest) -> entrant_list.EntrantList:
    try:
        if file := request.FILES.get("file"):
            return entrant_list.read(
                file.read(entrant_list.MAX_BYTES + 1), filename=file.name or ""
            )
        if not (text := request.POST.get("text", "")).strip():
            raise RequestError("Choose a file, or paste some names and addresses.")
        if "confirm" not in request.POST:
            return entrant_list.read_text(text)
        # The names were shown as they stand, so only the addresses are read again.
        names = dict(line.partition(" ")[::2] for line in text.splitlines())
        found = entrant_list.read_text("\n".join(names))
        listed = [Listed(e.row, names.get(e.email, ""), e.email) for e in found.entrants]
        return entrant_list.EntrantList(listed, [])
    except entrant_list.Unreadable as error:
        raise RequestError(str(error)) from error
