"""A player's page, as other players see it."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts import blocks
from accounts.models import Player
from games.queries import player_stats, reliability, solo
from games.views.helpers import for_player

PAGE_SIZE = 20


@require_safe
@for_player
def player_page(request: HttpRequest, viewer: Player, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk, is_active=True)
    games = player_stats.finished_games(player, viewer=viewer)
    page = Paginator(games, PAGE_SIZE).get_page(request.GET.get("page"))
    records = player_stats.stats(player)
    # The `Player` stays out of the template, since it holds their address.
    context = {
        "player_id": player.pk,
        "name": player.name,
        "joined": player.joined,
        "is_me": player == viewer,
        "is_blocked": pk in blocks.blocked_ids(viewer),
        "records": records,
        "bests": solo.bests(player.pk),
        "reliability": reliability.reliability(player),
        "unseen": sum(record.played for record in records) - games.filter(void=False).count(),
        "page": page,
        "finishes": [player_stats.finished_game(game, player) for game in page],
    }
    return render(request, "games/player.html", context)
