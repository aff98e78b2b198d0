"""What the site says to a table or mails to a player: stored as a kind, and worded when shown.

People are stored by id, so a new name or a deleted account needs no stored text changed.
Old games are told from here too, so no kind may be dropped.
"""

from typing import Any

from django.db.models import TextChoices

from accounts.models import FORMER_PLAYER, Player
from games.engines.core.phrases import count


class Kind(TextChoices):
    """Each label is a whole sentence. `{player}` and `{other}` are people."""

    RESIGNED = "resigned", "{player} resigned, and a bot plays the seat."
    BACK = "back", "{player} is back."
    TOOK_OVER = "took-over", "{player} takes over from {other}."
    MINDED = "minded", "A bot minds {player}'s seat for now."
    MISSED = "missed", "{player} missed {phase}, and a bot stood in."
    LOST_SEAT = "lost-seat", "{player} missed {turns} turns in a row, so a bot plays the seat."
    LAST_CALL = "last-call", "After a week's wait, {player} has three days to move."
    PAUSE_ASKED = "pause-asked", "{player} asks to pause for {days}."
    PAUSE_REFUSED = "pause-refused", "{player} would rather play on."
    PAUSED = "paused", "Everyone has agreed to pause for {days}."
    RESUMED = "resumed", "{player} ended the pause."
    VACATION = "vacation", "{player} is on vacation for {days}."
    RETURNED = "returned", "{player} is back from vacation."
    VOID = "void", "The game is void, so bots play it out."
    TIME_UP = "time-up", "The round's time is up, so bots play the game out."
    EVENT_OFF = "event-off", "The event is called off. Play on for fun, or resign."
    # `what` and `why` are from the event's log.
    ACT = "act", "{what}, by {player}. {why}"
    ACT_AT_OWN_TABLE = "act-at-own-table", "{what}, by {player}, who plays here too. {why}"

    # These are only mailed.
    PAUSE_QUESTION = (
        "pause-question",
        '{player} asks to pause for {days}. Reply "pause" to agree, or "resume" to play on. '
        "Until then, deadlines run.",
    )
    DEADLINES_RUN = "deadlines-run", "{player} has ended the pause, so deadlines run again."
    GAMES_WAIT = (
        "games-wait",
        "{player} is on vacation for {days}. Games that wait for them will wait until then.",
    )
    SEAT_LENT = (
        "seat-lent",
        '{player} is playing your seat. Reply "back" whenever you want it again.',
    )
    RELIEVED = "relieved", "{player} is back, so your spell as substitute is over. Thank you."
    LEFT = "left", "{player} has left. Reply 'invite ADDRESS' or 'invite a bot'."
    DECLINED = "declined", "{player} has declined. Reply 'invite ADDRESS' or 'invite a bot'."
    ADDRESS_DECLINED = (
        "address-declined",
        "{address} has declined. Reply 'invite ADDRESS' or 'invite a bot'.",
    )
    ACCOUNT_DELETED = (
        "account-deleted",
        "A player has deleted their account. The game's page has a link to their seat.",
    )
    CANCELLED = "cancelled", "The host has called {game} off."
    EXPIRED = "expired", "{game} did not fill its seats in {days}, so it is called off."


class Announcement:
    def __init__(
        self, kind: str, player: Player | None = None, other: Player | None = None, **arguments: Any
    ) -> None:
        self.kind, self.player, self.other, self.arguments = Kind(kind), player, other, arguments

    def in_words(self) -> str:
        blanks = self.arguments | {"player": _name(self.player), "other": _name(self.other)}
        if "days" in blanks:
            blanks["days"] = count(self.arguments["days"], "day")
        return self.kind.label.format_map(blanks).rstrip()


def _name(player: Player | None) -> str:
    return player.name if player else FORMER_PLAYER
