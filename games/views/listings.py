"""The lobby: listed games to join or to watch."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.reading import listings
from games.views.access import asked_title

PAGE_SIZE = 12


@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    watching = request.GET.get("show") == "running"
    title = asked_title(request) if request.GET.get("title") else None
    only = {"title": title.id} if title else {}
    joinable = Paginator(listings.open_tables().filter(**only), PAGE_SIZE)
    running = Paginator(listings.running_tables().filter(**only), PAGE_SIZE)
    page = (running if watching else joinable).get_page(request.GET.get("page"))
    context = {
        "title": title,
        "watching": watching,
        "open_count": joinable.count,
        "running_count": running.count,
        "page": page,
        "listings": [listings.listing(game, request.user.pk) for game in page],
    }
    return render(request, "games/tables.html", context)
