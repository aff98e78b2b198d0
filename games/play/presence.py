"""When each player last had a game's page open."""

from datetime import datetime, timedelta

from games.models import Seat

# A page polls every few seconds, and each poll need not write.
_WRITE_EVERY = timedelta(seconds=45)


def record_visit(seat: Seat | None, now: datetime) -> None:
    if seat:
        record_poll(seat.pk, seat.seen_at, now)


def record_poll(seat_id: int, seen_at: datetime | None, now: datetime) -> None:
    if seen_at is None or now - seen_at > _WRITE_EVERY:
        Seat.objects.filter(pk=seat_id).update(seen_at=now)
