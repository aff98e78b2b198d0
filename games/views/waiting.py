"""The way to the next game that waits on a player."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.queries import access


@require_safe
@login_required
def next_game(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, Player)
    names = access.waiting_game_names(request.user)
    if (after := request.GET.get("after", "").lower()) in names:
        # Going round, so that skipping one game after another reaches them all.
        place = names.index(after)
        names = names[place + 1 :] + names[:place]
    if names:
        return redirect("game", names[0])
    messages.info(request, f"No {'other ' if after else ''}game is waiting on you.")
    return redirect("home")
