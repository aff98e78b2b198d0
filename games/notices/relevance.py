"""Whether a notification about a game still holds. Mail and every other channel ask here."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from accounts import players
from games.models import Game, Hand, Seat
from games.queries import access


def held_seat(seat_id: int, player_id: int | None) -> Seat | None:
    """With its game and player. None unless that player still holds it."""
    held = Seat.objects.filter(pk=seat_id, player=player_id or 0)
    # `first` would sort the one row, which takes Django longer than fetching it.
    return next(iter(held.select_related("game", "player").order_by()), None)


def is_current(seat: Seat, facts: Mapping[str, Any]) -> bool:
    """Whether the game is still in that phase, and the player is not being left in peace."""
    return bool(seat.game.phase_number == facts["phase"] and not seat.covered_until)


def reminder_stands(hand: Hand, cause: str) -> bool:
    """A vacation or a pause gives the turn another deadline, with a reminder of its own."""
    return hand.deadline is not None and hand.reminder == cause


def is_back(seat: Seat) -> bool:
    """Whether cover has really ended, in a game that goes on."""
    return seat.game.status == Game.Status.RUNNING and not (seat.bot or seat.covered_until)


def offered_seat(facts: Mapping[str, Any]) -> Seat | None:
    """With its game and player, while the invitation to it stands."""
    offered = Seat.objects.filter(access.VACANT, key=facts["key"]).exclude(invited="")
    seat = offered.select_related("game", "player").first()
    is_withheld = seat and players.find(seat.invited) and not access.invitee_of(seat)
    return None if is_withheld else seat


def request_stands(facts: Mapping[str, Any]) -> bool:
    """True too of a notice that asks for no agreement."""
    if "request" not in facts:
        return True
    request = Game.objects.get(name=facts["game"]).open_request(timezone.now())
    return request is not None and request.id == facts["request"]
