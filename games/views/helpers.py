"""Decorators and small functions that the games' views share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django_htmx.http import HttpResponseClientRefresh, reswap, retarget

from accounts.models import Player
from games.engines import registry
from games.engines.core.contract import Title
from games.errors import RequestError
from games.models import Game, Seat
from games.queries import access
from games.queries.outcome import EXPLANATIONS, Verdict

P = ParamSpec("P")


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def wants_fragment(request: HttpRequest) -> bool:
    # The Back button makes HTMX ask for a whole page.
    return is_htmx(request) and "HX-History-Restore-Request" not in request.headers


def is_attended(request: HttpRequest) -> bool:
    """False for the poll of a page that nobody has touched for a while."""
    return "idle" not in request.GET


def for_player(
    view: Callable[Concatenate[HttpRequest, Player, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Pass the view the signed-in player. A signed-out POST is told that it was not saved."""

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if isinstance(request.user, Player):
            return view(request, request.user, *args, **kwargs)
        if request.method == "GET" and not is_htmx(request):
            return redirect_to_login(request.get_full_path())
        back = f"/g/{kwargs['name']}/" if "name" in kwargs else "/"
        context = {"back": back, "lost": request.method == "POST"}
        if not is_htmx(request):
            return render(request, "games/signed_out.html", context, status=401)
        notice = render(request, "games/signed_out_notice.html", context)
        return reswap(retarget(notice, "#feedback"), "innerHTML")

    return wrapper


def compressed_for_htmx(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Whole pages stay as they are, for another site could have them fetched again and again, and
    learn a secret from their sizes (BREACH). It cannot send the header that htmx does.
    """
    compressed = gzip_page(view)

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        return (compressed if is_htmx(request) else view)(request, *args, **kwargs)

    return wrapper


def game_or_404(name: str, player: Player) -> tuple[Game, Seat | None]:
    if (found := access.find(name, player)) is None:
        raise Http404
    return found


def why_shut_out(game: Game, seat: Seat | None, player: Player) -> str:
    """Why a page that was left open can no longer play, if that is the case."""
    if game.status == Game.Status.CANCELLED and game.phase_number:
        return EXPLANATIONS[Verdict.CALLED_OFF]
    if seat is None and access.once_sat_at(game, player):
        return "Not saved: the seat that you were playing is no longer yours."
    return ""


def show_afresh(request: HttpRequest, game: Game, error: str) -> HttpResponse:
    messages.error(request, error)
    return HttpResponseClientRefresh() if is_htmx(request) else redirect(game)


def posted_number(request: HttpRequest, name: str) -> int | None:
    return number_in(request.POST, name)


def number_in(fields: QueryDict, name: str) -> int | None:
    text = fields.get(name, "").strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else None


def asked_sheet(request: HttpRequest) -> str:
    """The sheet of a game's table that is open. The template knows which of them exist."""
    name = (request.POST if request.method == "POST" else request.GET).get("sheet", "")
    return name if re.fullmatch("[a-z_]{1,20}", name) else ""


def with_sheet(game: Game, sheet: str) -> str:
    return f"{game.get_absolute_url()}?sheet={sheet}" if sheet else game.get_absolute_url()


def title_or_404(title_id: str) -> Title:
    if title_id not in registry.TITLES:
        raise Http404
    return registry.TITLES[title_id]


def asked_title(request: HttpRequest) -> Title:
    return title_or_404(request.GET.get("title", registry.DEFAULT.id))


def run_and_flash(request: HttpRequest, action: Callable[[], str], *, section: str = "") -> bool:
    """True if it succeeded. With a `section`, the answer is shown there and not at the top."""
    try:
        with transaction.atomic():
            messages.success(request, action(), extra_tags=section)
    except RequestError as error:
        messages.error(request, str(error), extra_tags=section)
        return False
    return True
