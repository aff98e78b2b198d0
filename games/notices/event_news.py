"""Ask a game's event for the words that it adds to the game's mails. Games know no more of it."""

from django.dispatch import Signal

from accounts.models import Player
from games.models import Game, Seat

# Each is sent with `game` and `player`.
opening_wanted = Signal()  # Answered with a sentence.
outlook_wanted = Signal()  # Answered with a list of paragraphs. `game` may be None.


def opening(seat: Seat, player: Player, phase: int) -> str:
    """The event, table and opponents, if this is the seat's first turn in an event's game."""
    if not seat.game.tournament_name:
        return ""
    if seat.hands.filter(must_act=True, phase__number__lt=phase).exists():
        return ""
    answers = opening_wanted.send(Game, game=seat.game, player=player)
    return " ".join(str(answer) for _, answer in answers)


def outlook(player: Player, game: Game | None = None) -> list[str]:
    """What is next for the player in this game's event or, with no game, in each of theirs."""
    if game and not game.tournament_name:
        return []
    answers = outlook_wanted.send(Game, game=game, player=player)
    return [paragraph for _, answer in answers for paragraph in answer or ()]
