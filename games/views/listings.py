"""The Tables page: public games to join or to watch."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.models import Game
from games.queries import listings
from games.views.helpers import asked_title

PAGE_SIZE = 12
# Of each kind, the newest. Counting them all would slow the page as the site grew.
MOST_LISTED = 1200


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    watching = request.GET.get("show") == "running"
    title = asked_title(request) if request.GET.get("title") else None
    only = {"title": title.id} if title else {}
    viewer = request.user if isinstance(request.user, Player) else None
    joinable = _pages(listings.open_tables(viewer).filter(**only))
    running = _pages(listings.running_tables(viewer).filter(**only))
    page = (running if watching else joinable).get_page(request.GET.get("page"))
    context = {
        "title": title,
        "watching": watching,
        "open_count": joinable.count,
        "running_count": running.count,
        "most_listed": MOST_LISTED,
        "page": page,
        "listings": [listings.listing(game, request.user.pk) for game in page],
    }
    return render(request, "games/tables.html", context)


def _pages(games: QuerySet[Game]) -> "Paginator[Game]":
    pages = Paginator(games, PAGE_SIZE)
    pages.count = games.values("pk")[:MOST_LISTED].count()
    return pages
