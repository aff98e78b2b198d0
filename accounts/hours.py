"""A player's own clock: their time zone, and the hours in which they are left in peace."""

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


def at(day: date, clock: time, where: tzinfo) -> datetime:
    """In UTC, so that sums and comparisons count real hours across a clock change."""
    return datetime.combine(day, clock, where).astimezone(UTC)


def next_time(clock: time, where: tzinfo, after: datetime) -> datetime:
    return at(_next_day(clock, where, after), clock, where)


def _next_day(clock: time, where: tzinfo, after: datetime) -> date:
    # From yesterday: where the clocks skip the last hour of a day, its times fall on the next.
    days = (after.astimezone(where).date() + n * DAY for n in range(-1, 3))
    return next(day for day in days if at(day, clock, where) > after)


@dataclass(frozen=True)
class Hours:
    where: tzinfo
    quiet_from: time | None
    quiet_until: time | None

    @classmethod
    def of(cls, player: Player) -> "Hours":
        return cls(zone(player.time_zone), player.quiet_from, player.quiet_until)

    def quiet_spell(self, when: datetime) -> tuple[datetime, datetime] | None:
        """The start and end of the quiet hours that hold this time, or else of the next."""
        start, end = self.quiet_from, self.quiet_until
        if start is None or end is None or start == end:
            return None
        last_day = _next_day(end, self.where, when)
        ends = at(last_day, end, self.where)
        return min(at(last_day - (start > end) * DAY, start, self.where), ends), ends

    def awake_from(self, when: datetime) -> datetime:
        spell = self.quiet_spell(when)
        return spell[1] if spell and spell[0] <= when else when

    def after_waking(self, span: timedelta, start: datetime) -> datetime:
        """When the player will have had this much time outside quiet hours."""
        start = self.awake_from(start)
        while (spell := self.quiet_spell(start)) and start + span > spell[0]:
            span, start = span - (spell[0] - start), spell[1]
        return start + span

    def waking_between(self, start: datetime, end: datetime) -> timedelta:
        total, start = timedelta(0), self.awake_from(start)
        while (spell := self.quiet_spell(start)) and spell[0] < end:
            total, start = total + (spell[0] - start), spell[1]
        return total + max(end - start, timedelta(0))

    def in_words(self, when: datetime, now: datetime) -> str:
        """As in "Tue 18:00", with the date too if it is more than six days off."""
        local = when.astimezone(self.where)
        day = f" {local.day} {local:%b}" if abs(when - now) > 6 * DAY else ""
        return f"{local:%a}{day} {local:%H:%M}"
