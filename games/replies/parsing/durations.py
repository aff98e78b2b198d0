"""Parse a length of time or dates, as people write them after `vacation`, `cover` or `pause`."""

import calendar
import math
import re
from collections.abc import Iterator
from datetime import date, datetime, time

from accounts import hours
from accounts.models import Player
from games.clock.periods import Period
from games.errors import RequestError
from games.pace import DAY
from games.replies.parsing.new_games import NUMBERS

NUMBER = rf"\d{{1,4}}|{'|'.join(NUMBERS)}"
_LENGTH = re.compile(rf"(?:for )?({NUMBER}) ?(?:d|days?|(w|weeks?)|(fortnight))?")
MONTH = "|".join(name.lower() for name in [*calendar.month_name[1:], *calendar.month_abbr[1:]])
_WEEKDAY = "|".join(name.lower() for name in [*calendar.day_name, *calendar.day_abbr])
_SHORT = {"sept": "sep", "tues": "tue", "weds": "wed", "thur": "thu", "thurs": "thu"}
_ISO = r"\d{4}-\d\d-\d\d"
_TO = r"(?: (?:to|until|till|through) | ?[-–—] ?)"
_DATE = rf"{_ISO}|[^-–—]+?"
_RANGE = re.compile(rf"(?:from )?({_DATE}){_TO}({_DATE})")
_START_AND_LENGTH = (
    re.compile(r"(?:from )?(?P<first>.+) for (?P<length>.+)"),
    re.compile(r"(?P<length>.+) (?:from|starting(?: on)?) (?P<first>.+)"),
)
_ORDERS = ("%d %b", "%d %B", "%b %d", "%B %d")
_DATE_FORMATS = ["%Y-%m-%d", *_ORDERS, *(f"{order} %Y" for order in _ORDERS)]
_WEEKDAY_FORMATS = ["%a", "%A"]
_FORMATS = _DATE_FORMATS + [f"{day} {form}" for day in _WEEKDAY_FORMATS for form in _DATE_FORMATS]
_DAYS_AHEAD = 366
# A first day as recent as this has passed, and is not next year's.
_JUST_PAST = 30 * DAY

NAMED_DAY = rf"{MONTH}|{_WEEKDAY}|{'|'.join(_SHORT)}|today|tomorrow|{_ISO}"
UNIT = r"days?|weeks?|fortnight"
_LINKS = "st|nd|rd|th|now|from|for|by|to|until|till|through|the|of|on|starting"
_PIECE = rf"{NAMED_DAY}|{UNIT}|{NUMBER}|{_LINKS}"


def sounds_like_time(words: str) -> bool:
    """Whether these are words for days, and no others. They may still name no real day."""
    names_days = re.search(rf"(?<![a-z])(?:{NAMED_DAY}|{UNIT}|until|till)\b", words)
    pieces = re.findall(r"[a-z]+|\d+|[^\w ,/–—-]", words)
    return bool(names_days) and all(re.fullmatch(_PIECE, piece) for piece in pieces)


def is_length(words: str) -> bool:
    return not words or bool(_LENGTH.fullmatch(words.lower()))


def read_days(words: str, player: Player, now: datetime) -> int | None:
    """None for no words. "Until Friday" ends during Friday."""
    if not (words := words.lower()):
        return None
    if (days := _length(words)) is not None:
        return days
    where = hours.zone(player.time_zone)
    plain = re.sub(r"^(?:until|till|to) ", "", _plain(words))
    if day := _day(plain, now.astimezone(where).date() + DAY):
        return math.ceil((hours.at(day, time(0), where) - now) / DAY)
    raise RequestError(
        f"'{words}' is not a length of time. Write it like '5 days' or 'until 3 Jan'."
    )


def read_period(
    words: str, player: Player, now: datetime, booked_from: datetime | None = None
) -> Period:
    """With no first day, it starts now, or else at `booked_from`."""
    zone = hours.zone(player.time_zone)
    today, plain = now.astimezone(zone).date(), _plain(words.lower())
    first = booked_from.astimezone(zone).date() if booked_from else None
    if first and re.match(r"(?:until|till|to) ", plain) and not _dates(plain[3:], today):
        plain = f"{first} {plain}"
    if dates := _dates(plain, today) or _dates(plain.removeprefix("to "), today):
        return Period.of_dates(*dates, player, now)
    try:
        return Period.of_days(read_days(words, player, now) or 0, now)
    except RequestError as error:
        raise RequestError(f"{error} To book ahead, write it like '3 Jan to 10 Jan'.") from error


def _length(words: str) -> int | None:
    if (length := _LENGTH.fullmatch(words)) is None:
        return None
    return (NUMBERS.get(length[1]) or int(length[1])) * (14 if length[3] else 7 if length[2] else 1)


def _dates(plain: str, today: date) -> tuple[date, date] | None:
    """The first and last days, if the words give both."""
    for match in filter(None, (form.fullmatch(plain) for form in _START_AND_LENGTH)):
        if (first := _first_day(match["first"], today)) and (days := _length(match["length"])):
            return first, first + (days - 1) * DAY
    if (days_named := _RANGE.fullmatch(plain)) is None:
        return None
    start, end = days_named.groups()
    start, end = _with_month(start, end), _with_month(end, start)
    if (first := _first_day(start, today)) is None:
        return None
    last = today + DAY if end == "tomorrow" else _day(end, first + DAY * _is_weekday(end))
    return (first, last) if last else None


def _with_month(day: str, other: str) -> str:
    """In "3-10 Jan", both days are in January."""
    month = re.search(rf"\b(?:{MONTH})\b", other)
    return f"{day} {month[0]}" if month and day.isdigit() else day


def _first_day(plain: str, today: date) -> date | None:
    if plain in ("today", "now"):
        return today
    ahead = plain == "tomorrow" or _is_weekday(plain)
    return _day(plain, today + DAY if ahead else today - _JUST_PAST)


def _is_weekday(plain: str) -> bool:
    return bool(re.fullmatch(_WEEKDAY, plain))


def _plain(words: str) -> str:
    plain = re.sub(r"\bthe |(?<=\d)(?:st|nd|rd|th)\b| of\b|,", "", words)
    return re.sub(r"[a-z]+", lambda word: _SHORT.get(word[0], word[0]), plain)


def _day(plain: str, earliest: date) -> date | None:
    """The first day that fits, from `earliest` on."""
    if plain == "tomorrow":
        return earliest
    plain = re.sub(r"\b(\d)\b", r"0\1", plain)
    days = (earliest + n * DAY for n in range(_DAYS_AHEAD - 1))
    if not _is_weekday(plain):
        # Spelling out a whole year is slow, and a reply may hold a hundred requests.
        days = (day for day in days if f"{day.day:02}" in plain)
    return next((day for day in days if plain in _spellings(day)), None)


def _spellings(day: date) -> Iterator[str]:
    return (day.strftime(form).lower() for form in (*_WEEKDAY_FORMATS, *_FORMATS))
