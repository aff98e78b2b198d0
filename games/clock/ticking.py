"""One tick of the clock: find whatever has come due."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.models import Player
from games.clock import bookings, misses, outages
from games.lobby import cancellation
from games.models import Game, Hand
from games.notices import notify
from games.play import absences
from games.play.locking import locked, set_aside_on_failure
from games.queries import access
from mailroom.inbound import inbox

BATCH = 100


def tick(now: datetime) -> None:
    time_is_trusted = outages.record_heartbeat(now)
    # First, so that nobody is reminded of a turn, or misses one, after their absence has begun.
    bookings.begin_due(now, time_is_trusted=time_is_trusted)
    if time_is_trusted:
        bookings.end_due_cover(now)
    due = Hand.objects.filter(awaited=True, due_at__lte=now, seat__game__fault="")
    hands = list(due.order_by("due_at").values_list("seat__game", "pk")[:BATCH])
    if not time_is_trusted:
        # After the list is read, so that no hand in it is left with a deadline not yet extended.
        outages.make_up_for_late_phases()
    for game_id, hand_id in hands:
        with set_aside_on_failure(game_id):
            misses.check_hand(game_id, hand_id, now)
    if time_is_trusted:
        _expire_unfilled_games(now)


def _expire_unfilled_games(now: datetime) -> None:
    stale = Game.objects.filter(status=Game.Status.OPEN, created_at__lt=now - cancellation.OPEN_FOR)
    for game in stale.order_by("created_at")[:BATCH]:
        # A "join" that came in time may still lie in a mailbox that cannot be read.
        if inbox.has_looked_since(game.created_at + cancellation.OPEN_FOR):
            cancellation.expire(game, now)


def on_preferences_changed(player: Player, **signal: Any) -> None:
    """Reminders and the digest depend on the player's time zone and quiet hours."""
    now, awaited = timezone.now(), access.awaited_hands(player)
    games = sorted(awaited.values_list("seat__game", flat=True))
    for game_id in games:
        with locked(game_id) as game:
            absences.apply(game, now)
    if games:
        notify.digest(player, now)
