"""A player stops their clock in every game, within a yearly allowance."""

from datetime import datetime

from django.db import transaction

from accounts import players
from accounts.models import Player
from games.clock import bookings, periods
from games.clock.periods import Bookings, Period
from games.engines.core.phrases import count, listed
from games.errors import RequestError
from games.models import Vacation
from games.pace import DAY

DEFAULT_DAYS = 7
MAX_DAYS = 14
DAYS_A_YEAR = 30


def booked(player: Player, now: datetime) -> Bookings[Vacation]:
    return Bookings.among(player.vacations.all(), now)


def days_left(player: Player, when: datetime, without: list[int] | None = None) -> int:
    """For a vacation that starts then. One that is booked ahead counts as taken."""
    taken = player.vacations.filter(ends_at__gt=when - 365 * DAY).exclude(pk__in=without or [])
    spent = sum(days_used(vacation, player, vacation.ends_at) for vacation in taken)
    return max(DAYS_A_YEAR - spent, 0)


def days_used(vacation: Vacation, player: Player, end: datetime) -> int:
    """What it takes from the allowance if it ends then."""
    # A day begun is a day spent, or leaving for a minute would renew every deadline for free.
    return max(periods.days_begun(Period(vacation.starts_at, end), player), 1)


def games_that_ignore(player: Player) -> str:
    """The names of those whose deadlines run through a vacation."""
    strict = bookings.running_seats(player).filter(game__heeds_vacations=False, covered_until=None)
    return listed(strict.values_list("game__name", flat=True))


@transaction.atomic
def start(player: Player, days: int | None, now: datetime) -> str:
    """For so many days from now. Sent twice, this does not lengthen a vacation."""
    players.lock(player)
    if running := booked(player, now).running:
        raise RequestError(
            f"You are on vacation already, {periods.in_words(running, player, now)}. "
            "To change that, give the date on which it should end."
        )
    days = min(DEFAULT_DAYS, days_left(player, now)) if days is None else days
    return book(player, Period.of_days(days, now), now)


@transaction.atomic
def book(player: Player, period: Period, now: datetime) -> str:
    """Changes the running vacation's end if it starts now, and otherwise replaces any booking."""
    players.lock(player)
    new = Vacation(player=player, starts_at=period.starts_at, ends_at=period.ends_at)
    vacation, replaced = booked(player, now).place(new, now)
    left = days_left(player, vacation.starts_at, [v.pk for v in (vacation, replaced) if v and v.pk])
    days = periods.days_begun(vacation, player)
    _check_limits(days if period.ends_at > now else 0, left)
    when = periods.in_words(vacation, player, now)
    answer = [
        f"You are on vacation {when}, and your deadlines wait. You can still play."
        if vacation.starts_at <= now
        else f"Your vacation is booked {when}. Your tables are told when it starts."
    ]
    if replaced:
        answer.append(f"It replaces the one {periods.in_words(replaced, player, now)}.")
        replaced.delete()
    vacation.save()
    bookings.update_games(player, now)
    answer.append(f"{count(left - days, 'day')} of this year's allowance will be left.")
    answer.append("A day that has begun counts, even if you come back early.")
    return " ".join(answer + _exceptions(player, vacation))


@transaction.atomic
def end(player: Player, now: datetime) -> str:
    """Gives an empty answer if the player was not away."""
    players.lock(player)
    if (running := booked(player, now).running) is None:
        return ""
    player.vacations.filter(starts_at__lte=now, ends_at__gt=now).update(ends_at=now)
    bookings.update_games(player, now)
    used, left = days_used(running, player, now), days_left(player, now)
    return (
        f"Your vacation is over, and your deadlines run again. It counts as {count(used, 'day')}. "
        f"You have {count(left, 'day')} left this year."
    )


@transaction.atomic
def cancel(player: Player, now: datetime) -> str:
    """Gives an empty answer if none was booked ahead."""
    players.lock(player)
    if (ahead := booked(player, now).ahead) is None:
        return ""
    ahead.delete()
    when = periods.in_words(ahead, player, now)
    return f"Your vacation {when} is cancelled, and its days are given back."


def _check_limits(days: int, left: int) -> None:
    if not left:
        raise RequestError(
            f"You have used your {DAYS_A_YEAR} vacation days of the last twelve months. "
            "You can still let a bot cover for you, or ask a table to pause."
        )
    if not 0 < days <= min(left, MAX_DAYS):
        raise RequestError(
            f"A vacation can last from 1 to {count(min(left, MAX_DAYS), 'day')}: the limit is "
            f"{MAX_DAYS} at a time, and you have {left} left this year. "
            "A bot can cover for you for longer."
        )


def _exceptions(player: Player, vacation: Vacation) -> list[str]:
    said = []
    if names := games_that_ignore(player):
        said.append(f"Deadlines still run in {names}, where the event allows no vacations.")
    if player.covers.filter(
        starts_at__lt=vacation.ends_at, ends_at__gt=vacation.starts_at
    ).exists():
        said.append("Where you have asked a bot to cover for you, it still does.")
    return said
