"""The organiser's list of entrants: importing, admitting, penalising and keeping apart."""

import re
from datetime import timedelta
from decimal import Decimal

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from games import rate_limits
from games.engines.core.phrases import count
from games.errors import RequestError
from tournaments import draws, entrant_list, entries, posting
from tournaments.entrant_list import Listed, Problem
from tournaments.forms import MOST_ENTRANTS
from tournaments.models import Entrant, Tournament
from tournaments.organiser import actions
from tournaments.organiser.actions import Action
from tournaments.results import Results
from tournaments.views.access import acting, for_organiser, posted_ids, reported
from tournaments.views.public import frame

LISTS_AN_HOUR = 30
_ONE_BY_ONE, _BATCH = ("penalise", "remove", "admit"), 20
_ORDER = ("entered", "waiting", "invited", "withdrawn", "declined")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def entrants(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    if request.method == "POST":
        action = request.POST.get("action", "")
        reasoned = action in ("penalise", "remove", "announce")
        ids, done = posted_ids(request, "entrant"), 0
        with reported(request):
            for batch in _batches(ids) if action in _ONE_BY_ONE else [ids]:
                with acting(request, player, event, needs_reason=reasoned) as order:
                    _act(request, order, action, batch, done)
                done += len(batch)
            messages.success(request, "Done.")
        if 0 < done < len(ids):
            messages.success(request, f"Done for the first {done} names.")
        return redirect(request.path)
    results = Results(event)
    context = {
        "groups": [(Entrant.Status(status).label, results.having(status)) for status in _ORDER],
        "anyone": bool(results.entrants),
        "apart": event.kept_apart.select_related("one__player", "other__player"),
        "open": entries.takes_entries(event),
        "link": f"{settings.RALLY_BASE_URL}{event.get_absolute_url()}",
    }
    return render(request, "tournaments/entrants.html", frame(request, event) | context)


def _batches(ids: list[int]) -> list[list[int]]:
    """Each is a transaction: taking out a thousand entrants in one would hold up the site."""
    return [ids[start : start + _BATCH] for start in range(0, len(ids) or 1, _BATCH)]


def _act(request: HttpRequest, order: Action, action: str, ids: list[int], done: int) -> None:
    event = order.event
    if pairs := posted_ids(request, "reunite"):
        for pair in event.kept_apart.filter(pk__in=pairs):
            _log_pair(order, "A pair may meet again", [pair.one, pair.other])
            pair.delete()
        return None
    chosen = list(event.entrants.filter(pk__in=ids).select_related("player"))
    if not chosen:
        raise RequestError("Nothing was done: tick at least one name.")
    if action == "apart":
        return _keep_apart(order, chosen)
    if action == "announce":
        return actions.announce(order, chosen, to_all=False)
    if action not in _ONE_BY_ONE:
        raise Http404
    points = _points(request) if action == "penalise" else Decimal(0)
    for entrant in chosen:
        try:
            if action == "penalise":
                actions.penalise(order, entrant, points)
            else:
                (actions.remove if action == "remove" else actions.admit)(order, entrant)
        except RequestError as error:
            nothing = "Nothing more" if done else "Nothing"
            raise RequestError(f"{nothing} was done, because of {entrant}. {error}") from error
    return None


def _points(request: HttpRequest) -> Decimal:
    text = request.POST.get("points", "").strip().replace(",", ".")
    if not re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]{1,2})?", text) or not Decimal(text):
        raise RequestError("Nothing was done: give the points to take away, such as 1 or 0.5.")
    return Decimal(text)


def _keep_apart(order: Action, chosen: list[Entrant]) -> None:
    if len(chosen) != 2:
        raise RequestError("Nothing was done: tick exactly two names to keep them apart.")
    event = order.event
    if not event.kept_apart.filter(Q(one__in=chosen) & Q(other__in=chosen)).exists():
        event.kept_apart.create(one=chosen[0], other=chosen[1])
        _log_pair(order, "A pair is kept apart", chosen)
        draws.redraw(event)


def _log_pair(order: Action, what: str, pair: list[Entrant]) -> None:
    """Neither is named or told, since one of them may have asked for it in confidence."""
    own = any(entrant.player == order.by for entrant in pair)
    posting.log(order.event, order.by, what, order.why, [], order.now, own_table=own)


@require_POST
@for_organiser
def import_list(request: HttpRequest, player: Player, event: Tournament) -> HttpResponse:
    """A preview first. Its page carries the list, so nothing is kept until it is confirmed."""
    with reported(request):
        _count_reading(request, player)
        found = _read(request)
        objections = entries.objections(event, found.entrants)
        fresh = [entry for entry in found.entrants if entry.email not in objections]
        if event.entrants.count() + len(fresh) > 2 * MOST_ENTRANTS:
            raise RequestError(f"An event's list holds {2 * MOST_ENTRANTS:,} people. Import fewer.")
        if "confirm" not in request.POST:
            problems = [
                Problem(e.row, e.email, objections[e.email])
                for e in found.entrants
                if e.email in objections
            ]
            context = {
                "fresh": fresh,
                "encoding_note": found.encoding_note,
                "problems": sorted([*found.problems, *problems], key=lambda problem: problem.row),
                "carried": "\n".join(map(_line, fresh)),
            }
            return render(request, "tournaments/import.html", frame(request, event) | context)
        with acting(request, player, event, needs_reason=False) as order:
            if sent := entries.invite(event, player, fresh):
                posting.log(event, player, f"{count(sent, 'invitation')} sent", "", [], order.now)
        messages.success(
            request, f"{count(sent, 'invitation')} queued, within the day's mail allowance."
        )
    return redirect("event_entrants", event.slug)


def _count_reading(request: HttpRequest, player: Player) -> None:
    """Confirmations are counted apart, so that the last preview allowed can be confirmed."""
    rate_limits.spend(
        f"lists:{player.pk}:{'confirm' in request.POST}",
        limit=LISTS_AN_HOUR,
        per=timedelta(hours=1),
        refusal=f"You have imported {LISTS_AN_HOUR} lists this hour. Try again later.",
    )


def _line(entry: Listed) -> str:
    return f"{entry.email} {entry.name}"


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
