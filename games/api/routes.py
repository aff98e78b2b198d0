"""The JSON API under /api/v1/. docs/playing/api.md is its manual."""

from datetime import time
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import HeaderEx, NinjaAPI, P, QueryEx, Status
from ninja.errors import HttpError

from accounts import preferences
from accounts.models import Player
from games import bot_levels
from games.api import guards
from games.api.schemas import (
    BestOut,
    GameIn,
    GameOut,
    JoinIn,
    OrdersIn,
    OrdersOut,
    PackOut,
    Problem,
)
from games.engines import registry
from games.engines.core.options import Option
from games.errors import RateLimited, RequestError
from games.lobby import chat_channel, creation, joining
from games.lobby.joining import SeatRequest
from games.models import Channel, Game, Pack, Seat
from games.pace import USUAL_HOURS, Pace
from games.packs.uploads import PackCards
from games.play import orders, phases, thinking
from games.play.messages import Message
from games.queries import access, hints, history, solo
from games.queries.outcome import Verdict
from games.queries.table import read_orders, table

_STATUS = {Verdict.READ: 200, Verdict.EMPTY: 422, Verdict.UNREADABLE: 422, Verdict.KEY_REUSED: 422}


api = NinjaAPI(
    title="Rally Post",
    version="1",
    auth=guards.Bearer(),
    parser=guards.SurrogateSafeParser(),
    urls_namespace="api",
)
guards.add_error_handlers(api)


@api.post("games", response={201: GameOut, 422: Problem})
def create_game(request: HttpRequest, body: GameIn) -> Status[dict[str, Any]]:
    """Make a game. It starts when every seat is taken."""
    if any(seat.player and seat.bot for seat in body.seats):
        raise HttpError(422, "Give each seat a player or a bot, not both.")
    seats = [SeatRequest(seat.player, seat.bot.strip().lower()) for seat in body.seats]
    pack = caller(request).packs.filter(pk=body.pack).first() if body.pack else None
    if body.pack and pack is None:
        raise HttpError(422, f"You have no pack {body.pack}. GET packs lists yours.")
    listed = SeatRequest() in seats and pack is None
    game = creation.create(
        caller(request),
        title=body.title,
        options=body.options,
        seats=seats,
        pace=_pace(body, caller(request)),
        cards=PackCards.of(pack) if pack else None,
        public=listed if body.public is None else body.public,
        terms=creation.Terms(least_reliability=body.least_reliability),
        chat=chat_channel.read(caller(request), body.webhook) if body.webhook else None,
        now=timezone.now(),
    )
    return Status(201, _game_out(game, access.seat_of(game, caller(request))))


@api.get("games", response=list[GameOut])
def list_games(
    request: HttpRequest,
    limit: QueryEx[int, P(ge=1, le=200)] = 100,
    offset: QueryEx[int, P(ge=0, lt=2**31)] = 0,
) -> list[dict[str, Any]]:
    """Your games and invitations, those that wait on you first."""
    games = list(access.games_of(caller(request))[offset : offset + limit])
    seats = {
        seat.game_id: seat for seat in Seat.objects.filter(player=caller(request), game__in=games)
    }
    return [_game_out(game, seats.get(game.pk)) for game in games]


@api.get("games/{game_id}", response={200: GameOut, 404: Problem})
def get_game(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """A game, by its id or its name."""
    return _game_out(*_find(request, game_id))


@api.post("games/{game_id}/join", response={200: GameOut, 404: Problem, 409: Problem})
def join_game(request: HttpRequest, game_id: str, body: JoinIn | None = None) -> dict[str, Any]:
    """Accept an invitation, or take an open seat."""
    key = body.key if body else ""
    game = (key and access.by_key(key)) or _find(request, game_id)[0]
    try:
        seat = joining.join(game, caller(request), key=key, now=timezone.now())
    except RequestError as error:
        raise HttpError(409, str(error)) from error
    game.refresh_from_db()
    return _game_out(game, seat)


@api.post(
    "games/{game_id}/orders",
    response={200: OrdersOut, 403: Problem, 404: Problem, 409: OrdersOut, 422: OrdersOut},
)
def send_orders(
    request: HttpRequest,
    game_id: str,
    body: OrdersIn,
    key: HeaderEx[str, P(alias="Idempotency-Key", pattern="^[ -~]{0,200}$")] = "",
) -> Status[dict[str, Any]]:
    """Apply order lines until one is refused."""
    game, seat = _find(request, game_id)
    if seat is None:
        raise HttpError(403, "You have no seat in this game.")
    now = timezone.now()
    message = Message(
        reading=read_orders(game, body.text),
        channel=Channel.API,
        phase=body.phase,
        revision=body.revision,
        arrived_at=now,
        idempotency_key=key,
    )
    outcome = orders.submit(seat, message, now)
    if outcome.chat_wait and len(message.reading.said) == len(message.reading.transcript):
        raise RateLimited(" ".join(outcome.notes), outcome.chat_wait)
    phases.resolve_now_if_solo(game, outcome, now)
    thinking.give_hint_now(outcome, now)
    answer = {
        **msgspec.to_builtins(outcome),
        "applied": [followed.line for followed in outcome.applied],
        "detail": outcome.explanation,
        "told": [text for followed in outcome.applied for text in followed.told] + outcome.notes,
        "tried": [text for followed in outcome.tried for text in followed.told],
        "queue": table(Game.objects.get(pk=game.pk), seat).queue if outcome.queue else None,
        "hint": hints.current_advice(game, seat.pk, outcome.revision) if outcome.hint else None,
    }
    if outcome.to_queue:
        answer["detail"] += f" To have that played on your next turn, send '{outcome.to_queue}'."
    return Status(_STATUS.get(outcome.verdict, 409), answer)


@api.get("games/{game_id}/content", response={200: dict[str, Any], 404: Problem})
def get_content(request: HttpRequest, game_id: str) -> HttpResponse:
    """The cards, tiles or tracks that the game is played with."""
    game, _ = _find(request, game_id)
    return HttpResponse(bytes(game.content.document), content_type="application/json")


@api.get("games/{game_id}/record", response={200: dict[str, Any], 404: Problem, 409: Problem})
def get_record(request: HttpRequest, game_id: str) -> HttpResponse:
    """A finished game, whole, for `rally verify`."""
    game, _ = _find(request, game_id)
    if game.status == Game.Status.CANCELLED:
        raise HttpError(409, "The game was called off, so it has no record.")
    if (record := history.record(game)) is None:
        raise HttpError(409, "The record holds every secret, so ask again when the game is over.")
    return HttpResponse(msgspec.json.encode(record), content_type="application/json")


@api.get("titles", response=list[dict[str, Any]])
def list_titles(request: HttpRequest) -> list[dict[str, Any]]:
    """What can be played, with each title's options and presets."""
    return [
        {"id": title.id, "name": title.name, "seats": list(title.seats), "solo": title.solo}
        | {"deadline_hours": USUAL_HOURS, "in_turns": title.in_turns}
        | {"packs": title.packs is not None}
        | {"bots": list(title.bots), "presets": msgspec.to_builtins(title.presets)}
        | {"levels": {level.name: level.words for level in bot_levels.of(title)}}
        | {"options": [_option(option) for option in title.options]}
        for title in registry.TITLES.values()
    ]


@api.get("packs", response=list[PackOut])
def list_packs(request: HttpRequest) -> list[Pack]:
    """Your card packs, each with the options that it fixes."""
    return list(caller(request).packs.all())


@api.get("bests", response=list[BestOut])
def list_bests(request: HttpRequest) -> list[solo.Best]:
    """Your personal bests in solo games."""
    return solo.bests(caller(request).pk)


def _option(option: Option) -> dict[str, Any]:
    return vars(option) | {
        "needs": {value: need._asdict() for value, need in option.needs.items()},
        "kinds": {value: kind._asdict() for value, kind in option.kinds.items()},
    }


def caller(request: HttpRequest) -> Player:
    auth = request.auth  # type: ignore[attr-defined]
    player = auth.player if isinstance(auth, Seat) else auth
    assert isinstance(player, Player)
    return player


def _pace(body: GameIn, host: Player) -> Pace:
    try:
        zone = preferences.read_zone(body.time_zone) if body.time_zone else host.time_zone
    except preferences.PreferenceError as error:
        raise RequestError(str(error)) from error
    if body.deadline_time is None:
        hours = body.deadline_hours if "deadline_hours" in body.model_fields_set else USUAL_HOURS
        return Pace(hours, None, zone, body.skip_weekends)
    daily_at = time(body.deadline_time.hour, body.deadline_time.minute)
    return Pace(None, daily_at, zone, body.skip_weekends)


def _find(request: HttpRequest, game_id: str) -> tuple[Game, Seat | None]:
    # Authentication has already fetched the caller's seat in the route's game, if they have one.
    if isinstance(seat := getattr(request, "auth", None), Seat):
        return seat.game, seat
    if (found := access.find(game_id, caller(request))) is None:
        raise HttpError(404, "There is no such game, or it is private. GET games lists yours.")
    return found


def _game_out(game: Game, seat: Seat | None) -> dict[str, Any]:
    view = table(game, seat)
    fields = {name: getattr(view, name) for name in GameOut.model_fields if name != "seats"}
    observation = msgspec.to_builtins(view.observation)
    fields["phase"] = game.phase_number  # It only rises, even if the game is called off.
    return fields | {"title": view.title.id, "seats": view.seats, "observation": observation}
