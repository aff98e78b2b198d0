"""The card browser, and the cards of a pack or of one game in it."""

from functools import lru_cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.engines import registry
from games.engines.core.contract import Title
from games.models import Content, Game
from games.presenters.core.catalogue import Catalogue
from games.presenters.registry import presenter
from games.queries import access
from games.views.helpers import for_player, game_or_404, wants_fragment

LONGEST_SEARCH = 80


@require_safe
@never_cache
@for_player
def of_game(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game = game_or_404(name, player)[0]
    return _of_game(request, game, game.get_absolute_url())


@require_safe
@never_cache
def of_invitation(request: HttpRequest, key: str) -> HttpResponse:
    """Whoever could take a seat may see the cards first, even with no account."""
    if (game := access.by_key(key)) is None or not access.is_joinable(game, key):
        raise Http404
    return _of_game(request, game, request.path.removesuffix("cards/"))


def show(
    request: HttpRequest, template: str, title: str, content_hash: str, context: dict[str, Any]
) -> HttpResponse:
    return browse(request, template, registry.find(title), _catalogue(title, content_hash), context)


def browse(
    request: HttpRequest, template: str, title: Title, catalogue: Catalogue, context: dict[str, Any]
) -> HttpResponse:
    """`template` is `games/cards.html`, or extends it."""
    words, chosen = request.GET.get("q", "")[:LONGEST_SEARCH], catalogue.filters(request.GET)
    shelves = catalogue.search(words, chosen)
    context = context | {
        "title": title,
        "words": words,
        "longest": LONGEST_SEARCH,
        "facets": [(facet, chosen.get(facet.name)) for facet in catalogue.facets],
        "narrowed": bool(words.strip() or chosen),
        "shelves": shelves,
        "found": sum(len(shelf.entries) for shelf in shelves),
    }
    return render(
        request, "games/cards_found.html" if wants_fragment(request) else template, context
    )


def _of_game(request: HttpRequest, game: Game, back: str) -> HttpResponse:
    context = {"game_name": game.name, "pack_name": game.pack_name, "back": back}
    return show(request, "games/game_cards.html", game.title, game.content_id, context)


@lru_cache(maxsize=8)
def _catalogue(title: str, content_hash: str) -> Catalogue:
    document = bytes(Content.objects.get(hash=content_hash).document)
    found = registry.find(title)
    return presenter(found, found.engine(document)).catalogue()
