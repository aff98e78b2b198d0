"""The rules and the cards, open to anyone."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.engines import registry
from games.engines.core.contract import Title
from games.presenters.core.catalogue import Catalogue
from games.presenters.core.view_model import ViewModel
from games.presenters.registry import presenter
from games.views.catalogue import browse


@require_safe
def rules(request: HttpRequest, title: str = registry.DEFAULT.id) -> HttpResponse:
    context = {"title": _title(title), "examples": _examples(title)}
    return render(request, "games/rules.html", context)


@require_safe
@vary_on_headers("HX-Request")
def cards(request: HttpRequest, title: str = registry.DEFAULT.id) -> HttpResponse:
    return browse(request, "games/cards.html", _title(title), _catalogue(title), {})


def _title(name: str) -> Title:
    if name not in registry.TITLES:
        raise Http404
    return registry.TITLES[name]


@cache
def _examples(name: str) -> ViewModel:
    return presenter(_title(name)).rules_examples()


@cache
def _catalogue(name: str) -> Catalogue:
    return presenter(_title(name)).catalogue()
