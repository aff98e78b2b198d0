"""A game's page: showing it, keeping it fresh, and taking orders from it."""

from datetime import datetime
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
from games.engines import registry
from games.lobby import cancellation
from games.models import Channel, Game, Seat
from games.play import hints, orders, phases, presence, thinking
from games.play.guide import mark_read
from games.play.messages import Message
from games.queries import access, game_page, guide, history, polling
from games.queries.names import invitee
from games.queries.news import News
from games.queries.outcome import Outcome, Verdict
from games.queries.table import TableView, read_orders, table
from games.views.helpers import (
    asked_sheet,
    compressed_for_htmx,
    for_player,
    game_or_404,
    is_htmx,
    number_in,
    posted_number,
    wants_fragment,
    with_sheet,
)


@require_safe
@never_cache
@compressed_for_htmx
@for_player
def page(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    _note_visit(request, game, seat)
    if not game.phase_number:
        return render(request, "games/lobby.html", _lobby(game, seat, player))
    if wants_fragment(request):
        context = _context(request, game, seat, player)
        if "sketch" in request.GET:
            return render(request, "games/table/redrawn.html", context | {"sheet": ""})
        return render(request, "games/table/sheet.html", context)
    saved = request.session.pop(f"outcome:{game.pk}", None)
    outcome, typed = (msgspec.convert(saved[0], Outcome), saved[1]) if saved else (None, "")
    return render(request, "games/game.html", _context(request, game, seat, player, outcome, typed))


@require_safe
@never_cache
@compressed_for_htmx
@for_player
def poll(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    """Each poll sends two version numbers, and gets 204 if neither has changed.

    If only the second has, just the bar, the standings and the chat are swapped, so a half-made
    turn stays. A page that is `busy`, as with an open tray, gets no more than those in any case.
    """
    query, now = request.GET, timezone.now()
    sent = (query.get("turn"), query.get("others"))
    polled = polling.poll(name, player.pk, now)
    if polled and polled.versions == sent and _is_routine(request, polled, now):
        if polled.seat_id and _is_attended(request):
            presence.record_poll(polled.seat_id, polled.seen_at, now)
        return HttpResponse(status=204)
    game, seat = game_or_404(name, player)
    _note_visit(request, game, seat)
    if not game.phase_number and polling.lobby_versions(game) == sent:
        return HttpResponse(status=204)
    if not game.phase_number or query.get("turn", "").startswith("0."):
        return HttpResponseClientRefresh()
    context = _context(request, game, seat, player)
    if context["versions"] == sent:
        return HttpResponse(status=204)
    behind = query.get("turn") != context["versions"].turn
    if behind and "busy" not in query:
        return render(request, "games/table/redrawn.html", context)
    return reswap(render(request, "games/table/others.html", context | {"behind": behind}), "none")


def _is_routine(request: HttpRequest, polled: polling.PollResult, now: datetime) -> bool:
    """Whether the viewer may see the game, and there is no more to record than their presence."""
    is_back = _is_attended(request) and presence.was_away(polled.seen_at, now)
    return bool(polled.seat_id or polled.public) and not (is_back or "read" in request.GET)


def _is_attended(request: HttpRequest) -> bool:
    return "idle" not in request.GET


def _note_visit(request: HttpRequest, game: Game, seat: Seat | None) -> None:
    """`read` is the phase that was open when the news that the player has put away was drawn."""
    if seat and _is_attended(request):
        presence.record_visit(seat, timezone.now())
    if seat and (read := number_in(request.GET, "read")):
        presence.mark_news_read(seat, before_phase=min(read, game.phase_number))


@require_POST
@compressed_for_htmx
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
    if not said and message.phase == game.phase_number:
        # Whoever plays on has done with the news. Taken in turns, their own turn is none either.
        is_own = outcome.submitted and registry.find(game.title).in_turns
        presence.mark_news_read(seat, before_phase=message.phase + is_own)
    if "hinted" in request.POST:
        hints.carry_on(seat, outcome, now)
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
    loaded = game_page.load(game, seat, player, timezone.now())
    view, news, here, extras = loaded
    sheet = asked_sheet(request)
    if not (sheet or is_htmx(request)) and news.away_since:
        sheet = "news"
    elif seat and sheet == "news" and not news.away_since and _is_attended(request):
        presence.mark_news_read(seat, before_phase=game.phase_number)
    chat = _chat(request, game, seat, player, loaded, sheet)
    return {
        "table": view,
        "outcome": outcome,
        "typed": typed,
        "news": news,
        "tells_news": _has_turned(request, view, news),
        "here": here,
        "moves_on_soon": loaded.moves_on_soon,
        **chat,
        "versions": polling.page_versions(view, seat, here, extras.remark_count),
        "guide": guide.guide(view, extras.guide_progress) if extras.is_newcomer else None,
        "hint": guide.worded_hint(game, view),
        "elsewhere": extras.other_games_waiting,
        "waiting_count": extras.other_games_waiting
        + (view.waiting_on_me and not (seat and seat.covered_until)),
        "note": extras.note,
        # This spares the base page its query.
        **({} if extras.has_mail_trouble else {"mail_trouble": None}),
        "sheet": sheet,
        "sketch": request.GET.get("sketch", ""),  # a step that is half made, and not stored
        "edited_queue": False,
        "sent_typed": False,
        "sent_chat": False,
        "can_take_back": False,
        "invited": False,
        "left_seats": [],
        **_seats_to_take(game, seat, player, view),
    }


def _chat(
    request: HttpRequest,
    game: Game,
    seat: Seat | None,
    player: Player,
    loaded: game_page.GamePage,
    sheet: str,
) -> dict[str, Any]:
    """It was counted before it is read, so that the next poll notices a line added in between."""
    is_open = sheet == "chat" or "chat" in request.GET or "chat" in request.POST
    unread = loaded.extras.unread_remarks if seat else 0
    is_wanted = (is_open and loaded.extras.remark_count) or (sheet == "news" and unread)
    lines = history.chat(game, loaded.table.names, player) if is_wanted else []
    fresh = [line for line in lines if seat and line.id > seat.chat_read_to and not line.mine]
    if seat and is_open and fresh and _is_attended(request):
        presence.mark_chat_read(seat, last_remark=lines[-1].id)
        unread = 0
    return {"chat": lines, "fresh_chat": fresh, "unread_chat": unread, "chat_is_open": is_open}


def _has_turned(request: HttpRequest, view: TableView, news: News) -> bool:
    """Whether the table comes with a glance at the news, as its phase is new to the viewer."""
    if view.revision or news.away_since or view.result:
        return False
    if not is_htmx(request):
        return news.unread
    shown = request.POST.get("phase", request.GET.get("turn"))
    return shown is not None and shown.partition(".")[0] != str(view.phase)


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
