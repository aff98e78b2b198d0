"""Parse a number of days, as people write one after `vacation` or `pause`."""

import math
import re
from datetime import date, datetime, time

from accounts import hours
from accounts.models import Player
from games.errors import RequestError
from games.pace import DAY
from games.replies.parsing.new_games import NUMBERS

_LENGTH = re.compile(
    rf"(?:for )?(\d{{1,4}}|{'|'.join(NUMBERS)}) ?(?:d|days?|(w|weeks?)|(fortnight))?"
)
_DAY_FORMATS = ("%Y-%m-%d", "%d %b", "%d %B", "%b %d", "%B %d", "%a", "%A")
_DAYS_AHEAD = 366


def read_days(words: str, player: Player, now: datetime) -> int | None:
    """None for no words. "Until Friday" ends during Friday."""
    if not (words := words.lower()):
        return None
    if length := _LENGTH.fullmatch(words):
        number = NUMBERS.get(length[1]) or int(length[1])
        return number * (14 if length[3] else 7 if length[2] else 1)
    where = hours.zone(player.time_zone)
    if day := _day(words, now.astimezone(where).date()):
        return math.ceil((hours.at(day, time(0), where) - now) / DAY)
    raise RequestError(
        f"'{words}' is not a length of time. Write it like '5 days' or 'until 3 Jan'."
    )


def _day(words: str, today: date) -> date | None:
    plain = re.sub(r"^(?:until|till|to) (?:the )?|(?<=\d)(?:st|nd|rd|th)\b| of\b|,", "", words)
    plain = re.sub(r"\b(\d)\b", r"0\1", plain)
    ahead = (today + n * DAY for n in range(1, _DAYS_AHEAD))
    if plain == "tomorrow":
        return next(ahead)
    return next((d for d in ahead if plain in (d.strftime(f).lower() for f in _DAY_FORMATS)), None)
