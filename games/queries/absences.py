"""Why a person whom a game waits for is not moving, and until when."""

from datetime import datetime
from typing import Protocol

from django.utils import timezone

from accounts.hours import Hours
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.models import Cover, Seat, Vacation


class MayBeAway(Protocol):
    @property
    def vacation_until(self) -> datetime | None: ...

    @property
    def covered_until(self) -> datetime | None: ...


def note(seat: MayBeAway, hours: Hours) -> str:
    """As in "on vacation until Sat 12:00 CET", in the reader's zone. Empty if they are not away."""
    return _fill(seat, hours, "on vacation until {until}", "away until {until}")


def with_note(name: str, seat: MayBeAway, hours: Hours) -> str:
    return f"{name} ({away})" if (away := note(seat, hours)) else name


def sentence(name: str, seat: MayBeAway, hours: Hours) -> str:
    on_vacation = "{name} is on vacation until {until}, and their deadline waits."
    return _fill(seat, hours, on_vacation, "{name} is away until {until}.", name=name)


def of_seated(game_id: int, reader: Player | None) -> list[str]:
    """A sentence for each other person at a table who is away, even before its game starts."""
    now, seats = timezone.now(), Seat.objects.filter(game=game_id).exclude(Seat.LEFT)
    running = {"player__in": seats.values("player"), "starts_at__lte": now, "ends_at__gt": now}
    away: dict[Player, Announcement] = {}
    # Cover comes last, as it takes the place of a vacation.
    for kind, rows in (
        (Kind.VACATION, Vacation.objects.filter(**running)),
        (Kind.COVERED, Cover.objects.filter(game=None, **running)),
    ):
        for row in rows.select_related("player").order_by("pk"):
            away[row.player] = Announcement(kind, row.player, until=row.ends_at.isoformat())
    return [said.in_words(reader=reader) for player, said in away.items() if player != reader]


def _fill(seat: MayBeAway, hours: Hours, on_vacation: str, covered: str, **blanks: str) -> str:
    now = timezone.now()
    for until, words in ((seat.covered_until, covered), (seat.vacation_until, on_vacation)):
        if until and until > now:
            return words.format(until=hours.in_words(until, now), **blanks)
    return ""
