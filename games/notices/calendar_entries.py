"""The deadlines of a player's waiting turns, for their calendar."""

from collections.abc import Iterator

from django.urls import reverse

from accounts.models import Player
from games.engines import registry
from games.queries import access
from notifications.calendar.entries import Entry


def deadlines(player: Player) -> Iterator[Entry]:
    hands = access.awaited_hands(player).filter(deadline__isnull=False)
    fields = ("pk", "deadline", "seat__game__name", "seat__game__title", "phase__label_phrase")
    for hand, deadline, game, title_id, label in hands.values_list(*fields):
        title = registry.find(title_id)
        assert deadline is not None
        yield Entry(
            key=f"turn-{hand}",
            at=deadline,
            title=f"Your move is due in {game}",
            description=f"{title.name}, {title.in_words(label)}. The game’s page has the latest.",
            path=reverse("game", args=[game]),
        )
