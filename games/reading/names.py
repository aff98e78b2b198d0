"""What the table calls each seat."""

import re
from collections import Counter
from collections.abc import Sequence

from accounts import players
from games.models import Game, Seat

_BOT_NAMES = ("Widget", "Sprocket", "Gasket", "Tappet", "Ferrule", "Bobbin", "Dowel", "Cotter")


def seat_names(seats: Sequence[Seat]) -> list[str]:
    """A different name for each seat. It never shows an address."""
    names = [_name(seat) for seat in seats]
    uses = Counter(name.casefold() for name in names)
    return [
        f"{name} (seat {seat.number + 1})" if uses[name.casefold()] > 1 and seat.filled else name
        for seat, name in zip(seats, names, strict=True)
    ]


def without_level(name: str) -> str:
    """For where there is little room."""
    return re.sub(r" \(\S+ bot\)$", "", name)


def invitee(game: Game, seat: Seat) -> str:
    """For the host, who typed the address. In a rematch they did not, and see only a name."""
    player = players.find(seat.invited) if game.rematch_of_id and seat.invited else None
    return player.name if player else seat.invited


def _name(seat: Seat) -> str:
    if seat.player:
        return seat.player.name
    if seat.bot:
        return f"{_BOT_NAMES[seat.number % len(_BOT_NAMES)]} ({seat.bot} bot)"
    return "Invited player" if seat.invited else "Open seat"
