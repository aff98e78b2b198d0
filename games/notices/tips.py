"""Send a player each lesson and tip twice at most, counting mails of every kind."""

from collections import Counter

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.models import Game, Mention
from games.presenters.core.contract import Lesson
from games.queries import player_stats
from games.queries.table import TableView
from mailroom.models import OutgoingMail

TIMES_SENT = 2


def mail_was_sent() -> Q:
    """Rows whose `mail` was sent, or is being sent for the first time just now."""
    status = OutgoingMail.Status
    leased = Q(mail__status=status.WAITING, mail__attempts=1, mail__due_at__gt=timezone.now())
    # An attempt that failed would have left a note.
    return Q(mail__status=status.SENT) | (leased & Q(mail__note_kind=""))


class Tips:
    """Chooses for one mail. What a method returns is counted as sent, so the mail must show it."""

    def __init__(self, row: OutgoingMail, player: Player) -> None:
        self._row, self._player = row, player
        self._taken: set[str] = set()
        if row.attempts > 1:
            player.mentions.filter(mail=row).delete()

    def lessons(self, game: Game, view: TableView, *, in_receipt: bool = False) -> list[Lesson]:
        """Those that suit the position, for someone who has yet to finish a game of the title."""
        suitable = view.board.mail_lessons if view.board else []
        suitable = [lesson for lesson in suitable if lesson.in_receipts or not in_receipt]
        if not suitable or not player_stats.is_newcomer(game.title, self._player):
            return []
        by_key = {f"{game.title}:{lesson.key}": lesson for lesson in suitable}
        return [by_key[key] for key in self._take(list(by_key))]

    def choose(self, **relevant: object) -> set[str]:
        """Of the tips whose argument is true, the names of those that are still to be sent."""
        return set(self._take([name for name, applies in relevant.items() if applies]))

    def _take(self, keys: list[str]) -> list[str]:
        if not (keys := self._still_due(keys)):
            return []
        with transaction.atomic():
            players.lock(self._player)  # Two workers may each be composing a mail to the player.
            keys = self._still_due(keys)
            Mention.objects.bulk_create(
                Mention(player=self._player, key=key, mail=self._row) for key in keys
            )
        self._taken.update(keys)
        return keys

    def _still_due(self, keys: list[str]) -> list[str]:
        made = self._player.mentions.filter(mail_was_sent() | Q(mail=None), key__in=keys)
        counts = Counter(made.values_list("key", flat=True))
        return [key for key in keys if counts[key] < TIMES_SENT and key not in self._taken]
