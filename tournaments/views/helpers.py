"""What the views share: who may organise, and how posted fields are read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import Player
from games.engines import registry
from games.errors import RequestError
from games.views.helpers import for_player, posted_number
from tournaments.models import Tournament


def organises(tournament: Tournament, user: object) -> bool:
    return isinstance(user, Player) and tournament.organisers.filter(player=user).exists()


def render_page(
    request: HttpRequest, tournament: Tournament, template: str, context: dict[str, Any]
) -> HttpResponse:
    """Adds what the heading of each of a tournament's pages shows."""
    title, organising = registry.find(tournament.title), organises(tournament, request.user)
    heading = {"tournament": tournament, "title": title, "organising": organising}
    return render(request, template, heading | context)


def for_organiser(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    @for_player
    def wrapper(request: HttpRequest, player: Player, /, slug: str, **rest: Any) -> HttpResponse:
        tournament = get_object_or_404(Tournament.objects.shown(), slug=slug)
        if not organises(tournament, player):
            raise PermissionDenied
        return view(request, player, tournament, **rest)

    return wrapper


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RequestError as error:
        messages.error(request, str(error))


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    return [
        int(v) for v in request.POST.getlist(name) if v.isascii() and v.isdigit() and len(v) < 12
    ]


def amount(request: HttpRequest, name: str, most: int) -> int:
    if not 1 <= (number := posted_number(request, name) or 0) <= most:
        raise RequestError(f"Nothing was done: give the {name} as a number from 1 to {most}.")
    return number
