"""What the templates of a game's table and lobby are given. Showing a sheet marks it read."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.lobby import cancellation, joining, seating
from games.models import Game, Seat
from games.play import presence
from games.play.hosting import succession
from games.queries import access, game_page, guide, history, polling
from games.queries.hosting import acquaintances
from games.queries.names import invitee
from games.queries.news import News
from games.queries.outcome import Outcome
from games.queries.table import TableView, table
from games.views.helpers import (
    asked_sheet,
    is_attended,
    is_htmx,
)

LOBBY_NEWS = 4


def of_table(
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
    elif seat and sheet == "news" and not news.away_since and is_attended(request):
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
        "versions": polling.page_versions(view, seat, here, extras.chat_version),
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
        "sent_chat": False,
        "can_take_back": False,
        "substitute": "",
        "invited": False,
        "was_relieved": False,
        "friends": acquaintances.choices(player, not_at=game) if sheet == "clock" else [],
        "left_seats": [],
        "may_host": _may_host(game, seat, player),
        **_seats_to_take(game, seat, player, view),
    }


def _may_host(game: Game, seat: Seat | None, player: Player) -> bool:
    """Whether to link to the host's page, which checks the rest."""
    is_host = game.host_id == player.pk or (game.host_id is None and seat is not None)
    return is_host and game.status == Game.Status.RUNNING and not game.tournament_name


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
    is_wanted = (is_open and loaded.extras.chat_version) or (sheet == "news" and unread)
    lines = history.chat(game, loaded.table.names, player) if is_wanted else []
    fresh = [line for line in lines if seat and line.id > seat.chat_read_to and not line.mine]
    if seat and is_open and fresh and is_attended(request):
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
        lent = game.seats.filter(owner=player).first()
        return {
            "can_take_back": lent is not None,
            "substitute": view.names[lent.number] if lent and not lent.bot else "",
            "invited": access.invitation_of(game, player) is not None,
            "was_relieved": access.once_sat_at(game, player),
        }
    left = [place for place in view.seats if place.left and (place.is_me or not seat.bot)]
    left = [] if game.tournament_name or game.solo else left
    keys = dict(game.seats.values_list("number", "key")) if left else {}
    return {
        "can_take_back": bool(seat.bot and not (seat.resigned or game.played_out)),
        "left_seats": [(place, _invitation_link(keys[place.number])) for place in left],
    }


def of_lobby(game: Game, seat: Seat | None, player: Player) -> dict[str, Any]:
    view, seats, hosting = table(game, seat), list(game.seats.all()), game.host_id == player.pk
    has_open_seat = any(not s.filled and not s.invited for s in seats)
    return {
        "table": view,
        "versions": polling.lobby_versions(game),
        "hosting": hosting,
        "host": game.host,
        "heir": succession.heir(game) if hosting else None,
        "friends": acquaintances.choices(player, not_at=game) if hosting else [],
        "why_no_start": seating.why_no_start(game) if hosting else "",
        "expires": game.created_at + cancellation.OPEN_FOR,
        "lately": _announcements(game, player, LOBBY_NEWS),
        "chat": history.chat(game, view.names, player, spoken_only=True),
        "seats": [
            {"place": place, "invited": invitee(s) if hosting else ""}
            | {"link": _invitation_link(s.key) if hosting and s.invited else ""}
            | {"player": s.player_id}
            for place, s in zip(view.seats, seats, strict=True)
        ],
        "link": _invitation_link(game.key) if has_open_seat and (hosting or seat) else "",
        "invited": seat is None and access.invitation_of(game, player) is not None,
        "has_open_seat": has_open_seat,
        "kept_out": "" if seat or hosting else joining.why_kept_out(game, player),
    }


def of_called_off(game: Game, seat: Seat | None, player: Player) -> dict[str, Any]:
    """Its last announcement says who called it off. An earlier release made none in a lobby."""
    view = table(game, seat)
    chat = history.chat(game, view.names, player, spoken_only=True)
    return {"table": view, "why": _announcements(game, player, 1), "chat": chat}


def _announcements(game: Game, reader: Player, most: int) -> list[str]:
    latest = game.remarks.filter(seat=None).select_related("about", "other").order_by("-pk")
    return [remark.in_words(reader) for remark in latest[:most]]


def _invitation_link(key: str) -> str:
    return f"{settings.RALLY_BASE_URL}{reverse('invitation', args=[key])}"
