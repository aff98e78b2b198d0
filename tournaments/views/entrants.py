"""The organiser's list of entrants: writing to them, admitting, penalising and keeping apart."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from games.engines.core.phrases import count, phrase
from games.errors import RequestError
from tournaments import draws, entries, log, names
from tournaments.log import Action
from tournaments.models import Entrant, Tournament
from tournaments.organiser import actions, messaging
from tournaments.views.helpers import for_organiser, posted_ids, render_page
from tournaments.views.posting import (
    PartlyRefused,
    acting,
    answer_form,
    ask_first,
    first_few,
    named,
    take_typed,
)

Status = Entrant.Status
_BATCH = 20
_ORDER = (Status.ENTERED, Status.WAITING, Status.INVITED, Status.WITHDRAWN, Status.DECLINED)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@for_organiser
def entrants(request: HttpRequest, player: Player, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        perform = partial(_act, request, player, tournament)
        return answer_form(request, tournament, perform, request.path)
    everyone = names.entrants_of(tournament)
    headings = {status: status.label for status in _ORDER}
    was_asked = tournament.log.filter(what_phrase__kind="check-in-opened")
    if tournament.status != "entry" and (tournament.needs_check_in or was_asked.exists()):
        headings[Status.WITHDRAWN] = "Withdrawn, or did not check in"
    groups = [
        (heading, [e for e in everyone.values() if e.status == status and not e.barred])
        for status, heading in headings.items()
    ]
    context = {
        "groups": [*groups, ("Taken out", [e for e in everyone.values() if e.barred])],
        "everyone": everyone,
        "apart": tournament.kept_apart.all(),
        "open": entries.takes_entries(tournament),
        "link": f"{settings.RALLY_BASE_URL}{tournament.get_absolute_url()}",
        "typed": take_typed(request),
    }
    return render_page(request, tournament, "tournaments/entrants.html", context)


def _act(request: HttpRequest, player: Player, tournament: Tournament) -> str:
    command, ids = request.POST.get("action", ""), set(posted_ids(request, "entrant"))
    if pairs := posted_ids(request, "reunite"):
        with acting(request, player, tournament, needs_reason=False) as action:
            return _reunite(action, pairs)
    labels = {pk: name for pk, name in names.in_events([tournament.pk]).items() if pk in ids}
    if not labels:
        raise RequestError("Nothing was done: tick at least one name.")
    if command == "admit":
        labels = _not_yet_in(tournament, labels)
    if command in ("penalise", "remove", "admit"):
        return _one_by_one(request, player, tournament, labels)
    with acting(request, player, tournament, needs_reason=command == "announce") as action:
        chosen = _load(tournament, labels)
        if command == "apart":
            return _keep_apart(action, chosen)
        if command not in ("announce", "invite"):
            raise Http404
        send = messaging.message if command == "announce" else messaging.chase
        sent, refused = send(action, chosen)
    chased = "Reminder sent" if tournament.check_in_open else "Invitation sent again"
    what = "Message sent" if command == "announce" else chased
    said = f"{what} to {count(sent, 'person', 'people')}."
    if not refused:
        return said
    if sent:
        messages.success(request, said)
    lead = "Not sent to all." if sent else "Nothing was sent."
    reasons = first_few([f"{labels[pk]}: {reason}" for pk, reason in refused.items()])
    raise PartlyRefused(f"{lead} {reasons}", "entrant", refused)


def _not_yet_in(tournament: Tournament, labels: dict[int, str]) -> dict[int, str]:
    entered = tournament.entrants.filter(status=Status.ENTERED)
    if tournament.status == Tournament.Status.ENTRY:
        entered = entered.filter(checked_in=True)
    done = set(entered.values_list("pk", flat=True))
    if not (left := {pk: name for pk, name in labels.items() if pk not in done}):
        raise RequestError("Nothing was done: they are in the event already.")
    return left


def _load(tournament: Tournament, labels: dict[int, str]) -> list[Entrant]:
    chosen = list(tournament.entrants.filter(pk__in=labels).select_related("player"))
    for entrant in chosen:
        entrant.label = labels[entrant.pk]
    return chosen


def _one_by_one(
    request: HttpRequest, player: Player, tournament: Tournament, labels: dict[int, str]
) -> str:
    """A batch is a transaction: taking out a thousand entrants in one would hold up the site."""
    command = request.POST["action"]
    # Only those who are entered have a draft drawn again, which must be asked before any batch.
    entered = set(tournament.entrants.filter(status=Status.ENTERED).values_list("pk", flat=True))
    ids = sorted(labels, key=lambda pk: pk not in entered)
    perform, sentence = _entrant_action(request, command)

    def who(some: list[int]) -> str:
        return named([labels[pk] for pk in some], "person", "people")

    for start in range(0, len(ids), _BATCH):
        batch = {pk: labels[pk] for pk in ids[start : start + _BATCH]}
        with acting(request, player, tournament, needs_reason=command != "admit") as action:
            for entrant in _load(tournament, batch):
                try:
                    perform(action, entrant)
                except RequestError as error:
                    if start:
                        messages.success(request, sentence.format(who=who(ids[:start])))
                    nothing = "Nothing more" if start else "Nothing"
                    refusal = f"{nothing} was done, because of {entrant}. {error}"
                    raise PartlyRefused(refusal, "entrant", ids[start:]) from error
            if command == "remove":
                ask_first(
                    request,
                    "remove",
                    f"Take {who(ids)} out of the event?",
                    "Their running games are resigned and they rank last. An invitation is "
                    "withdrawn without a mail. Only an organiser can let them back in.",
                    "Yes, take them out",
                )
    return sentence.format(who=who(ids))


def _entrant_action(
    request: HttpRequest, command: str
) -> tuple[Callable[[Action, Entrant], None], str]:
    """With the sentence that says what it did."""
    if command == "remove":
        return actions.remove, "Took {who} out of the event."
    if command == "admit":
        return actions.admit, "Admitted or checked in {who}."
    points = _points(request)
    size = f"{abs(points).normalize():f} point{'s' * (abs(points) != 1)}"
    sentence = f"Took {size} from {{who}}." if points > 0 else f"Gave {size} to {{who}}."
    return partial(actions.penalise, points=points), sentence


def _points(request: HttpRequest) -> Decimal:
    text = request.POST.get("points", "").strip().replace(",", ".")
    if not re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]{1,2})?", text) or not Decimal(text):
        raise RequestError("Nothing was done: give the points to take away, such as 1 or 0.5.")
    return Decimal(text)


def _keep_apart(action: Action, chosen: list[Entrant]) -> str:
    if len(chosen) != 2:
        raise RequestError("Nothing was done: tick exactly two names to keep them apart.")
    tournament, (one, other) = action.tournament, chosen
    if tournament.kept_apart.filter(Q(one__in=chosen) & Q(other__in=chosen)).exists():
        raise RequestError(f"{one} and {other} are kept apart already.")
    tournament.kept_apart.create(one=one, other=other)
    _log_pair(action, "kept-apart", chosen)
    draws.mark_outdated(tournament)
    return f"{one} and {other} are kept apart in rounds not yet published. Neither is told."


def _reunite(action: Action, ids: list[int]) -> str:
    if not (pairs := list(action.tournament.kept_apart.filter(pk__in=ids))):
        raise RequestError("They may meet already.")
    for pair in pairs:
        _log_pair(action, "reunited", [pair.one, pair.other])
        pair.delete()
    return f"{count(len(pairs), 'pair')} may meet again, from the next draw."


def _log_pair(action: Action, kind: str, pair: list[Entrant]) -> None:
    """Neither is named or told, since one of them may have asked for it in confidence."""
    own = any(entrant.player == action.by for entrant in pair)
    log.record(action, phrase(kind), own_table=own)
