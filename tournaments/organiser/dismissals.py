"""Concerns that are put away: for good by an organiser, or for a while by an act that meets one."""

from datetime import datetime, timedelta

from games.models import Game
from tournaments.models import Tournament

# How long a substitute has to answer before their seat needs attention again.
TO_ANSWER = timedelta(days=2)


def waiting_key(game: Game) -> str:
    """Covers a table's being overdue or stalled in this phase."""
    return f"waiting:{game.pk}:{game.phase_number}"


def offer_key(game_id: int, seat: int) -> str:
    return f"offer:{game_id}:{seat}"


def dismiss(tournament: Tournament, key: str, until: datetime | None = None) -> None:
    """A shorter spell does not cut a longer one short. The caller holds the lock."""
    row, _ = tournament.dismissals.get_or_create(key=key, defaults={"until": until})
    if until and row.until and row.until < until:
        row.until = until
        row.save(update_fields=["until"])


def in_force(tournament: Tournament, now: datetime) -> set[str]:
    return set(tournament.dismissals.exclude(until__lte=now).values_list("key", flat=True))
