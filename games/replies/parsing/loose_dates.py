"""Dates in a sentence, such as "next week". They can be misread, so are only ever offered."""

import calendar
import re
from datetime import date, datetime

from accounts import hours
from accounts.models import Player
from games.clock.periods import Period
from games.pace import DAY
from games.replies.parsing import durations

_ORDINAL = r"\d\d?(?:st|nd|rd|th)"
_NAMES_DAYS = rf"(?<!the )(?:{durations.NAMED_DAY})|{durations.UNIT}|weekend|{_ORDINAL}"
_LINKS = (
    rf"{durations.NUMBER}|from|for|to|until|till|til|through|the|of|on|starting|next|this|coming"
    r"|rest|all|over|between|and|few|couple"
)
_GAP = r"[ ,/–—-]"
# It ends on a day or a number, so that in "Friday and a bot" the last words are left.
_DATES = re.compile(
    rf"(?:{_GAP}*(?:{_NAMES_DAYS}|{_LINKS})\b){{0,12}}{_GAP}*(?:{_NAMES_DAYS}|\d{{1,4}})\b",
    re.IGNORECASE,
)
_A_DAY = re.compile(rf"\b(?:{_NAMES_DAYS})\b", re.IGNORECASE)
_REWORDED = {
    r"\btil\b": "until",
    r"\bbetween (.+) and\b": r"from \1 to",
    r"\b(?:a )?couple(?: of)?\b": "2",
    r"\bthe (?:next|coming) (?=week$|fortnight$)": "a ",
    r"\bthe (?:next|coming) (?=\w+ (?:days|weeks))": "",
    r"^(?:(?:for|on|over|all|of|the|rest) )+(?=next|this|week)|^(?:on|all) ": "",
    r" and ": " to ",
}
_WEEK = 7 * DAY


def at_start(text: str) -> str:
    """The words for days with which the text begins, if it does."""
    match = _DATES.match(text)
    return match[0] if match and _A_DAY.search(match[0]) else ""


def read_period(words: str, player: Player, now: datetime) -> Period:
    today, words = now.astimezone(hours.zone(player.time_zone)).date(), words.lower()
    for pattern, plainer in _REWORDED.items():
        words = re.sub(pattern, plainer, words)
    if days := _named_stretch(words, today):
        return Period.of_dates(*days, player, now)
    monday = today - today.weekday() * DAY + _WEEK
    words = re.sub(r"\bnext week\b", f"{monday}", re.sub(r"\bthis ", "", words))
    words = _with_months(re.sub(r"\bnext ", "", words), today)
    if not re.search(rf"\b(?:from|to|until|till|through|{durations.UNIT})\b|[-–—]", words):
        words = f"{words} for 1 day"
    return durations.read_period(words, player, now)


def _named_stretch(words: str, today: date) -> tuple[date, date] | None:
    sunday = today + (calendar.SUNDAY - today.weekday()) * DAY
    ends = {"week": sunday, "this week": sunday, "next week": sunday + _WEEK}
    if last := ends.get(words.removesuffix("end")):
        return last - (1 if words.endswith("end") else 6) * DAY, last
    return None


def _with_months(words: str, today: date) -> str:
    """With no month named, "the 12th" is the next day of that number."""
    if re.search(rf"\b(?:{durations.MONTH}|sept)\b", words):
        return words
    earliest = today
    for written in re.findall(_ORDINAL, words):
        coming = (earliest + n * DAY for n in range(62))
        if day := next((day for day in coming if day.day == int(written[:-2])), None):
            words, earliest = words.replace(written, f"{day.day} {day:%b}".lower(), 1), day
    return words
