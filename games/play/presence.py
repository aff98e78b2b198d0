"""When each player last attended to a game's page, and how far they have read."""

from datetime import datetime, timedelta
from typing import Any

from games.models import Seat

# Each poll need not write. `queries.polling.HERE_FOR` must be longer.
_WRITE_EVERY = timedelta(seconds=45)
_LONG_ABSENCE = timedelta(minutes=10)


def record_visit(seat: Seat | None, now: datetime) -> None:
    """Notes an absence that has unread news. `seat.seen_at` is left at the look before this."""
    if seat is None:
        return
    has_news = seat.game.phase_number > max(seat.news_read_to, 1)
    if has_news and not seat.away_since and was_away(seat.seen_at, now):
        _update(seat, away_since=seat.seen_at)
    record_poll(seat.pk, seat.seen_at, now)


def record_poll(seat_id: int, seen_at: datetime | None, now: datetime) -> None:
    if seen_at is None or now - seen_at > _WRITE_EVERY:
        Seat.objects.filter(pk=seat_id).update(seen_at=now)


def was_away(seen_at: datetime | None, now: datetime) -> bool:
    return seen_at is not None and now - seen_at > _LONG_ABSENCE


def mark_news_read(seat: Seat, *, before_phase: int) -> None:
    if before_phase > seat.news_read_to:
        _update(seat, news_read_to=before_phase, away_since=None)


def mark_chat_read(seat: Seat, *, last_remark: int) -> None:
    if last_remark > seat.chat_read_to:
        _update(seat, chat_read_to=last_remark)


def _update(seat: Seat, **fields: Any) -> None:
    Seat.objects.filter(pk=seat.pk).update(**fields)
    for name, value in fields.items():
        setattr(seat, name, value)
