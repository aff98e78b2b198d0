"""The time that a player asks to be away for, and its place among what they have booked."""

from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Generic, TypeVar

from django.db.models import QuerySet

from accounts import hours
from accounts.hours import Hours
from accounts.models import Player
from games.errors import RequestError
from games.models import Absence
from games.pace import DAY

MOST_DAYS_AHEAD = 365
# Not midnight, which would be shown as the next day.
_END_OF_DAY = time(23, 59)

A = TypeVar("A", bound=Absence)


@dataclass(frozen=True)
class Period:
    starts_at: datetime
    ends_at: datetime

    @classmethod
    def of_days(cls, days: int, now: datetime) -> "Period":
        # Any length past a year is refused alike, and a huge one would overflow.
        return cls(_this_minute(now), _this_minute(now) + min(days, MOST_DAYS_AHEAD) * DAY)

    @classmethod
    def of_dates(cls, first: date | None, last: date, player: Player, now: datetime) -> "Period":
        """Both days are included. It starts now if the first has begun, or is not given."""
        zone = hours.zone(player.time_zone)
        today = now.astimezone(zone).date()
        first = max(first or today, today)
        if last < today:
            raise RequestError("That last day has passed. Choose today or a later one.")
        if last < first:
            raise RequestError("The last day is before the first. Check the dates.")
        if (last - today).days > MOST_DAYS_AHEAD:
            raise RequestError("That is over a year ahead. Book it nearer the time.")
        starts_at = _this_minute(now) if first == today else hours.at(first, time(0), zone)
        return cls(starts_at, hours.at(last, _END_OF_DAY, zone))


def days_begun(span: Period | Absence, player: Player) -> int:
    """The hour that is gained when the clocks go back begins no day."""
    zone = hours.zone(player.time_zone)
    start, end = (t.astimezone(zone).replace(tzinfo=None) for t in (span.starts_at, span.ends_at))
    return -(-min(span.ends_at - span.starts_at, end - start) // DAY)


def in_words(span: Period | Absence, player: Player, now: datetime) -> str:
    clock = Hours.of(player)
    if span.starts_at <= now:
        return f"until {clock.in_words(span.ends_at, now)}"
    return clock.from_until(span.starts_at, span.ends_at)


def overlap(one: Period | Absence, other: Period | Absence) -> bool:
    return one.starts_at < other.ends_at and other.starts_at < one.ends_at


@dataclass(frozen=True)
class Bookings(Generic[A]):
    """Of each kind of absence, a player has at most one running and one booked ahead."""

    running: A | None
    ahead: A | None

    @classmethod
    def among(cls, rows: QuerySet[A], now: datetime) -> "Bookings[A]":
        live = list(rows.filter(ends_at__gt=now).order_by("-ends_at"))
        running = next((row for row in live if row.starts_at <= now), None)
        return cls(running, next((row for row in live if row.starts_at > now), None))

    @property
    def both(self) -> list[A]:
        return [row for row in (self.running, self.ahead) if row]

    def place(self, new: A, now: datetime) -> tuple[A, A | None]:
        """The row to save for `new`, and the booking that it replaces, to be deleted."""
        clashes = self.ahead and (new.starts_at > now or overlap(self.ahead, new))
        replaced = self.ahead if clashes else None
        if self.running is None or not overlap(self.running, new):
            return new, replaced
        if new.starts_at > now:
            raise RequestError(
                "You are away already on that first day. Choose a later one, or change the last "
                "day of the time that you are away now."
            )
        self.running.ends_at, self.running.applied = new.ends_at, False
        return self.running, replaced


def _this_minute(now: datetime) -> datetime:
    """Rounded down, so that what starts now has started."""
    return now.replace(second=0, microsecond=0)
