"""The rules and the cards, open to anyone."""

from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.engines import registry
from games.presenters.core.catalogue import Catalogue
from games.presenters.core.view_model import ViewModel
from games.presenters.registry import presenter
from games.views.catalogue import browse
from games.views.helpers import title_or_404


@require_safe
def rules(request: HttpRequest, title: str = registry.DEFAULT.id) -> HttpResponse:
    context = {"title": title_or_404(title), "examples": _examples(title)}
    return render(request, "games/rules.html", context)


@require_safe
@vary_on_headers("HX-Request")
def cards(request: HttpRequest, title: str = registry.DEFAULT.id) -> HttpResponse:
    return browse(request, "games/cards.html", title_or_404(title), _catalogue(title), {})


@cache
def _examples(name: str) -> ViewModel:
    return presenter(title_or_404(name)).rules_examples()


@cache
def _catalogue(name: str) -> Catalogue:
    return presenter(title_or_404(name)).catalogue()
