"""Staff look for a player, a game or an event. No page here shows a hand, a key or an address."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import players
from accounts.models import Player
from games.engines import registry
from games.models import Game, Remark
from games.queries.names import names_with_levels
from moderation import acts, log
from moderation.views.helpers import for_staff, undeleted_players
from tournaments.models import Tournament

SHOWN = 10
LINES_A_PAGE = 30


@require_safe
@never_cache
@for_staff
def find(request: HttpRequest, staff: Player) -> HttpResponse:
    """With nothing typed, it lists the newest of each."""
    words = request.GET.get("q", "").replace("\0", "").strip()[:254]
    holder = players.find(words) if "@" in words else None
    by_name = Q(name__icontains=words)
    found: dict[str, QuerySet[Any]] = {
        "players": undeleted_players().filter(by_name | Q(pk=holder.pk if holder else 0)),
        "games": Game.objects.filter(name__icontains="-".join(words.split())),
        "events": Tournament.objects.shown().filter(by_name),
    }
    if unattended := "unattended" in request.GET:
        found["events"] = found["events"].exclude(organisers__player__is_active=True)
        found["players"], found["games"] = Player.objects.none(), Game.objects.none()
    pages = {
        name: Paginator(rows.order_by("-pk"), SHOWN).get_page(request.GET.get("page"))
        for name, rows in found.items()
    }
    longest = max(pages.values(), key=lambda page: page.paginator.count)
    context = {name: page if page.number == longest.number else [] for name, page in pages.items()}
    asked = {"q": words, "page": longest, "unattended": unattended}
    return render(request, "moderation/find.html", {**context, **asked})


@require_safe
@never_cache
@for_staff
def player_page(request: HttpRequest, staff: Player, pk: int) -> HttpResponse:
    player = get_object_or_404(undeleted_players(), pk=pk)
    context = {
        "player": player,
        "games": Game.objects.filter(seats__player=player).order_by("-pk")[:SHOWN],
        "events": Tournament.objects.filter(organisers__player=player).order_by("-pk"),
        **_chat(request, Remark.objects.filter(speaker=player)),
    }
    return _render(request, staff, player, "player", context)


@require_safe
@never_cache
@for_staff
def game_page(request: HttpRequest, staff: Player, pk: int) -> HttpResponse:
    game = get_object_or_404(Game, pk=pk)
    seats = list(game.seats.select_related("player"))
    context = {
        "game": game,
        "title": registry.find(game.title),
        "seats": zip(seats, names_with_levels(seats), strict=True),
        "events": Tournament.objects.shown().filter(rounds__tables__game=game),
        **_chat(request, game.remarks.spoken()),
    }
    return _render(request, staff, game, "game", context)


@require_safe
@never_cache
@for_staff
def event_page(request: HttpRequest, staff: Player, pk: int) -> HttpResponse:
    event = get_object_or_404(Tournament, pk=pk)
    # Not an organiser's private notes, such as why two entrants are kept apart.
    sent = Q(for_everyone=True) | Q(own_table=True) | Q(what_phrase__kind="announcement")
    written = event.log.filter(sent).exclude(why="").select_related("by")
    context = {
        "event": event,
        "organisers": Player.objects.filter(organising__tournament=event),
        "page": Paginator(written, LINES_A_PAGE).get_page(request.GET.get("page")),
    }
    return _render(request, staff, event, "event", context)


def _chat(request: HttpRequest, remarks: QuerySet[Remark]) -> dict[str, Any]:
    lines = remarks.select_related("speaker", "game").order_by("-pk")
    return {"page": Paginator(lines, LINES_A_PAGE).get_page(request.GET.get("page"))}


def _render(
    request: HttpRequest,
    staff: Player,
    target: Player | Game | Tournament,
    template: str,
    context: dict[str, Any],
) -> HttpResponse:
    history = log.with_names(target.staff_actions.all())[:SHOWN]
    context |= {"acts": acts.offered(target, staff), "history": history}
    return render(request, f"moderation/{template}.html", context)
