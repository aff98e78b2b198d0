"""Who may have a hint, and the one that a seat has asked for."""

import msgspec

from games.models import Game, Hint
from games.queries.outcome import AppliedLine


class Advice(msgspec.Struct, frozen=True):
    status: str  # "thinking", "ready" or "failed"
    bot: str = ""
    steps: list[AppliedLine] = []
    ends_turn: bool = False

    @property
    def text(self) -> str:
        """The orders that play it."""
        return "\r\n".join(step.line for step in self.steps)

    @property
    def line(self) -> str:
        """For a mail's button, whose line breaks a client may turn into spaces."""
        return "; ".join(step.line for step in self.steps)

    @property
    def note(self) -> str:
        if self.status == "thinking":
            return "The hint is still being worked out."
        if self.status == "failed":
            return "No hint could be worked out, through a fault of ours. Your turn is as it was."
        if self.ends_turn:
            return "This would finish your turn."
        return "It stops at a roll or a draw, which cannot be undone. Ask again after that."


def why_unavailable(game: Game) -> str:
    """Empty if the game allows hints."""
    if not game.aids:
        return "This event allows no help from a bot. Use 'try' to preview your own orders."
    if game.rated:
        return (
            "Hints are for unrated games, such as one against bots, and this game is rated. "
            "Use 'try' to preview your own orders."
        )
    return ""


def current_advice(game: Game, seat_id: int, revision: int) -> Advice | None:
    """The hint for this revision of the seat's current turn, if one was asked for."""
    if why_unavailable(game):
        return None
    hints = Hint.objects.filter(hand__phase__game=game, hand__phase__number=game.phase_number)
    hints = hints.filter(hand__seat=seat_id, revision=revision)
    for advice in hints.values_list("advice", flat=True):
        return msgspec.convert(advice, Advice) if advice else Advice("thinking")
    return None
