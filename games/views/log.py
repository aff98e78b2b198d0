"""A game's full log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.queries import log
from games.queries.table import table
from games.views.helpers import for_player, game_or_404


@require_safe
@never_cache
@for_player
def page(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    if not game.phase_number:
        return redirect(game)
    view, newest_first = table(game, seat), request.GET.get("order") != "oldest"
    rounds = log.rounds(game, seat, view.names, newest_first=newest_first)
    context = {"table": view, "rounds": rounds, "newest_first": newest_first}
    return render(request, "games/log.html", context)
