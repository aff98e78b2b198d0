"""Take barred players out of their events and games."""

import logging
from datetime import datetime

from django.db.models import Q, QuerySet

from accounts.models import DELETED_DOMAIN, Player
from games.lobby import leaving
from games.models import Game, Seat
from tournaments import account_changes

logger = logging.getLogger(__name__)


def leave_all(player: Player, now: datetime) -> None:
    """Each event and game takes its own lock, in turn. It may run twice."""
    account_changes.leave_events(player, now)
    leaving.leave_all_games(player, now)


def sweep(now: datetime) -> None:
    """Finish a bar that was cut short, or that an earlier release made."""
    for player_id in sorted(unfinished()):
        try:
            # The bar may have been lifted while others were dealt with.
            if player := _barred().filter(pk=player_id).first():
                leave_all(player, now)
        except Exception:
            logger.exception("Barred player %s still has a seat. A sweep will go on", player_id)


def unfinished() -> set[int]:
    """The barred players who hold something that `leave_all` would take."""
    if not (barred := _barred()).exists():
        return set()
    live = Q(status=Game.Status.OPEN) | Q(status=Game.Status.RUNNING, played_out=False)
    games = Game.objects.filter(live, fault="")
    seats = Seat.objects.filter(game__in=games)
    heirs = seats.filter(player__is_active=True).exclude(Seat.LEFT).values("game")
    hosted = games.filter(Q(status=Game.Status.OPEN) | Q(pk__in=heirs), tournament_name="")
    return {
        *seats.filter(player__in=barred, resigned=False).values_list("player", flat=True),
        *seats.filter(owner__in=barred).values_list("owner", flat=True),
        *hosted.filter(host__in=barred).values_list("host", flat=True),
        *account_changes.yet_to_leave(barred),
    }


def _barred() -> QuerySet[Player]:
    return Player.objects.filter(is_active=False).exclude(email__endswith=f"@{DELETED_DOMAIN}")
