"""The guide's own buttons. None of them is a move."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.play import guide
from games.queries import sql
from games.queries.guide import guide as guide_view
from games.queries.table import table
from games.views.helpers import for_player, game_or_404, is_htmx, show_afresh, why_shut_out


@require_POST
@for_player
def act(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    if why := why_shut_out(game, seat, player):
        return show_afresh(request, game, why)
    if seat is None:
        raise Http404
    if key := request.POST.get("lesson"):
        guide.mark_read(player, game, key)
    match action := request.POST.get("action"):
        case "on" | "off":
            guide.switch(player, game, on=action == "on")
        case "suggest" | "always":
            guide.ask_for_suggestions(player, game, always=action == "always")
        case "stop":
            guide.stop_suggestions(player, game)
    if not is_htmx(request):
        return redirect(game)
    view, extras = table(game, seat), sql.page_extras(game, player)
    shown = guide_view(view, extras.guide_progress) if extras.is_newcomer else None
    return render(request, "games/table/guide.html", {"table": view, "guide": shown})
