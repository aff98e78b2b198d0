"""Recognise a host's requests, and answers to them: `pace 72 hours`, `call off`, `start now`."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import time
from typing import NamedTuple

from games.errors import RequestError
from games.lobby import game_names
from games.pace import Pace
from games.replies.parsing.new_games import LEVEL, NUMBERS

# Whether "remove" or "invite", and the words after it, are about a person.
NamesSomeone = Callable[[str, str], bool]

_PROPOSING = r"let['’]?s|(?:can|could|shall) (?:we|you|i)"
_LEAD = rf"(?P<lead>(?:(?:so|and|just|please|i(?:'d| would) like to|i want to|{_PROPOSING}),? )*)"
_GAME = rf"(?:it|(?:the |this |our )?(?:game|race)|{game_names.PATTERN})"
_NUMBER = rf"\d{{1,4}}|an|{'|'.join(NUMBERS)}"
_SPAN = re.compile(
    rf"({_NUMBER}) ?(h|hrs?|hours?|d|days?|w|weeks?)(?: (?:a|per|each) (?:turn|move))?"
)
_DAILY = re.compile(
    r"(?:daily|each day|every day|(?=at |by |\d\d?:))(?: ?(?:at|by))? ?"
    r"(\d\d?)(?:[:.](\d\d))? ?([ap]m)?"
)
_UNTIMED = re.compile(r"none|off|no deadlines?")
_WEEKENDS = re.compile(r"(?:,|\band|\bwith)? ?\bweekends (on|off)$")
_BOTS = rf"(?:with|using) (?:an? |the )?(?:(?:{LEVEL}) )?bots?"
_WITHOUT = r"anyway|without (?:them|the others)|with (?:fewer(?: seats| players)?|just us)"

_ASKED = {
    "call off": (
        rf"call[ -]?off(?: {_GAME})?|call {_GAME} off|(?:cancel|abort|abandon|scrap) (?!it){_GAME}"
    ),
    "start now": (
        rf"(?:start|begin)(?: {_GAME})?(?: now)?"
        rf"(?: (?P<words>{_BOTS})| (?:{_WITHOUT})| without [\w-]+)?(?: now)?"
    ),
    "seats": (
        rf"(?:seats:? |make it (?=\w+ (?:players|seats)$))(?P<words>[0-9]|{'|'.join(NUMBERS)})"
        r"(?: players| seats)?"
    ),
    "pace": (
        r"(?:(?:set|change|make|switch|slow) (?:the )?(?:pace|deadlines?)(?: down)?|(?:new )?pace"
        r"|(?P<loose>slow (?:it )?down|speed (?:it )?up))(?::| to| is)? ?(?P<words>.*)"
    ),
}
_START_AT_ONCE = re.compile(rf"\b(?:now|{_BOTS}|{_WITHOUT})\b")
ANSWERS = {"agree": r"(?:i )?agree", "refuse": r"(?:i )?(?:refuse|disagree|don'?t agree)"}
_ABOUT_SOMEONE = re.compile(
    rf"{_LEAD}(?P<verb>remove|kick(?: out)?|uninvite|invite):? (?P<who>.{{1,260}}?)"
    rf"(?: out)?(?: (?:from|of|to) (?:{_GAME}|the table))?",
    re.IGNORECASE,
)
HOW_TO_PACE = (
    "Write it like 'pace 72 hours', 'pace 3 days, weekends off', 'pace daily at 18:00' "
    "or 'pace none'."
)


class Line(NamedTuple):
    verb: str
    words: str = ""
    is_sure: bool = True  # False if it could be meant for the table, as "let's start now" could


def read(sentence: str) -> Line | None:
    """The sentence has no full stop or courtesies."""
    plain = " ".join(sentence.lower().replace("’", "'").split())
    for verb, form in ANSWERS.items():
        if re.fullmatch(form, plain):
            return Line(verb)
    for verb, form in _ASKED.items():
        if match := re.fullmatch(f"{_LEAD}(?:{form})", plain):
            words = match.groupdict().get("words") or ""
            if verb == "start now" and re.fullmatch(rf"{_LEAD}(?:start|begin)(?: it)?", plain):
                return None  # It could be said of anything.
            if verb == "pace" and not _sounds_like_a_pace(match):
                return None
            is_vague = verb == "start now" and not _START_AT_ONCE.search(plain)
            return Line(verb, words, not (is_vague or _proposes(match)))
    return None


def about_someone(sentence: str, names_someone: NamesSomeone) -> Line | None:
    """Dice can be removed too, so the name decides whether this is a request."""
    if (match := _ABOUT_SOMEONE.fullmatch(sentence)) is None:
        return None
    verb, who = "invite" if match["verb"].lower() == "invite" else "remove", match["who"]
    if verb == "remove" and who.lower() in ("me", "myself"):
        return Line("decline", is_sure=not _proposes(match))
    return Line(verb, who, not _proposes(match)) if names_someone(verb, who) else None


def pace(words: str, present: Pace, zone: str) -> Pace:
    """Weekends stay as they are, unless the words name them."""
    weekends = _WEEKENDS.search(words)
    rest = _WEEKENDS.sub("", words).strip(" ,")
    skips = weekends[1] == "off" if weekends else present.skip_weekends
    if _UNTIMED.fullmatch(rest):
        return Pace()
    if span := _SPAN.fullmatch(rest):
        number = int(span[1]) if span[1].isdecimal() else NUMBERS.get(span[1], 1)
        return Pace(number * {"h": 1, "d": 24, "w": 168}[span[2][0]], None, zone, skips)
    if (daily := _DAILY.fullmatch(rest)) and (at := _time_of_day(*daily.groups())):
        return Pace(None, at, zone, skips)
    if weekends and present and not rest:
        return replace(present, time_zone=zone, skip_weekends=skips)
    raise RequestError(f"That is not a pace. {HOW_TO_PACE}")


def _proposes(match: re.Match[str]) -> bool:
    return bool(re.search(_PROPOSING, match["lead"], re.IGNORECASE))


def _sounds_like_a_pace(match: re.Match[str]) -> bool:
    """A slip in a pace does, and is then explained. "Pace yourself" does not."""
    if not (words := match["words"]):
        return match[0] == "pace"
    if match["loose"]:  # "Slow down 2 spaces" may be a move.
        rest = _WEEKENDS.sub("", words).strip(" ,")
        return bool(_SPAN.fullmatch(rest) or rest.startswith(("daily", "each day", "every day")))
    opening = any(form.match(words) for form in (_SPAN, _DAILY, _UNTIMED, _WEEKENDS))
    return (opening or words[0].isdigit()) and words.count(" ") < 7 and " - " not in words


def _time_of_day(hour: str, minute: str | None, half: str | None) -> time | None:
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 23) or minutes > 59:
        return None
    return time(hours % 12 + 12 * (half == "pm") if half else hours, minutes)
