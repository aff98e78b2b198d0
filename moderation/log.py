"""Record what staff did, and tell those whom it affects."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Game
from moderation import notices
from moderation.models import StaffAction
from tournaments.models import Tournament


@dataclass(frozen=True)
class Decision:
    """Which of the staff is acting, and why."""

    by: Player
    why: str
    now: datetime


def record(
    decision: Decision,
    kind: str,
    *,
    player: Player | None = None,
    game: Game | None = None,
    tournament: Tournament | None = None,
    tell: Iterable[Player | None] = (),
    **arguments: int | str,
) -> None:
    """`kind` is a key of `wording.ACTIONS`. Call this in the transaction that makes the change."""
    action = StaffAction.objects.create(
        by=decision.by,
        why=decision.why,
        at=decision.now,
        kind=kind,
        arguments=arguments,
        player=player,
        game=game,
        tournament=tournament,
    )
    notices.tell(action, filter(None, tell))


def with_names(actions: QuerySet[StaffAction]) -> QuerySet[StaffAction]:
    return actions.select_related("by", "player", "game", "tournament")
