"""A player lets a bot play for them until a date, in one game or in all."""

from datetime import datetime

from django.db import transaction

from accounts import players
from accounts.models import Player
from games.clock import bookings, periods, vacations
from games.clock.periods import Bookings, Period
from games.engines.core.phrases import count, listed
from games.errors import RequestError
from games.models import Cover, Game
from games.play import absences, control
from games.play.locking import locked
from games.queries import history

MAX_DAYS = 60


def booked(player: Player, game: Game | None, now: datetime) -> Bookings[Cover]:
    """For this game alone or, with None, for all games."""
    return Bookings.among(player.covers.filter(game=game), now)


@transaction.atomic
def book(player: Player, game: Game | None, period: Period, now: datetime) -> str:
    """Changes the running cover's end if it starts now, and otherwise replaces any booking."""
    players.lock(player)
    if period.ends_at <= now or periods.days_begun(period, player) > MAX_DAYS:
        raise RequestError(f"A bot can cover for you for 1 to {MAX_DAYS} days at a time.")
    if game:
        _check_allowed(game, player)
    new = Cover(player=player, game=game, starts_at=period.starts_at, ends_at=period.ends_at)
    cover, replaced = booked(player, game, now).place(new, now)
    when, where = periods.in_words(cover, player, now), game or "all your games"
    answer = [f"A bot covers for you in {where} {when}, and you miss no turn."]
    if replaced:
        answer.append(f"That replaces the cover {periods.in_words(replaced, player, now)}.")
        replaced.delete()
    cover.except_in = []
    cover.save()
    if game and cover.starts_at <= now:
        # Or a longer cover of all games would outlast the date that was just asked for.
        absences.except_from_cover(game, player, now)
    bookings.update_games(player, now)
    return " ".join(answer + _exceptions(player, cover))


@transaction.atomic
def book_as_vacation(player: Player, period: Period, now: datetime) -> str:
    """Cover in all games, in place of any vacation that would stop the clock at that time."""
    players.lock(player)
    stopping, answer = vacations.booked(player, now), []
    if stopping.ahead and periods.overlap(stopping.ahead, period):
        answer.append(vacations.cancel(player, now))
    if stopping.running and period.starts_at <= now:
        # Not by `vacations.end`, which would tell the tables that the player is back.
        player.vacations.filter(pk=stopping.running.pk).update(ends_at=now)
        answer.append("It takes the place of your vacation, whose other days are given back.")
    return " ".join([book(player, None, period, now), *answer])


@transaction.atomic
def end(player: Player, now: datetime, only: Game | None = None) -> str:
    """In one game or in all. Gives an empty answer if no bot was covering."""
    players.lock(player)
    if only:
        covered = player.seats.filter(game=only, covered_until__isnull=False).exists()
        return control.take_back(only, player, now) if covered else ""
    if not player.covers.filter(starts_at__lte=now, ends_at__gt=now).update(ends_at=now):
        return ""
    seats = bookings.running_seats(player).filter(covered_until__isnull=False)
    turns = sum(map(history.turns_covered, seats))
    bookings.update_games(player, now)
    said = ["A bot no longer covers for you, and your seats are yours again."]
    if turns:
        said.append(f"It played {count(turns, 'turn')} for you.")
    if vacation := vacations.booked(player, now).running:
        said.append(f"Your vacation still runs, {periods.in_words(vacation, player, now)}.")
    return " ".join(said)


@transaction.atomic
def cancel(player: Player, game: Game | None, now: datetime) -> str:
    """Gives an empty answer if none was booked ahead."""
    players.lock(player)
    if (ahead := booked(player, game, now).ahead) is None:
        return ""
    ahead.delete()
    when = periods.in_words(ahead, player, now)
    return f"The cover in {game or 'all your games'} {when} is cancelled."


def _check_allowed(game: Game, player: Player) -> None:
    with locked(game.pk) as game:
        seat = control.seat_in_play(game, player)
    if game.solo:
        raise RequestError(f"{game} is a solo game with no deadlines, so it waits for you.")
    if not game.aids:
        raise RequestError(_why_not_in([game]))
    if seat.is_left:
        raise RequestError(f"A bot is playing your seat in {game} already.")


def _exceptions(player: Player, cover: Cover) -> list[str]:
    seats = bookings.running_seats(player).select_related("game")
    seats = seats.filter(game=cover.game) if cover.game else seats
    said = []
    if banned := [seat.game for seat in seats if not seat.game.aids]:
        said.append(_why_not_in(banned))
    elif cover.game is None:
        said.append("That includes games that start meanwhile, unless their event forbids aids.")
    alone = [seat.game for seat in seats if seat.covered_until and not seat.bot]
    if names := listed(game.name for game in alone if not game.tournament_name):
        said.append(f"Nobody else is playing in {names}, so play waits until someone is back.")
    if names := listed(game.name for game in alone if game.tournament_name):
        said.append(f"Nobody else is playing in {names}, so the bot moves only at each deadline.")
    return said


def _why_not_in(games: list[Game]) -> str:
    said = (
        f"No bot may cover in {listed(game.name for game in games)}, where the event forbids aids. "
        "There your deadlines run as usual, and a turn that you do not make is a miss."
    )
    if names := listed(game.name for game in games if game.heeds_vacations):
        return f"{said} A vacation without a bot would stop your deadlines in {names}."
    return said
