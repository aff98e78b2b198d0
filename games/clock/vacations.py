"""A player stops their clock in every game, within a yearly allowance."""

import math
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from accounts import players
from accounts.hours import Hours
from accounts.models import Player
from games.announcements import Announcement, Kind
from games.engines.core.phrases import count, listed
from games.errors import RequestError
from games.models import Game, MovedBy, Seat, Vacation
from games.notices import notify
from games.pace import DAY, whole_minute
from games.play import chat, deadlines
from games.play.locking import locked

DEFAULT_DAYS = 7
MAX_DAYS = 14
DAYS_A_YEAR = 30


@dataclass(frozen=True)
class Allowance:
    away_until: datetime | None
    days_left: int

    @property
    def max_days(self) -> int:
        return min(self.days_left, MAX_DAYS)


def allowance(player: Player, now: datetime) -> Allowance:
    taken = list(player.vacations.filter(ends_at__gt=now - 365 * DAY))
    # A day begun is a day spent, or leaving for a minute would renew every deadline for free.
    spent = sum(max(math.ceil((v.ends_at - v.starts_at) / DAY), 1) for v in taken)
    until = max((v.ends_at for v in taken if v.ends_at > now), default=None)
    return Allowance(until, max(DAYS_A_YEAR - spent, 0))


@transaction.atomic
def start(player: Player, days: int | None, now: datetime) -> str:
    players.lock(player)
    allowed = allowance(player, now)
    if allowed.away_until:
        until = Hours.of(player).in_words(allowed.away_until, now)
        raise RequestError(
            f"You are on vacation already, until {until}. To change it, end it first."
        )
    if not allowed.days_left:
        raise RequestError(
            f"You have used your {DAYS_A_YEAR} vacation days of the last twelve months. "
            "You can still ask a table to pause."
        )
    days = min(DEFAULT_DAYS, allowed.max_days) if days is None else days
    if not 0 < days <= allowed.max_days:
        raise RequestError(
            f"A vacation can last from 1 to {count(allowed.max_days, 'day')}: the limit is "
            f"{MAX_DAYS} at a time, and you have {allowed.days_left} left this year."
        )
    begins = whole_minute(now)
    Vacation.objects.create(player=player, starts_at=begins, ends_at=begins + days * DAY)
    announcement = Announcement(Kind.VACATION, player, days=days)
    mailed = {player}
    for game in _update_games(player, announcement, MovedBy.VACATION, now):
        # One mail for each person, however many tables they share.
        for seat in game.seats.select_related("player") if game.pace else ():
            if seat.person and seat.person not in mailed:
                mailed.add(seat.person)
                notice = Announcement(Kind.GAMES_WAIT, player, days=days)
                notify.notice(seat.person, game, f"vacation:{player.pk}:{now:%F}", notice)
    strict = _running_seats(player).filter(game__heeds_vacations=False)
    names = listed(strict.values_list("game__name", flat=True))
    return (
        f"You are on vacation until {Hours.of(player).in_words(begins + days * DAY, now)}, and "
        f"your deadlines wait. You can still play. {count(allowed.days_left - days, 'day')} of "
        "this year's allowance will be left."
    ) + (f" Deadlines still run in {names}, where the event allows no vacations." if names else "")


@transaction.atomic
def end(player: Player, now: datetime) -> str:
    """Gives an empty answer if the player was not away."""
    if not player.vacations.filter(ends_at__gt=now).update(ends_at=now):
        return ""
    _update_games(player, Announcement(Kind.RETURNED, player), MovedBy.RETURN, now)
    left = count(allowance(player, now).days_left, "day")
    return f"Your vacation is over, and your deadlines run again. You have {left} left this year."


def _running_seats(player: Player) -> QuerySet[Seat]:
    return player.seats.filter(bot="", game__status=Game.Status.RUNNING)


def _update_games(
    player: Player, announcement: Announcement, why: MovedBy, now: datetime
) -> list[Game]:
    games = []
    playing = _running_seats(player).filter(game__heeds_vacations=True)
    for game_id in playing.order_by("game").values_list("game", flat=True):
        with locked(game_id) as game:
            chat.announce(game, announcement, now)
            deadlines.recalculate(game, now, why)
            games.append(game)
    return games
