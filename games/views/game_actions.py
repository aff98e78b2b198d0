"""Buttons that are not moves: nudges, agreements, cover, notes, leaving and coming back."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.clock import cover, nudges, pauses
from games.errors import RequestError
from games.lobby import cancellation, creation, invitations
from games.play import control
from games.play.hosting import agreements
from games.views.absences import posted_period
from games.views.forms import posted_invitee
from games.views.helpers import (
    for_player,
    game_or_404,
    is_htmx,
    posted_number,
    run_and_flash,
    with_sheet,
)

LONGEST_NOTE = 5000


@require_POST
@for_player
def act(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, now = game_or_404(name, player)[0], timezone.now()
    shown = request.POST.get("request", "")
    actions: dict[str, Callable[[], str]] = {
        "nudge": lambda: nudges.nudge(game, player, now),
        "pause": lambda: pauses.ask(game, player, posted_number(request, "days"), now),
        "resume": lambda: pauses.resume(game, player, now),
        "agree": lambda: agreements.answer(game, player, shown, now, agrees=True),
        "refuse": lambda: agreements.answer(game, player, shown, now, agrees=False),
        "call-off": lambda: cancellation.call_off(game, player, now),
        "cover": lambda: cover.book(player, game, posted_period(request, player, now), now),
        "resign": lambda: control.resign(game, player, now),
        "back": lambda: control.take_back(game, player, now),
        "invite": lambda: invitations.invite_substitute(
            game, player, posted_invitee(request.POST, player), posted_number(request, "seat")
        ),
    }
    if (action := actions.get(request.POST.get("action", ""))) is None:
        raise Http404
    run_and_flash(request, action)
    return redirect(game)


@require_POST
@for_player
def rematch(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game = game_or_404(name, player)[0]
    try:
        level = request.POST.get("bot", "")
        return redirect(creation.rematch(game, player, timezone.now(), level=level, on_page=True))
    except RequestError as error:
        messages.error(request, str(error))
        return redirect(game)


@require_POST
@for_player
def note(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game = game_or_404(name, player)[0]
    text = request.POST.get("note", "").replace("\0", "").replace("\r\n", "\n")
    if len(text) > LONGEST_NOTE:
        message = f"Not saved: a note is limited to {LONGEST_NOTE:,} characters. Shorten it."
    else:
        player.notes.update_or_create(game=game, defaults={"text": text})
        message = "Note saved."
    if is_htmx(request):
        return HttpResponse(message)
    messages.info(request, message)
    return redirect(with_sheet(game, "notes"))
