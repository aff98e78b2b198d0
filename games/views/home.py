"""A player's games: the front page, how many wait on them, and the way to the next."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.queries import access, summaries
from games.views.helpers import for_player

PAGE_SIZE = 60


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(player := request.user, Player):
        return render(request, "games/welcome.html")
    games = summaries.games_for_summaries(player)
    page = Paginator(games, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"page": page, "games": [summaries.summary(game, player) for game in page]}
    context["gone"] = [] if page.has_previous() else summaries.lately_gone(player, timezone.now())
    return render(request, "games/home.html", context)


@require_safe
@never_cache
@for_player
def waiting_count(request: HttpRequest, player: Player) -> HttpResponse:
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
