"""Editing queued turns from a game's page."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.errors import RequestError
from games.play import presence, queue_edits
from games.play.queue_edits import Edit, Verb
from games.queries.outcome import Outcome, Refused
from games.queries.table import read_orders
from games.views.game import answer
from games.views.helpers import (
    compressed_for_htmx,
    for_player,
    game_or_404,
    posted_number,
    show_afresh,
    why_shut_out,
)

# A verb, then the turn and its option if it needs them: "remove 1 2".
_EDIT = re.compile(rf"({'|'.join(Verb)})(?: ([0-9]))?(?: ([0-9]))?")
_CONFIRMED = {
    Verb.ADD: "That turn is queued.",
    Verb.SAVE: "That is queued.",
    Verb.REMOVE: "That is off your queue.",
}


@require_POST
@compressed_for_htmx
@for_player
def edit(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    """With no `edit`, the request is a step button's, and adds to the plan."""
    game, seat = game_or_404(name, player)
    asked = _EDIT.fullmatch(request.POST.get("edit", Verb.STEP))
    if why := why_shut_out(game, seat, player):
        return show_afresh(request, game, why)
    if seat is None or not game.phase_number or asked is None:
        raise Http404
    verb, now, outcome = Verb(asked[1]), timezone.now(), Outcome()
    change = Edit(
        verb=verb,
        turn=int(asked[2] or 0),
        option=int(asked[3]) if asked[3] else None,
        reading=read_orders(game, request.POST.get("text", "")),
        version=posted_number(request, "version"),
        phase=posted_number(request, "phase") or 0,
    )
    presence.record_visit(seat, now)
    try:
        queue_edits.apply(seat, change, now)
    except RequestError as error:
        outcome.refused.append(Refused("", "illegal", str(error)))
    else:
        outcome.notes += [_CONFIRMED[verb]] if verb in _CONFIRMED else []
    in_the_list = verb in (Verb.ADD, Verb.REMOVE, Verb.RAISE)
    return answer(request, game, seat, player, outcome, edited_queue=in_the_list)
