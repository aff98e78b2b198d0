"""Which event a page is for, and whether the visitor organises it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import Player
from games.errors import RequestError
from games.views.helpers import for_player
from tournaments.models import Tournament
from tournaments.organiser.actions import Action
from tournaments.results import locked_briefly

LONGEST_REASON = 2000


def organises(event: Tournament, user: object) -> bool:
    return isinstance(user, Player) and event.organisers.filter(player=user).exists()


def for_organiser(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    @for_player
    def wrapper(request: HttpRequest, player: Player, /, slug: str, **rest: Any) -> HttpResponse:
        event = get_object_or_404(Tournament, slug=slug)
        if not organises(event, player):
            raise PermissionDenied
        return view(request, player, event, **rest)

    return wrapper


@contextmanager
def reported(request: HttpRequest, about: object = "") -> Iterator[None]:
    try:
        yield
    except RequestError as error:
        messages.error(request, f"{about}: {error}" if about else str(error))


@contextmanager
def acting(
    request: HttpRequest, player: Player, event: Tournament, *, needs_reason: bool = True
) -> Iterator[Action]:
    """Lock the event for one act, all of which is undone if it is refused."""
    why = request.POST.get("why", "").replace("\0", "").replace("\r\n", "\n").strip()
    if len(why) > LONGEST_REASON:
        raise RequestError(f"Nothing was done: keep it to {LONGEST_REASON:,} characters.")
    if needs_reason and not why:
        raise RequestError("Nothing was done: say why, for the players and the log.")
    with locked_briefly(event) as event:
        yield Action(event, player, why, timezone.now())


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    return [
        int(v) for v in request.POST.getlist(name) if v.isascii() and v.isdigit() and len(v) < 12
    ]


def amount(request: HttpRequest, name: str, most: int) -> int:
    text = request.POST.get(name, "").strip()
    if not (text.isascii() and text.isdigit() and len(text) < 6 and 1 <= int(text) <= most):
        raise RequestError(f"Nothing was done: give the {name} as a number from 1 to {most}.")
    return int(text)
