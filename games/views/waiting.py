"""The games that wait on a player: how many, and the way to the next."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.queries import access
from games.views.helpers import for_player, never_stored


@require_safe
@never_stored
@for_player
def count(request: HttpRequest, player: Player) -> HttpResponse:
    """For the count in a tab's title. Hidden tabs ask too, so it does not record presence."""
    return HttpResponse(str(access.awaited_hands(player).count()), "text/plain")


@require_safe
@for_player
def next_game(request: HttpRequest, player: Player) -> HttpResponse:
    names = access.waiting_game_names(player)
    if (after := request.GET.get("after", "").lower()) in names:
        # Wrap round, so that skipping one game after another reaches them all.
        place = names.index(after)
        names = names[place + 1 :] + names[:place]
    if names:
        return redirect("game", names[0])
    messages.info(request, f"No {'other ' if after else ''}game is waiting on you.")
    return redirect("home")
