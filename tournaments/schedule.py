"""How long a tournament's games, rounds and whole will take."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from math import ceil

from accounts import hours
from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.options import Options
from games.pace import DAY, HOUR, USUAL_HOURS, whole_minute
from tournaments.models import Tournament
from tournaments.seating import knockout
from tournaments.seating.tables import Terms

HOURS = (2, 4, 6, 8, 12, 18, 24, 36, 48, 72)
LONGEST_ROUND = 180
CHECK_IN = timedelta(days=2)  # before the start
# An organiser who is away must not hold the whole tournament up.
PUBLISH_AFTER = 3 * DAY
# Defaults for a new tournament. Everyone waits for the slowest table, so the pace is brisk.
_BRISK_HOURS, _FEWEST_USUAL_WEEKS, _USUAL_TABLE = 12, 2, 4
_FEW_WAITS = 14  # A game of so few needs no hurrying.
# A round waits for its longest game, taken to be this much longer than a typical one.
_LONGEST_GAME = 1.2


@dataclass(frozen=True)
class Span:
    what: str
    typical: timedelta
    worst: timedelta
    start: datetime

    @property
    def typical_end(self) -> datetime:
        return self.start + self.typical

    @property
    def worst_end(self) -> datetime:
        return self.start + self.worst


@dataclass(frozen=True)
class Outlook:
    spans: list[Span]  # a game, a round and the tournament
    too_tight: bool  # the hard end falls before a typical finish


def usual_hours(title: Title, options: Options) -> int:
    few_waits = title.typical_waits(options, usual_table_size(title)) <= _FEW_WAITS
    # Turn by turn, each of a player's many turns can come at any hour of the day.
    return USUAL_HOURS if title.in_turns or few_waits else _BRISK_HOURS


def usual_table_size(title: Title) -> int:
    return min(max(_USUAL_TABLE, title.seats[0]), title.seats[-1])


def enough_round_days(tournament: Tournament) -> int:
    """Whole weeks, enough for the longest of a round's games."""
    weeks = ceil(_game_lengths(tournament)[0] * _LONGEST_GAME / (7 * DAY))
    return min(7 * max(weeks, _FEWEST_USUAL_WEEKS), LONGEST_ROUND)


def after_check_in(opens_at: datetime) -> datetime:
    """The earliest start. The hourly check that opens check-in may itself be an hour late."""
    return opens_at + CHECK_IN - HOUR


def date_in_words(tournament: Tournament, when: datetime) -> str:
    day = when.astimezone(hours.zone(tournament.time_zone))
    return f"{day.day} {day:%B %Y}"


def time_in_words(when: datetime, zone: str) -> str:
    return hours.Hours(hours.zone(zone), None, None).with_date(when)


def terms(tournament: Tournament, apart: frozenset[frozenset[int]] = frozenset()) -> Terms:
    return Terms(tournament.table_size, registry.find(tournament.title).seats[0], apart)


def waits(tournament: Tournament) -> int:
    return registry.find(tournament.title).typical_waits(tournament.options, tournament.table_size)


def _game_lengths(tournament: Tournament) -> tuple[timedelta, timedelta]:
    return tournament.pace.lengths(waits(tournament), tournament.table_size)


def stages(tournament: Tournament, field: int) -> int:
    """How many rounds follow one another."""
    if tournament.format == Tournament.Format.KNOCKOUT:
        return max(knockout.rounds(field, terms(tournament)), 1)
    return (1 if tournament.at_once else tournament.round_count) + tournament.has_final


def outlook(tournament: Tournament, field: int) -> Outlook:
    typical, slowest = _game_lengths(tournament)
    limit = tournament.round_days * DAY
    count = stages(tournament, field)
    start = tournament.starts_at
    round_typical = min(typical * _LONGEST_GAME, slowest)
    spans = [
        Span("A game", typical, slowest, start),
        Span("A round", min(round_typical, limit), limit, start),
        Span("The event", min(round_typical, limit) * count, limit * count, start),
    ]
    return Outlook(spans, round_typical > limit)


def fit(tournament: Tournament, field: int, end: datetime) -> None:
    """Set the longest rounds that end in time, and the easiest pace at which no game is cut off."""
    tournament.round_days = min(
        max((end - tournament.starts_at) // DAY // stages(tournament, field), 1), LONGEST_ROUND
    )
    paces = (replace(tournament.pace, hours=span) for span in reversed(HOURS))
    room, size = tournament.round_days * DAY, tournament.table_size
    fitting = (pace.hours for pace in paces if pace.lengths(waits(tournament), size)[1] <= room)
    tournament.deadline_hours = next(fitting, None) or HOURS[0]


def hard_end(tournament: Tournament, stages: int, stage: int, now: datetime) -> datetime:
    """When bots finish a round. To catch up on a delay, rounds are shortened by up to half."""
    length = tournament.round_days * DAY
    share = (tournament.starts_at + stages * length - now) / max(stages - stage + 1, 1)
    return whole_minute(now + max(min(share, length), length / 2))
