"""What the table calls each seat."""

from collections import Counter
from collections.abc import Sequence

from accounts import players
from accounts.models import Player
from games.models import Seat

_BOT_NAMES = ("Widget", "Sprocket", "Gasket", "Tappet", "Ferrule", "Bobbin", "Dowel", "Cotter")


def seat_names(seats: Sequence[Seat]) -> list[str]:
    """A different name for each seat, for use in sentences. It never shows an address."""
    return _made_unique(seats, [_name(seat) for seat in seats])


def names_with_levels(seats: Sequence[Seat]) -> list[str]:
    """For a list of the players, the API and the record: a bot's name ends with its level."""
    names = [f"{_name(s)} ({s.bot} bot)" if s.bot and not s.player else _name(s) for s in seats]
    return _made_unique(seats, names)


def invitee(seat: Seat) -> str:
    """For the host, who sees an address only if they typed it."""
    player = named_invitee(seat)
    if player:
        return player.name
    return "Invited player" if seat.invited and seat.address_hidden else seat.invited


def named_invitee(seat: Seat) -> Player | None:
    """The invited player, if the host must see their name in place of their address."""
    return players.find(seat.invited) if seat.address_hidden and seat.invited else None


def _made_unique(seats: Sequence[Seat], names: list[str]) -> list[str]:
    # "You" is what sentences call the viewer.
    uses = Counter(name.casefold() for name in ("You", *names))
    apart = [
        f"{name} (seat {seat.number + 1})" if uses[name.casefold()] > 1 and seat.filled else name
        for seat, name in zip(seats, names, strict=True)
    ]
    # A third player may really be called "Ada (seat 2)".
    return names if apart == names else _made_unique(seats, apart)


def _name(seat: Seat) -> str:
    if seat.player:
        is_numbered = seat.namesake_number and seat.player_id == seat.starter_id
        return f"{seat.player.name} ({seat.namesake_number})" if is_numbered else seat.player.name
    if seat.bot:
        return _BOT_NAMES[seat.number % len(_BOT_NAMES)]
    return "Invited player" if seat.invited else "Open seat"
