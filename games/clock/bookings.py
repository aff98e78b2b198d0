"""Tell a player's games of a vacation or cover: when it is changed, begins or ends."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Cover, Game, Seat, Vacation
from games.play import absences
from games.play.locking import locked, set_aside_on_failure

BATCH = 100


def update_games(player: Player, now: datetime) -> None:
    # One mail for each person, however many tables they share.
    mailed: set[Player] = set()
    for game_id in _game_ids(player.pk):
        with locked(game_id) as game:
            absences.apply(game, now, mailed)


def begin_due(now: datetime, *, time_is_trusted: bool) -> None:
    """One that was booked to start at once comes here too, for any game that started meanwhile."""
    for model in (Vacation, Cover):
        due = model.objects.filter(applied=False, starts_at__lte=now)
        if not time_is_trusted:
            # If the system clock has only jumped over a booking, it must still begin on its day.
            due = due.filter(ends_at__gt=now)
        for row in due.order_by("starts_at")[:BATCH]:
            _update_each(_game_ids(row.player_id), now)
            due.filter(pk=row.pk, ends_at=row.ends_at).update(applied=True)


def end_due_cover(now: datetime) -> None:
    over = Seat.objects.filter(covered_until__lte=now, game__fault="").order_by("covered_until")
    _update_each(sorted(set(over.values_list("game", flat=True)[:BATCH])), now)


def running_seats(player: Player | int) -> QuerySet[Seat]:
    """Those that the player has not left to a bot."""
    seats = Seat.objects.filter(player=player, game__status=Game.Status.RUNNING, game__solo=False)
    return seats.exclude(Seat.LEFT).order_by("game")


def _game_ids(player_id: int) -> list[int]:
    return list(running_seats(player_id).values_list("game", flat=True))


def _update_each(game_ids: list[int], now: datetime) -> None:
    mailed: set[Player] = set()
    for game_id in game_ids:
        with set_aside_on_failure(game_id), locked(game_id) as game:
            absences.apply(game, now, mailed)
