"""What a table does only if everyone at it agrees. `play.hosting.agreements` seeks that."""

import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

import msgspec

from games.announcements import Kind

OPEN_FOR = timedelta(days=3)


class Matter(StrEnum):
    PAUSE = "pause"  # with `days`
    PACE = "pace"  # with `pace`, as `Pace.as_json` gives it
    CALL_OFF = "call-off"


class Wording(msgspec.Struct, frozen=True):
    asked: Kind  # in the chat, on the page and in other mail
    question: Kind  # mailed to those who must answer
    refused: Kind


_WORDINGS = {
    Matter.PAUSE: Wording(Kind.PAUSE_ASKED, Kind.PAUSE_QUESTION, Kind.PAUSE_REFUSED),
    Matter.PACE: Wording(Kind.PACE_ASKED, Kind.PACE_QUESTION, Kind.PACE_REFUSED),
    Matter.CALL_OFF: Wording(Kind.CALL_OFF_ASKED, Kind.CALL_OFF_QUESTION, Kind.CALL_OFF_REFUSED),
}


class Agreement(msgspec.Struct, frozen=True):
    """Stored in `Game.request`. Each seat keeps its own answer."""

    matter: Matter
    terms: dict[str, Any]
    seat: int | None  # the asker's number, or None for a host who has no seat
    asked_at: datetime
    # An answer names it, so that a yes to one request is never taken as a yes to the next.
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(4))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Agreement":
        return msgspec.convert(stored, cls)

    @property
    def wording(self) -> Wording:
        return _WORDINGS[self.matter]

    @property
    def lapses_at(self) -> datetime:
        return self.asked_at + OPEN_FOR
