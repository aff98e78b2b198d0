"""A game's page: showing it, keeping it fresh, and taking orders from it."""

from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, reswap

from accounts.models import Player
from games.lobby import cancellation
from games.models import Channel, Game, Seat
from games.play import orders, phases, presence, thinking
from games.play.guide import mark_read
from games.play.messages import Message
from games.queries import access, game_page, guide, history, polling
from games.queries.names import invitee
from games.queries.outcome import Outcome, Verdict
from games.queries.table import TableView, read_orders, table
from games.views.helpers import (
    asked_sheet,
    for_player,
    game_or_404,
    is_htmx,
    posted_number,
    wants_fragment,
    with_sheet,
)

LONG_ABSENCE = timedelta(minutes=10)


@require_safe
@never_cache
@for_player
def page(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    presence.record_visit(seat, timezone.now())
    if not game.phase_number:
        return render(request, "games/lobby.html", _lobby(game, seat, player))
    if wants_fragment(request):
        part = "table" if "sketch" in request.GET else "sheet"
        return render(request, f"games/table/{part}.html", _context(request, game, seat, player))
    saved = request.session.pop(f"outcome:{game.pk}", None)
    outcome, typed = (msgspec.convert(saved[0], Outcome), saved[1]) if saved else (None, "")
    return render(request, "games/game.html", _context(request, game, seat, player, outcome, typed))


@require_safe
@never_cache
@for_player
def poll(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    """Each poll sends two version numbers, and gets 204 if neither has changed.

    If only the second has, just the rivals and the chat are swapped, so a half-made turn stays.
    """
    query = request.GET
    sent = (query.get("turn"), query.get("others"))
    polled = polling.poll(name, player.pk)
    if polled and (polled.seat_id or polled.public) and polled.versions == sent:
        if polled.seat_id:
            presence.record_poll(polled.seat_id, polled.seen_at, timezone.now())
        return HttpResponse(status=204)
    game, seat = game_or_404(name, player)
    presence.record_visit(seat, timezone.now())
    if not game.phase_number:
        current: polling.Versions | None = polling.lobby_versions(game)
    else:
        polled = polled if name == game.name else polling.poll(game.name, player.pk)
        current = polled.versions if polled else None
    if current == sent:
        return HttpResponse(status=204)
    if not game.phase_number or query.get("turn", "").startswith("0."):
        return HttpResponseClientRefresh()
    context = _context(request, game, seat, player)
    if query.get("turn") != context["versions"].turn:
        return render(request, "games/table/redrawn.html", context)
    return reswap(render(request, "games/table/others.html", context), "none")


@require_POST
@for_player
def send_orders(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    if seat is None or not game.phase_number:
        raise Http404
    typed, said, now = request.POST.get("typed", ""), request.POST.get("say", ""), timezone.now()
    text = f"say {' '.join(said.split())}" if said.strip() else request.POST.get("text", typed)
    message = Message(
        reading=read_orders(game, text),
        channel=Channel.PAGE,
        phase=posted_number(request, "phase") or 0,
        revision=posted_number(request, "revision") or 0,
        arrived_at=now,
        keep_open="keep_open" in request.POST,
        reopens="reopen" in request.POST,
    )
    presence.record_visit(seat, now)
    if lesson := request.POST.get("lesson"):  # It was on show, and they have played on.
        mark_read(player, game, lesson)
    outcome = orders.submit(seat, message, now)
    phases.resolve_now_if_solo(game, outcome, now)
    thinking.give_hint_now(outcome, now)
    sent_chat = bool(said) and outcome.clean and not outcome.chat_wait
    sent = {"sent_typed": "typed" in request.POST, "sent_chat": sent_chat}
    return answer(request, game, seat, player, outcome, _still_to_send(typed, outcome), **sent)


def answer(
    request: HttpRequest,
    game: Game,
    seat: Seat,
    player: Player,
    outcome: Outcome,
    typed: str = "",
    **extra: bool,
) -> HttpResponse:
    """The table as a POST has left it."""
    if not is_htmx(request):
        request.session[f"outcome:{game.pk}"] = (msgspec.to_builtins(outcome), typed)
        return redirect(with_sheet(game, asked_sheet(request)))
    game = Game.objects.get(pk=game.pk)
    context = _context(request, game, seat, player, outcome, typed) | extra
    return render(request, "games/table/redrawn.html", context)


def _still_to_send(typed: str, outcome: Outcome) -> str:
    """What stays in the command box, so that nothing typed is lost and nothing is sent twice."""
    if outcome.verdict is not Verdict.READ or outcome.tried or not typed:
        return typed
    return "\n".join([*(refused.line for refused in outcome.refused), *outcome.skipped])


def _context(
    request: HttpRequest,
    game: Game,
    seat: Seat | None,
    player: Player,
    outcome: Outcome | None = None,
    typed: str = "",
) -> dict[str, Any]:
    # Chat is counted before it is read, so that the next poll notices a line added in between.
    view, chapters, recap, extras = game_page.load(game, seat, player)
    looked_at = _if_long_ago(seat.seen_at) if seat else None
    return {
        "table": view,
        "versions": polling.page_versions(view, seat, extras.remark_count),
        "outcome": outcome,
        "typed": typed,
        "chapters": chapters,
        "recap": recap,
        "looked_at": looked_at,
        "chat": history.chat(game, view.names, player) if extras.remark_count else [],
        "newcomer": extras.is_newcomer,
        # Against bots alone, a player who has just moved needs no news unless the board changed.
        "routine": view.is_only_person and not (looked_at or not view.board or view.board.moved),
        "guide": guide.guide(view, extras.guide_progress) if extras.is_newcomer else None,
        "hint": guide.worded_hint(game, view),
        "guided": False,
        "elsewhere": extras.other_games_waiting,
        "waiting_count": extras.other_games_waiting
        + (view.waiting_on_me and not (seat and seat.covered_until)),
        "note": extras.note,
        # This spares the base page its query.
        **({} if extras.has_mail_trouble else {"mail_trouble": None}),
        "sheet": asked_sheet(request),
        "sketch": request.GET.get("sketch", ""),  # a step that is half made, and not stored
        "edited_queue": False,
        "unfolded": True,
        "sent_typed": False,
        "sent_chat": False,
        "can_take_back": False,
        "invited": False,
        "left_seats": [],
        **_seats_to_take(game, seat, player, view),
    }


def _if_long_ago(when: datetime | None) -> datetime | None:
    return when if when and timezone.now() - when > LONG_ABSENCE else None


def _seats_to_take(
    game: Game, seat: Seat | None, player: Player, view: TableView
) -> dict[str, Any]:
    if game.status != Game.Status.RUNNING:
        return {}
    if seat is None:
        owns = game.seats.filter(owner=player).exists()
        return {"can_take_back": owns, "invited": access.invitation_of(game, player) is not None}
    left = [place for place in view.seats if place.left and (place.is_me or not seat.bot)]
    left = [] if game.tournament_name or game.solo else left
    keys = dict(game.seats.values_list("number", "key")) if left else {}
    return {
        "can_take_back": bool(seat.bot and not (seat.resigned or game.played_out)),
        "left_seats": [(place, _invitation_link(keys[place.number])) for place in left],
    }


def _lobby(game: Game, seat: Seat | None, player: Player) -> dict[str, Any]:
    view, seats, hosting = table(game, seat), list(game.seats.all()), game.host_id == player.pk
    has_open_seat = any(not s.filled and not s.invited for s in seats)
    return {
        "table": view,
        "versions": polling.lobby_versions(game),
        "hosting": hosting,
        "expires": game.created_at + cancellation.OPEN_FOR,
        "seats": [
            {"place": place, "filled": s.filled, "invited": invitee(game, s) if hosting else ""}
            | {"link": _invitation_link(s.key) if hosting and s.invited else ""}
            for place, s in zip(view.seats, seats, strict=True)
        ],
        "link": _invitation_link(game.key) if has_open_seat and (hosting or seat) else "",
        "invited": seat is None and access.invitation_of(game, player) is not None,
        "has_open_seat": has_open_seat,
    }


def _invitation_link(key: str) -> str:
    return f"{settings.RALLY_BASE_URL}{reverse('invitation', args=[key])}"
