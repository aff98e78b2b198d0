"""A game's page: showing it, keeping it fresh, and taking orders from it."""

from datetime import datetime

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh, reswap

from accounts.models import Player
from games.engines import registry
from games.models import Channel, Game, Seat
from games.play import hints, orders, phases, presence, thinking
from games.play.guide import mark_read
from games.play.messages import Message
from games.queries import access, polling
from games.queries.hosting import exclusions
from games.queries.outcome import Outcome, Verdict
from games.queries.table import read_orders
from games.views import game_context
from games.views.helpers import (
    asked_sheet,
    compressed_for_htmx,
    for_player,
    game_or_404,
    is_attended,
    is_htmx,
    number_in,
    posted_number,
    show_afresh,
    wants_fragment,
    why_shut_out,
    with_sheet,
)


@require_safe
@never_cache
@compressed_for_htmx
@for_player
def page(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    found = access.find(name, player)
    if not (found and found[1]) and exclusions.was_removed(name, player):
        return render(request, "games/hosting/removed.html", {"name": name, "left": False})
    if found is None and request.session.get("left_game") == name:
        return render(request, "games/hosting/removed.html", {"name": name, "left": True})
    if found is None:
        raise Http404
    game, seat = found
    _note_visit(request, game, seat)
    if game.status == Game.Status.CANCELLED:
        if wants_fragment(request):
            return HttpResponseClientRefresh()
        context = game_context.of_called_off(game, seat, player)
        return render(request, "games/hosting/called_off.html", context)
    if not game.phase_number:
        return render(request, "games/lobby.html", game_context.of_lobby(game, seat, player))
    if wants_fragment(request):
        context = game_context.of_table(request, game, seat, player)
        if "sketch" in request.GET:
            return render(request, "games/table/redrawn.html", context | {"sheet": ""})
        return render(request, "games/table/sheet.html", context)
    saved = request.session.pop(f"outcome:{game.pk}", None)
    outcome, typed = (msgspec.convert(saved[0], Outcome), saved[1]) if saved else (None, "")
    context = game_context.of_table(request, game, seat, player, outcome, typed)
    return render(request, "games/game.html", context)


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
        if polled.seat_id and is_attended(request):
            presence.record_poll(polled.seat_id, polled.seen_at, now)
        return HttpResponse(status=204)
    if not polled and exclusions.was_removed(name, player):
        return HttpResponseClientRefresh()
    game, seat = game_or_404(name, player)
    _note_visit(request, game, seat)
    if not game.phase_number and polling.lobby_versions(game) == sent:
        return HttpResponse(status=204)
    if not game.has_board or query.get("turn", "").startswith("0."):
        return HttpResponseClientRefresh()
    context = game_context.of_table(request, game, seat, player)
    if context["versions"] == sent:
        return HttpResponse(status=204)
    behind = query.get("turn") != context["versions"].turn
    if behind and "busy" not in query:
        return render(request, "games/table/redrawn.html", context)
    return reswap(render(request, "games/table/others.html", context | {"behind": behind}), "none")


def _is_routine(request: HttpRequest, polled: polling.PollResult, now: datetime) -> bool:
    """Whether the viewer may see the game, and there is no more to record than their presence."""
    is_back = is_attended(request) and presence.was_away(polled.seen_at, now)
    return bool(polled.seat_id or polled.public) and not (is_back or "read" in request.GET)


def _note_visit(request: HttpRequest, game: Game, seat: Seat | None) -> None:
    """`read` is the phase that was open when the news that the player has put away was drawn."""
    if seat and is_attended(request):
        presence.record_visit(seat, timezone.now())
    if seat and (read := number_in(request.GET, "read")):
        presence.mark_news_read(seat, before_phase=min(read, game.phase_number))


@require_POST
@compressed_for_htmx
@for_player
def send_orders(request: HttpRequest, player: Player, name: str) -> HttpResponse:
    game, seat = game_or_404(name, player)
    if why := why_shut_out(game, seat, player):
        return show_afresh(request, game, why)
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
    typed = _still_to_send(typed, outcome)
    return answer(request, game, seat, player, outcome, typed, sent_chat=sent_chat)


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
    if why := why_shut_out(game, seat, player):
        return show_afresh(request, game, why)
    context = game_context.of_table(request, game, seat, player, outcome, typed) | extra
    return render(request, "games/table/redrawn.html", context)


def _still_to_send(typed: str, outcome: Outcome) -> str:
    """What stays in the command box, so that nothing typed is lost and nothing is sent twice."""
    if outcome.verdict is not Verdict.READ or outcome.tried or not typed:
        return typed
    return "\n".join([*(refused.line for refused in outcome.refused), *outcome.skipped])
