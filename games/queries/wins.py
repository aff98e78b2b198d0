"""What counts as a player's win, wherever one is shown or counted."""

from collections.abc import Sequence

from games.engines.core.phrases import listed, ordinal
from games.models import Game, Seat
from games.queries.names import seat_names


def place(game: Game, seat: Seat) -> int:
    """In a finished game, after any correction."""
    return int(next(row["place"] for row in game.standings if row["seat"] == seat.number))


def is_win(game: Game, seat: Seat) -> bool:
    """First place, unless the result is void, or a bot finished the seat and no organiser ruled."""
    by_player = not seat.bot or bool(game.corrected_places)
    return place(game, seat) == 1 and by_player and not game.void


def in_words(game: Game, seats: Sequence[Seat], me: Seat | None) -> str:
    """How a finished game went for one player, as in "Bea won, you came 2nd"."""
    if game.void:
        return "the result is void"
    if me and place(game, me) == 1:
        return "you won" if is_win(game, me) else "a bot won in your seat"
    names = seat_names(seats)
    winners = listed(names[row["seat"]] for row in game.standings if row["place"] == 1)
    return f"{winners} won, you came {ordinal(place(game, me))}" if me else f"{winners} won"
