"""The organiser's list of entrants: importing, admitting, penalising and keeping apart."""

import re
from datetime import timedelta
from decimal import Decimal

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from games import rate_limits
from games.engines.core.phrases import count, phrase
from games.errors import RequestError
from tournaments import draws, entrant_list, entries, log
from tournaments.entrant_list import Listed, Problem
from tournaments.forms import MOST_ENTRANTS
from tournaments.log import Action
from tournaments.models import Entrant, Tournament
from tournaments.organiser import actions
from tournaments.results import Results
from tournaments.views.helpers import (
    acting,
    for_organiser,
    posted_ids,
    render_page,
    showing_refusals,
)

LISTS_AN_HOUR = 30
_ONE_BY_ONE, _BATCH = ("penalise", "remove", "admit"), 20
_ORDER = ("entered", "waiting", "invited", "withdrawn", "declined")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def entrants(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        command = request.POST.get("action", "")
        needs_reason = command in ("penalise", "remove", "announce")
        ids, done = posted_ids(request, "entrant"), 0
        with showing_refusals(request):
            for batch in _batches(ids) if command in _ONE_BY_ONE else [ids]:
                with acting(request, player, tournament, needs_reason=needs_reason) as action:
                    _act(request, action, command, batch, done)
                done += len(batch)
            messages.success(request, "Done.")
        if 0 < done < len(ids):
            messages.success(request, f"Done for the first {done} names.")
        return redirect(request.path)
    results = Results(tournament)
    context = {
        "groups": [
            (Entrant.Status(status).label, results.entrants_that_are(status)) for status in _ORDER
        ],
        "anyone": bool(results.entrants),
        "apart": tournament.kept_apart.select_related("one__player", "other__player"),
        "open": entries.takes_entries(tournament),
        "link": f"{settings.RALLY_BASE_URL}{tournament.get_absolute_url()}",
    }
    return render_page(request, tournament, "tournaments/entrants.html", context)


def _batches(ids: list[int]) -> list[list[int]]:
    """Each is a transaction: taking out a thousand entrants in one would hold up the site."""
    return [ids[start : start + _BATCH] for start in range(0, len(ids) or 1, _BATCH)]


def _act(request: HttpRequest, action: Action, command: str, ids: list[int], done: int) -> None:
    tournament = action.tournament
    if pairs := posted_ids(request, "reunite"):
        for pair in tournament.kept_apart.filter(pk__in=pairs):
            _log_pair(action, "reunited", [pair.one, pair.other])
            pair.delete()
        return None
    chosen = list(tournament.entrants.filter(pk__in=ids).select_related("player"))
    if not chosen:
        raise RequestError("Nothing was done: tick at least one name.")
    if command == "apart":
        return _keep_apart(action, chosen)
    if command == "announce":
        return actions.announce(action, chosen, to_all=False)
    if command not in _ONE_BY_ONE:
        raise Http404
    points = _points(request) if command == "penalise" else Decimal(0)
    for entrant in chosen:
        try:
            if command == "penalise":
                actions.penalise(action, entrant, points)
            elif command == "remove":
                actions.remove(action, entrant)
            else:
                actions.admit(action, entrant)
        except RequestError as error:
            nothing = "Nothing more" if done else "Nothing"
            raise RequestError(f"{nothing} was done, because of {entrant}. {error}") from error
    return None


def _points(request: HttpRequest) -> Decimal:
    text = request.POST.get("points", "").strip().replace(",", ".")
    if not re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]{1,2})?", text) or not Decimal(text):
        raise RequestError("Nothing was done: give the points to take away, such as 1 or 0.5.")
    return Decimal(text)


def _keep_apart(action: Action, chosen: list[Entrant]) -> None:
    if len(chosen) != 2:
        raise RequestError("Nothing was done: tick exactly two names to keep them apart.")
    tournament = action.tournament
    if not tournament.kept_apart.filter(Q(one__in=chosen) & Q(other__in=chosen)).exists():
        tournament.kept_apart.create(one=chosen[0], other=chosen[1])
        _log_pair(action, "kept-apart", chosen)
        draws.mark_outdated(tournament)


def _log_pair(action: Action, kind: str, pair: list[Entrant]) -> None:
    """Neither is named or told, since one of them may have asked for it in confidence."""
    own = any(entrant.player == action.by for entrant in pair)
    log.record(action, phrase(kind), own_table=own)


@require_POST
@for_organiser
def import_list(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    """A preview first. Its page carries the list, so nothing is kept until it is confirmed."""
    with showing_refusals(request):
        _limit_imports(request, player)
        found = _read(request)
        skipped = entries.reasons_to_skip(tournament, found.entrants)
        fresh = [entry for entry in found.entrants if entry.email not in skipped]
        if tournament.entrants.count() + len(fresh) > 2 * MOST_ENTRANTS:
            raise RequestError(f"An event's list holds {2 * MOST_ENTRANTS:,} people. Import fewer.")
        if "confirm" not in request.POST:
            problems = [
                Problem(e.row, e.email, skipped[e.email])
                for e in found.entrants
                if e.email in skipped
            ]
            context = {
                "fresh": fresh,
                "encoding_note": found.encoding_note,
                "problems": sorted([*found.problems, *problems], key=lambda problem: problem.row),
                "carried": "\n".join(f"{entry.email} {entry.name}" for entry in fresh),
            }
            return render_page(request, tournament, "tournaments/import.html", context)
        with acting(request, player, tournament, needs_reason=False) as action:
            if sent := entries.invite(tournament, player, fresh):
                what = phrase("invitations-sent", invitations=sent)
                log.record_routine(action, what, for_everyone=False)
        messages.success(
            request, f"{count(sent, 'invitation')} queued, within the day's mail allowance."
        )
    return redirect("event_entrants", tournament.slug)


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
