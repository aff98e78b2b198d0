"""What the JSON API takes and gives."""

from datetime import datetime, time
from typing import Any

from ninja import Field, Schema
from pydantic import BaseModel

from games.engines import registry
from games.queries.outcome import Verdict


class SeatIn(Schema):
    player: str = Field("", max_length=254, description="An address. Name yourself to be seated.")
    bot: str = Field("", max_length=20, description="With neither, the seat is open.")

    model_config = {"extra": "forbid"}


class GameIn(Schema):
    title: str = Field(registry.DEFAULT.id, max_length=60)
    options: dict[str, Any] = Field({}, description="GET titles lists them. One may be `preset`.")
    pack: int | None = Field(None, ge=1, lt=2**31, description="The id of a pack of yours.")
    deadline_hours: int | None = Field(
        None, description="Null for no deadlines. Left out, it is as GET titles says."
    )
    deadline_time: time | None = Field(None, description="A deadline each day, instead of hours.")
    time_zone: str = Field(
        "", max_length=64, description="For that and weekends. Yours by default."
    )
    skip_weekends: bool = False
    seats: list[SeatIn] = Field(..., description="Yourself alone for a solo game.")
    public: bool | None = Field(None, description="By default, only if a seat is left open.")
    least_reliability: int = Field(0, ge=0, le=100, description="Asked for an open seat, in %.")
    webhook: str | None = Field(
        None, max_length=2000, description="A chat app's address, or any URL, for public news."
    )


class JoinIn(Schema):
    key: str = Field("", pattern="^[0-9a-f]*$", description="The end of an invitation link.")


# A `Schema` looks each field up in Python, which the busiest call can do without.
class OrdersIn(BaseModel):
    phase: int = Field(..., ge=0, lt=2**31)
    text: str
    revision: int | None = Field(None, ge=0, lt=2**31)


class SeatOut(Schema):
    number: int
    name: str
    awaited: bool
    by_bot: bool
    vacation_until: datetime | None = Field(..., description="Its deadlines wait until then.")
    covered_until: datetime | None = Field(..., description="Its player has a bot's cover.")


class OptionOut(Schema):
    lines: list[str]
    problem: str = Field(..., description="Why it could not be played as things stand, if so.")
    unfinished: bool = Field(..., description="It leaves a decision, which you would be asked for.")
    caution: str = Field(..., description="How its meaning may change before it is played, if so.")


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


class OrdersOut(BaseModel):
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
    options: dict[str, Any]
    with_auto: bool = Field(..., alias="used_auto")
    score: int
    game: str
    at: datetime


class Problem(Schema):
    detail: Any
