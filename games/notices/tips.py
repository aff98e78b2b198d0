"""Lessons and how-to lines go to a player twice at most, in mails of any kind."""

from collections import Counter

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.models import Game, Mention
from games.presenters.core.contract import Lesson
from games.queries import player_stats
from games.queries.table import TableView
from mailroom.models import OutgoingMail

TIMES_TAUGHT = 2


def mail_has_left() -> Q:
    """Rows whose `mail` was sent, or is being sent for the first time just now."""
    status = OutgoingMail.Status
    leased = Q(mail__status=status.WAITING, mail__attempts=1, mail__due_at__gt=timezone.now())
    # Every failure leaves a note.
    return Q(mail__status=status.SENT) | (leased & Q(mail__note_kind=""))


def lock(player: Player) -> None:
    """Two workers may each be composing a mail to the player."""
    Player.objects.select_for_update(no_key=True).only("pk").get(pk=player.pk)


class Mentions:
    """For one mail, while it is composed. Whatever a method gives must go into that mail."""

    def __init__(self, row: OutgoingMail, player: Player) -> None:
        self._row, self._player = row, player
        self._taken: set[str] = set()
        if row.attempts > 1:
            player.mentions.filter(mail=row).delete()

    def lessons(self, game: Game, seen: TableView) -> list[Lesson]:
        """Those that suit the position, for someone who has yet to finish a game of the title."""
        suitable = seen.board.mail_lessons if seen.board else []
        if not suitable or not player_stats.is_newcomer(game, self._player):
            return []
        by_key = {f"{game.title}:{lesson.key}": lesson for lesson in suitable}
        return [by_key[key] for key in self._take(list(by_key))]

    def tips(self, **relevant: object) -> set[str]:
        """The names of the relevant how-to lines that are still worth showing."""
        return set(self._take([name for name, applies in relevant.items() if applies]))

    def _take(self, keys: list[str]) -> list[str]:
        if not (keys := self._still_due(keys)):
            return []
        with transaction.atomic():
            lock(self._player)
            keys = self._still_due(keys)
            Mention.objects.bulk_create(
                Mention(player=self._player, key=key, mail=self._row) for key in keys
            )
        self._taken.update(keys)
        return keys

    def _still_due(self, keys: list[str]) -> list[str]:
        counts = self._counts(keys)
        return [key for key in keys if counts[key] < TIMES_TAUGHT and key not in self._taken]

    def _counts(self, keys: list[str]) -> Counter[str]:
        made = self._player.mentions.filter(mail_has_left() | Q(mail=None), key__in=keys)
        return Counter(made.values_list("key", flat=True))
