"""When each player last had a game's page open."""

from datetime import datetime, timedelta

from games.models import Seat

# A page polls every few seconds, and each poll need not write.
_GRAIN = timedelta(seconds=45)


def note(seat: Seat | None, now: datetime) -> None:
    if seat:
        renew(seat.pk, seat.seen_at, now)


def renew(seat_id: int, seen_at: datetime | None, now: datetime) -> None:
    if seen_at is None or now - seen_at > _GRAIN:
        Seat.objects.filter(pk=seat_id).update(seen_at=now)
