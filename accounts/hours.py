"""Date arithmetic in a player's time zone, and around their quiet hours."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from accounts.models import Player

DAY = timedelta(days=1)


@lru_cache(maxsize=1024)
def zone(name: str) -> tzinfo:
    """A zone by its database name, or a fixed one written as "UTC+05:30". No name is UTC."""
    if fixed := re.fullmatch(r"UTC([+-])(\d\d):(\d\d)", name):
        offset = timedelta(hours=int(fixed[2]), minutes=int(fixed[3]))
        return timezone(offset if fixed[1] == "+" else -offset)
    return ZoneInfo(name) if name else UTC


def at(day: date, time_of_day: time, tz: tzinfo) -> datetime:
    """In UTC, so that sums and comparisons count real hours across a clock change."""
    return datetime.combine(day, time_of_day, tz).astimezone(UTC)


def next_time(time_of_day: time, tz: tzinfo, after: datetime) -> datetime:
    return at(_next_day(time_of_day, tz, after), time_of_day, tz)


def _next_day(time_of_day: time, tz: tzinfo, after: datetime) -> date:
    # From yesterday: where the clocks skip the last hour of a day, its times fall on the next.
    days = (after.astimezone(tz).date() + n * DAY for n in range(-1, 3))
    return next(day for day in days if at(day, time_of_day, tz) > after)


@dataclass(frozen=True)
class Hours:
    tz: tzinfo
    quiet_from: time | None
    quiet_until: time | None

    @classmethod
    def of(cls, player: Player) -> "Hours":
        return cls(zone(player.time_zone), player.quiet_from, player.quiet_until)

    def quiet_period(self, when: datetime) -> tuple[datetime, datetime] | None:
        """The start and end of the quiet hours that contain this time, or else of the next ones."""
        start, end = self.quiet_from, self.quiet_until
        if start is None or end is None or start == end:
            return None
        last_day = _next_day(end, self.tz, when)
        ends = at(last_day, end, self.tz)
        return min(at(last_day - (start > end) * DAY, start, self.tz), ends), ends

    def awake_from(self, when: datetime) -> datetime:
        period = self.quiet_period(when)
        return period[1] if period and period[0] <= when else when

    def after_waking(self, span: timedelta, start: datetime) -> datetime:
        """When the player will have had this much time outside quiet hours."""
        start = self.awake_from(start)
        while (period := self.quiet_period(start)) and start + span > period[0]:
            span, start = span - (period[0] - start), period[1]
        return start + span

    def waking_between(self, start: datetime, end: datetime) -> timedelta:
        total, start = timedelta(0), self.awake_from(start)
        while (period := self.quiet_period(start)) and period[0] < end:
            total, start = total + (period[0] - start), period[1]
        return total + max(end - start, timedelta(0))

    def in_words(self, when: datetime, now: datetime) -> str:
        """As in "Tue 18:00 CET", with the date too if it is more than six days off."""
        if abs(when - now) > 6 * DAY:
            return self.with_date(when)
        local = when.astimezone(self.tz)
        return f"{local:%a} {_clock_time(local)}"

    def with_date(self, when: datetime) -> str:
        """As in "Tue 5 Jan 18:00 CET", for words that stay, or that stand beside another date."""
        local = when.astimezone(self.tz)
        return f"{local:%a} {local.day} {local:%b} {_clock_time(local)}"

    def from_until(self, start: datetime, end: datetime) -> str:
        """With both dates, and the zone once unless the clocks change in between."""
        first, last = self.with_date(start), self.with_date(end)
        return f"from {first.removesuffix(' ' + last.split()[-1])} until {last}"


def _clock_time(local: datetime) -> str:
    """With the zone's abbreviation or, where it has none, its offset, as in "UTC+5:45"."""
    name = local.tzname() or ""
    if offset := re.fullmatch(r"(?:UTC)?([+-])(\d\d):?(\d\d)?", name):
        sign, hour, minute = offset.groups("00")
        name = f"UTC{sign}{int(hour)}:{minute}".removesuffix(":00")
    return f"{local:%H:%M} {name}"
