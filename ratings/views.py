"""Each title's leaderboard, open to anyone."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engines import registry
from games.queries import reliability
from games.views.helpers import title_or_404
from ratings import leaderboards, updates

PAGE_SIZE = 50


@require_safe
def leaderboard(request: HttpRequest, title: str = registry.DEFAULT.id) -> HttpResponse:
    found = title_or_404(title)
    boards = {
        "ranked": leaderboards.board(title, provisional=False),
        "provisional": leaderboards.board(title, provisional=True),
    }
    pages = {name: Paginator(board, PAGE_SIZE) for name, board in boards.items()}
    counts = {name: paginator.count for name, paginator in pages.items()}
    if (show := request.GET.get("show", "")) not in boards:
        # A young site has nobody ranked, and should not open on an empty table.
        show = "provisional" if counts["provisional"] and not counts["ranked"] else "ranked"
    page, viewer = pages[show].get_page(request.GET.get("page")), request.user.pk
    offset = (page.number - 1) * PAGE_SIZE
    own = leaderboards.ratings_of(viewer) if viewer else []
    context = {
        "title": found,
        "titles": list(registry.TITLES.values()),
        "counts": counts,
        "show": show,
        "page": page,
        "lines": leaderboards.rows(
            boards[show], offset=offset, limit=PAGE_SIZE, signed_in=bool(viewer)
        ),
        "mine": next((rating for rating in own if rating.title == title), None),
        "start": updates.START,
        "settled_after": leaderboards.SETTLED_AFTER,
        "recent_games": reliability.RECENT_GAMES,
        "fewest_turns": reliability.MIN_TURNS,
    }
    return render(request, "ratings/leaderboard.html", context)
