"""What everyone may know of a game's seats, and where each finished."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from games.models import Game, Hand, Seat
from games.queries import wins
from games.queries.names import names_with_levels, seat_names


class SeatView(NamedTuple):
    """What everyone may know of a seat."""

    number: int
    name: str  # with a bot's level
    short_name: str  # for sentences
    is_me: bool
    profile: int | None  # the id of a player who has a page
    filled: bool
    by_bot: bool
    left: bool  # a bot is playing for this person
    resigned: bool
    must_act: bool
    awaited: bool
    deadline: datetime | None
    vacation_until: datetime | None
    covered_until: datetime | None


@dataclass(frozen=True)
class Standing:
    seat: int
    place: int
    name: str  # with a bot's level
    short_name: str
    is_me: bool
    character: str
    summary: str
    won: bool  # as `wins.is_win`
    played_place: int | None  # if an organiser has corrected the places


def seat_views(
    game: Game, seats: list[Seat], hands: list[Hand], me: int | None, now: datetime
) -> list[SeatView]:
    names, short = names_with_levels(seats), seat_names(seats)
    running = game.status == Game.Status.RUNNING
    return [
        SeatView(
            number=n,
            name=names[n],
            short_name=short[n],
            is_me=n == me,
            profile=seat.player.pk if seat.player and seat.player.is_active else None,
            filled=seat.filled,
            by_bot=bool(seat.bot),
            left=seat.is_left,
            resigned=seat.resigned,
            must_act=bool(hands) and hands[n].must_act,
            awaited=bool(hands) and hands[n].awaited,
            deadline=hands[n].deadline if hands else None,
            vacation_until=_if_ahead(seat.vacation_until, now) if running else None,
            covered_until=seat.covered_until,
        )
        for n, seat in enumerate(seats)
    ]


def standings(game: Game, seats: list[Seat], viewer: int | None) -> list[Standing]:
    if not (result := game.result_in_words()):
        return []
    names, short = names_with_levels(seats), seat_names(seats)
    return [
        Standing(
            seat=n,
            place=s["place"],
            name=names[n],
            short_name=short[n],
            is_me=n == viewer,
            character=s["character"],
            summary=s["summary"],
            won=wins.is_win(game, seats[n]),
            played_place=s.get("played_place"),
        )
        for s in result["standings"]
        for n in [s["seat"]]
    ]


def _if_ahead(when: datetime | None, now: datetime) -> datetime | None:
    return when if when and when > now else None
