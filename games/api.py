"""The JSON API under /api/v1/. docs/api.md is its manual."""

from datetime import datetime, time
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Field, HeaderEx, NinjaAPI, P, QueryEx, Schema, Status
from ninja.errors import HttpError

from accounts import preferences
from accounts.models import Player
from games import api_gate, levels, lobby
from games.engines import registry
from games.engines.core.errors import OptionError
from games.engines.core.options import Option
from games.errors import TableError, TooOften
from games.models import Channel, Game, Pack, Seat
from games.pace import Pace
from games.packs import Cards
from games.play import orders, phases, thinking
from games.play.messages import Message
from games.reading import access, hints, history, solo
from games.reading.outcome import Verdict
from games.reading.table import read_orders, table

_STATUS = {Verdict.READ: 200, Verdict.EMPTY: 422, Verdict.UNREADABLE: 422, Verdict.KEY_REUSED: 422}


api = NinjaAPI(
    title="Rally Post",
    version="1",
    auth=api_gate.Bearer(),
    parser=api_gate.WholeCharacters(),
    urls_namespace="api",
)
api_gate.answer_refusals(api)


class SeatIn(Schema):
    player: str = Field("", max_length=254, description="An address. Name yourself to be seated.")
    bot: str = Field("", max_length=20, description="With neither, the seat is open.")

    model_config = {"extra": "forbid"}


class GameIn(Schema):
    title: str = Field(registry.DEFAULT.id, max_length=60)
    options: dict[str, Any] = Field({}, description="GET titles lists them. One may be `preset`.")
    pack: int | None = Field(None, ge=1, lt=2**31, description="The id of a pack of yours.")
    deadline_hours: int | None = Field(
        None, description="Null for no deadlines. Left out, it is the title's: see GET titles."
    )
    deadline_time: time | None = Field(None, description="A deadline each day, instead of hours.")
    time_zone: str = Field(
        "", max_length=64, description="For that and weekends. Yours by default."
    )
    skip_weekends: bool = False
    seats: list[SeatIn] = Field(..., description="Yourself alone for a solo game.")
    public: bool | None = Field(None, description="By default, only if a seat is left open.")
    least_reliability: int = Field(0, ge=0, le=100, description="Asked for an open seat, in %.")


class JoinIn(Schema):
    key: str = Field("", pattern="^[0-9a-f]*$", description="The end of an invitation link.")


class OrdersIn(Schema):
    phase: int = Field(..., ge=0, lt=2**31)
    text: str
    revision: int | None = Field(None, ge=0, lt=2**31)


class SeatOut(Schema):
    number: int
    name: str
    awaited: bool
    by_bot: bool


class OptionOut(Schema):
    lines: list[str]
    problem: str = Field(..., description="Why it could not be played as things stand, if so.")
    unfinished: bool = Field(..., description="It leaves a decision, which you would be asked for.")


class QueuedOut(Schema):
    round: int
    options: list[OptionOut]


class StepOut(Schema):
    line: str
    told: list[str]


class HintOut(Schema):
    status: str = Field(
        ..., description="ready, failed, or thinking: GET the game until it is not."
    )
    bot: str
    steps: list[StepOut]
    text: str = Field(..., description="The orders that play it.")
    ends_turn: bool = Field(..., description="If not, it stops at a roll or a draw.")


class GameOut(Schema):
    id: int
    name: str
    title: str
    options: dict[str, Any]
    solo: bool
    pack_name: str
    status: str
    phase: int
    label: str
    seat: int | None
    seats: list[SeatOut]
    waiting_on_me: bool
    deadline: datetime | None
    paused_until: datetime | None
    revision: int
    choices: list[str]
    queue: list[QueuedOut]
    queue_news: list[str]
    hint: HintOut | None
    observation: dict[str, Any] | None
    seed_hash: str
    result: dict[str, Any] | None


class RefusedOut(Schema):
    line: str
    reason: str
    message: str
    suggestions: list[str]


class OrdersOut(Schema):
    applied: list[str]
    refused: list[RefusedOut]
    skipped: list[str]
    submitted: bool
    verdict: Verdict
    detail: str
    told: list[str]
    tried: list[str]
    queue: list[QueuedOut] | None = Field(None, description="Your queue, if these lines set it.")
    hint: HintOut | None = Field(None, description="If these lines asked for one.")
    revision: int


class PackOut(Schema):
    id: int
    name: str
    title: str
    options: dict[str, Any]


class BestOut(Schema):
    title: str = Field(..., alias="title.id")
    options: dict[str, Any] = Field(..., alias="course")
    with_auto: bool = Field(..., alias="used_auto")
    score: int
    game: str
    at: datetime


class Problem(Schema):
    detail: Any


@api.post("games", response={201: GameOut, 422: Problem})
def create_game(request: HttpRequest, body: GameIn) -> Status[dict[str, Any]]:
    """Make a game. It starts when every seat is taken."""
    if any(seat.player and seat.bot for seat in body.seats):
        raise HttpError(422, "Give each seat a player or a bot, not both.")
    seats = [lobby.SeatRequest(seat.player, seat.bot.strip().lower()) for seat in body.seats]
    pack = caller(request).packs.filter(pk=body.pack).first() if body.pack else None
    if body.pack and pack is None:
        raise HttpError(422, f"You have no pack {body.pack}. GET packs lists yours.")
    listed = lobby.SeatRequest() in seats and pack is None
    game = lobby.create(
        caller(request),
        title=body.title,
        options=body.options,
        seats=seats,
        pace=_pace(body, caller(request)),
        cards=Cards.of(pack) if pack else None,
        public=listed if body.public is None else body.public,
        terms=lobby.Terms(least_reliability=body.least_reliability),
        now=timezone.now(),
    )
    return Status(201, _shown(game, access.seat_of(game, caller(request))))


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
    return [_shown(game, seats.get(game.pk)) for game in games]


@api.get("games/{game_id}", response={200: GameOut, 404: Problem})
def get_game(request: HttpRequest, game_id: str) -> dict[str, Any]:
    """A game, by its id or its name."""
    return _shown(*_find(request, game_id))


@api.post("games/{game_id}/join", response={200: GameOut, 404: Problem, 409: Problem})
def join_game(request: HttpRequest, game_id: str, body: JoinIn | None = None) -> dict[str, Any]:
    """Accept an invitation, or take an open seat."""
    key = body.key if body else ""
    game = (key and access.by_key(key)) or _find(request, game_id)[0]
    try:
        seat = lobby.join(game, caller(request), key=key, now=timezone.now())
    except TableError as error:
        raise HttpError(409, str(error)) from error
    game.refresh_from_db()
    return _shown(game, seat)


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
        raise TooOften(" ".join(outcome.notes), outcome.chat_wait)
    phases.hurry(game, outcome, now)
    thinking.hurry(outcome, now)
    answer = {
        **msgspec.to_builtins(outcome),
        "applied": [followed.line for followed in outcome.applied],
        "detail": outcome.explanation,
        "told": [text for followed in outcome.applied for text in followed.told] + outcome.notes,
        "tried": [text for followed in outcome.tried for text in followed.told],
        "queue": table(Game.objects.get(pk=game.pk), seat).queue if outcome.queue else None,
        "hint": hints.asked(game, seat.pk, outcome.revision) if outcome.hint else None,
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
    if (record := history.record(_find(request, game_id)[0])) is None:
        raise HttpError(409, "The record holds every secret, so ask again when the game is over.")
    return HttpResponse(msgspec.json.encode(record), content_type="application/json")


@api.get("titles", response=list[dict[str, Any]])
def list_titles(request: HttpRequest) -> list[dict[str, Any]]:
    """What can be played, with each title's options and presets."""
    return [
        {"id": title.id, "name": title.name, "seats": list(title.seats), "solo": title.solo}
        | {"deadline_hours": title.deadline_hours, "in_turns": title.in_turns}
        | {"packs": title.packs is not None}
        | {"bots": list(title.bots), "presets": msgspec.to_builtins(title.presets)}
        | {"levels": {level.name: level.words for level in levels.of(title)}}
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
    return vars(option) | {"needs": {value: need._asdict() for value, need in option.needs.items()}}


def caller(request: HttpRequest) -> Player:
    player: Player = request.auth  # type: ignore[attr-defined]
    return player


def _pace(body: GameIn, host: Player) -> Pace:
    try:
        zone = preferences.read_zone(body.time_zone) if body.time_zone else host.time_zone
        usual = registry.find(body.title).deadline_hours
    except (preferences.PreferenceError, OptionError) as error:
        raise TableError(str(error)) from error
    if body.deadline_time is None:
        hours = body.deadline_hours if "deadline_hours" in body.model_fields_set else usual
        return Pace(hours, None, zone, body.skip_weekends)
    daily_at = time(body.deadline_time.hour, body.deadline_time.minute)
    return Pace(None, daily_at, zone, body.skip_weekends)


def _find(request: HttpRequest, game_id: str) -> tuple[Game, Seat | None]:
    if (found := access.find(game_id, caller(request))) is None:
        raise HttpError(404, "There is no such game, or it is private. GET games lists yours.")
    return found


def _shown(game: Game, seat: Seat | None) -> dict[str, Any]:
    seen = table(game, seat)
    shown = {name: getattr(seen, name) for name in GameOut.model_fields if name != "seats"}
    observation = msgspec.to_builtins(seen.observation)
    return shown | {"title": seen.title.id, "seats": seen.places, "observation": observation}
