"""A game's deadline rule, and how long the game is likely to take. It needs no database."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Any

import msgspec

from accounts import hours
from games.engines.core.phrases import count

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
USUAL_HOURS = 24  # for a new game, so that a player who looks in once a day misses no turn
MAX_HOURS = 24 * 30
# A daily deadline leaves at least this long to act.
LEAST_NOTICE = 12 * HOUR
# How much longer a host may make a turn without the table's agreement.
MODERATE_FACTOR, MODERATE_STEP = 3, 2 * DAY
_SATURDAY = 5


@dataclass(frozen=True)
class Pace:
    """So many hours a turn, or a time of day; with neither, no deadlines."""

    hours: int | None = None
    daily_at: time | None = None
    time_zone: str = ""  # for the time of day and the weekend
    skip_weekends: bool = False
    in_turns: bool = False  # each phase is one seat's turn

    def __bool__(self) -> bool:
        return self.hours is not None or self.daily_at is not None

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Pace":
        return msgspec.convert(stored, cls)

    def as_json(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self))

    def is_ever_faster_than(self, other: "Pace", now: datetime) -> bool:
        """Whether a turn that began at some hour of the week would be due sooner."""
        starts = (now + n * HOUR for n in range(7 * 24))
        pairs = ((self.deadline(start), other.deadline(start)) for start in starts)
        return any(mine and (theirs is None or mine < theirs) for mine, theirs in pairs)

    def is_moderately_slower_than(self, other: "Pace", now: datetime) -> bool:
        if not (self and other) or self.is_ever_faster_than(other, now):
            return False
        before = other._average_turn
        return self._average_turn <= min(MODERATE_FACTOR * before, before + MODERATE_STEP)

    @property
    def _average_turn(self) -> timedelta:
        """If it runs to its deadline."""
        limit = DAY if self.hours is None else self.hours * HOUR
        return limit * 7 / 5 if self.skip_weekends else limit

    def deadline(self, start: datetime) -> datetime | None:
        where = hours.zone(self.time_zone)
        if self.daily_at is not None:
            when = hours.next_time(self.daily_at, where, self._after(LEAST_NOTICE, start) - _TICK)
            while self._is_skipped(when, where):
                when = hours.next_time(self.daily_at, where, when)
            return when
        return None if self.hours is None else whole_minute(self._after(self.hours * HOUR, start))

    def later(self, deadline: datetime, extra: timedelta) -> datetime:
        return self._after(extra, deadline) if extra else deadline

    def time_between(self, start: datetime, end: datetime) -> timedelta:
        """Not counting weekends, if they are skipped."""
        where, total = hours.zone(self.time_zone), timedelta(0)
        while start < end:
            stop = min(hours.next_time(time(0), where, start), end)
            total += (stop - start) * (not self._is_skipped(start, where))
            start = stop
        return total

    def in_words(self) -> str:
        if self.daily_at is not None:
            often = "each turn" if self.in_turns else "one turn a day,"
            words = f"{often} by {self.daily_at:%H:%M} {zone_in_words(self.time_zone)}"
        elif self.hours is not None:
            days, rest = divmod(self.hours, 24)
            span = count(self.hours, "hour") if rest or days < 2 else f"{days} days"
            words = f"{span} a turn"
        else:
            return "no deadlines"
        return f"{words}, weekends off" if self.skip_weekends else words

    def lengths(self, waits: int, people: int, bots: int = 0) -> tuple[timedelta, timedelta]:
        """A game's likely length, and its length if every phase runs to its deadline.

        A phase lasts as long as its slowest player, who is assumed to look in at random once a day.
        In a game played in turns that is one person, and a bot's turn takes no time.
        """
        limit = DAY if self.hours is None else self.hours * HOUR
        stretch = waits * (7 / 5 if self and self.skip_weekends else 1)
        if self.in_turns:
            stretch, people = stretch * people / (people + bots), 1
        return min(limit, DAY) * people / (people + 1) * stretch, limit * stretch

    def length_in_words(self, waits: int, people: int, bots: int = 0) -> str:
        if people < 2:
            return "Bots move at once, so this game goes as fast as you do."
        likely, slowest = map(span_in_words, self.lengths(waits, people, bots))
        if not self:
            words = f"About {likely} if everyone looks in once a day, but nothing hurries them."
        else:
            worst = f", or {slowest} if every turn runs to its deadline"
            words = f"Likely to take about {likely}{worst * (slowest != likely)}."
        return words + " Queued turns make it shorter." * self.in_turns

    def length_in_brief(self, waits: int, people: int, bots: int = 0) -> str:
        if people < 2:
            return f"About {count(waits, 'turn')}"
        return f"About {span_in_words(self.lengths(waits, people, bots)[0])}"

    def _after(self, span: timedelta, start: datetime) -> datetime:
        """Counted in real hours, so a clock change neither gives nor takes one."""
        where, start = hours.zone(self.time_zone), start.astimezone(UTC)
        while self.skip_weekends:
            midnight = hours.next_time(time(0), where, start)
            if not self._is_skipped(start, where):
                if start + span <= midnight:
                    break
                span -= midnight - start
            start = midnight
        return start + span

    def _is_skipped(self, when: datetime, where: tzinfo) -> bool:
        return self.skip_weekends and when.astimezone(where).weekday() >= _SATURDAY


_TICK = timedelta(microseconds=1)


def whole_minute(when: datetime) -> datetime:
    """Rounded up, so that the time which a player is told is the real one."""
    return (when - _TICK).replace(second=0, microsecond=0) + timedelta(minutes=1)


def zone_in_words(name: str) -> str:
    if not name or name.startswith("UTC"):
        return name or "UTC"
    return f"{name.rpartition('/')[2].replace('_', ' ')} time"


def span_in_words(length: timedelta) -> str:
    days = length / DAY
    if days >= 70:
        return count(round(days / 30), "month")
    return count(round(days / 7), "week") if days >= 14 else count(max(round(days), 1), "day")
