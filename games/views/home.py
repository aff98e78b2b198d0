"""The front page: a welcome for a visitor, and a player's games."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.queries import summaries

PAGE_SIZE = 60


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(player := request.user, Player):
        return render(request, "games/welcome.html")
    page = Paginator(summaries.games_for_summaries(player), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {"page": page, "games": [summaries.summary(game, player) for game in page]}
    return render(request, "games/home.html", context)
