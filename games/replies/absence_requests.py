"""Carry out `vacation` and `cover`. Each returns its answer."""

import re
from datetime import datetime

from accounts.models import Player
from games.clock import cover, vacations
from games.clock.periods import Bookings, Period
from games.errors import RequestError
from games.models import Cover, Game, Vacation
from games.replies.parsing import absence_words, durations


def vacation(player: Player, words: str, now: datetime) -> str:
    asked = absence_words.read(words)
    booked, covered = vacations.booked(player, now), cover.booked(player, None, now)
    if asked.ends or asked.cancels:
        return _end_vacation(player, now, booking_first=asked.cancels)
    if asked.with_a_bot or (asked.changes and covered.both and not booked.both):
        period = _period(asked, booked if booked.both else covered, player, now)
        return _with_way_back(cover.book_as_vacation(player, period, now), period, "cover", now)
    if durations.is_length(asked.when) and not asked.changes:
        answer = vacations.start(player, durations.read_days(asked.when, player, now), now)
        return f'{answer} Reply "back" to end it early.'
    period = _period(asked, booked, player, now)
    return _with_way_back(vacations.book(player, period, now), period, "vacation", now)


def bot_cover(player: Player, about: Game | None, words: str, now: datetime) -> str:
    """`about` is the game that the reply is for, if it is for just one."""
    asked = absence_words.read(words)
    game = None if asked.all_games else about
    if asked.ends or asked.cancels:
        return _end_cover(player, game, now, booking_first=asked.cancels)
    if asked.changes and not cover.booked(player, game, now).both:
        game = None if cover.booked(player, None, now).both else game
    period = _period(asked, cover.booked(player, game, now), player, now)
    answer = _with_way_back(cover.book(player, game, period, now), period, "cover", now)
    return answer + ' For every game, add "in all games".' * (game is not None)


def _period(
    asked: absence_words.Asked,
    booked: Bookings[Vacation] | Bookings[Cover],
    player: Player,
    now: datetime,
) -> Period:
    if not asked.when:
        raise RequestError("Say for how long, like '5 days', 'until 3 Jan' or '3 Jan to 10 Jan'.")
    if asked.changes and not booked.both:
        raise RequestError("You have none to change. To book one, give its dates alone.")
    if asked.changes and durations.is_length(re.sub(r"^(?:to|by) ", "", asked.when)):
        raise RequestError("Give the new last day, like 'until 10 Jan', or both days.")
    ahead = booked.ahead if asked.changes and not booked.running else None
    return durations.read_period(asked.when, player, now, ahead.starts_at if ahead else None)


def _with_way_back(answer: str, period: Period, verb: str, now: datetime) -> str:
    if period.starts_at <= now:
        return f'{answer} Reply "back" to end it early.'
    return f'{answer} Reply with other dates to change it, or "cancel {verb}".'


def _end_vacation(player: Player, now: datetime, *, booking_first: bool) -> str:
    """Either kind: one that stops the clock, or one with a bot."""

    def end() -> str:
        by_bot = cover.end(player, now) if cover.booked(player, None, now).running else ""
        return f"{vacations.end(player, now)} {by_bot}".strip()

    def cancel() -> str:
        return f"{vacations.cancel(player, now)} {cover.cancel(player, None, now)}".strip()

    answer = (cancel() or end()) if booking_first else (end() or cancel())
    return answer or "You were not on vacation."


def _end_cover(player: Player, game: Game | None, now: datetime, *, booking_first: bool) -> str:
    def end() -> str:
        return cover.end(player, now, only=game)

    def cancel() -> str:
        return cover.cancel(player, game, now) or cover.cancel(player, None, now)

    answer = (cancel() or end()) if booking_first else (end() or cancel())
    return answer or f"No bot was covering for you in {game or 'any game'}."
