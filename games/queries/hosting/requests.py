"""A table's open request for agreement, and whom it waits for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from games.announcements import Announcement
from games.models import Game, Seat
from games.models.agreement import Agreement, Matter
from games.queries.names import seat_names


@dataclass(frozen=True)
class RequestView:
    id: str
    matter: Matter
    words: str
    undecided: list[str]
    waits_for_me: bool
    is_mine: bool
    i_agreed: bool


def asker(game: Game, request: Agreement, seats: Sequence[Seat]) -> Player | None:
    return game.host if request.seat is None else seats[request.seat].player


def announcement(game: Game, request: Agreement, seats: Sequence[Seat]) -> Announcement:
    return Announcement(request.wording.asked, asker(game, request, seats), **request.terms)


def undecided(request: Agreement, seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.has_a_say(request.matter) and not seat.agreed]


def absent_starter(seats: Sequence[Seat]) -> Player | None:
    """Someone who answers for a seat's result, and cannot be asked while a substitute has it."""
    return next((s.owner for s in seats if s.owner_id and s.owner_id == s.starter_id), None)


def view(game: Game, seats: Sequence[Seat], me: int | None, now: datetime) -> RequestView | None:
    """`me` is the number of the viewer's seat."""
    if (request := game.open_request(now)) is None:
        return None
    names, waiting = seat_names(seats), [seat.number for seat in undecided(request, seats)]
    return RequestView(
        id=request.id,
        matter=request.matter,
        words=announcement(game, request, seats).in_words(),
        undecided=[names[number] for number in waiting],
        waits_for_me=me in waiting,
        is_mine=me is not None and me == request.seat,
        i_agreed=me is not None and seats[me].agreed,
    )
