"""A player's settings, parsed from free text on the Notifications page or in a mail.

Each `set_` function saves the setting, and returns a sentence that states its value. Given empty
text, it changes nothing.
"""

import re
import unicodedata
from datetime import time

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts import hours, names, players, zones
from accounts.models import Player

DEFAULT_DIGEST = time(8)
DEFAULT_QUIET = time(22), time(7)
# A deadline waits for waking hours, so someone who was never awake would stall a game.
MAX_QUIET_HOURS = 16
MAX_REMIND_HOURS = 72

changed = Signal()  # Sent by Player with `player`, in the transaction that saved the change.

_ON = {"on", "yes"}
_OFF = {"off", "no", "none", "never"}
_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": time(0)}
_TIME = re.compile(r"(\d\d?)(?: ?[:.h]? ?([0-5]\d))? ?(?:([ap])\.? ?m?\.?|h|hrs|o['’]?clock)?")
_NOTICE = re.compile(r"(?:me )?(\d{1,3}) ?(?:h|hrs?|hours?|(d|days?))?(?: before.*)?")


class PreferenceError(Exception):
    """Its message is for the player."""


def set_name(player: Player, text: str) -> str:
    if name := " ".join(text.split()):
        try:
            names.validate(name)
            _rename(player, name)
        except ValidationError as error:
            raise PreferenceError(f"{error.messages[0]} Ada Lovelace would do.") from error
        except players.NameLockedError as error:
            raise PreferenceError(str(error)) from error
    return f"Your name is {player.name.removesuffix('.')}."


def set_zone(player: Player, text: str) -> str:
    if text.strip():
        _save(player, time_zone=read_zone(text), zone_is_guess=False)
    if not player.time_zone:
        return "You have not set a time zone, so times are in UTC."
    now = timezone.now().astimezone(hours.zone(player.time_zone))
    return f"Your time zone is {zones.label(player.time_zone)}, where it is now {now:%H:%M}."


def set_quiet(player: Player, text: str) -> str:
    words = _normalise(text).removeprefix("hours").strip()
    if words in _OFF:
        _save(player, quiet_from=None, quiet_until=None)
    elif words and not (words in _ON and player.quiet_from is not None):
        start, end = DEFAULT_QUIET if words in _ON else _read_quiet_hours(words)
        _save(player, quiet_from=start, quiet_until=end)
    if player.quiet_from is None or player.quiet_until is None:
        return "You have no quiet hours."
    span = f"{player.quiet_from:%H:%M} to {player.quiet_until:%H:%M}"
    return f"Your quiet hours are {span} ({zones.label(player.time_zone)})."


def set_digest(player: Player, text: str) -> str:
    words = _normalise(text)
    if words in _OFF:
        _save(player, digest_at=None)
    elif words in _ON:
        _save(player, digest_at=player.digest_at or DEFAULT_DIGEST)
    elif words:
        if (time_of_day := _parse_time(re.sub(r"^(on|daily) ", "", words))) is None:
            raise PreferenceError(
                f"{_quoted(text)} is not a time for a digest. Give one such as 18:00, or on or off."
            )
        _save(player, digest_at=time_of_day)
    if player.digest_at is None:
        return "You get a mail for each turn, and no digest."
    zone = zones.label(player.time_zone)
    return f"You get one digest a day, at {player.digest_at:%H:%M} ({zone})."


def set_reminder(player: Player, text: str) -> str:
    if words := _normalise(text):
        found = _NOTICE.fullmatch(words)
        count = int(found[1]) * (24 if found[2] else 1) if found else 0
        if not 1 <= count <= MAX_REMIND_HOURS:
            raise PreferenceError(
                f"A reminder comes 1 to {MAX_REMIND_HOURS} whole hours before a deadline, and "
                f"cannot be {_quoted(text)}. Give the hours, such as 4."
            )
        _save(player, remind_hours=count)
    unit = "hour" if player.remind_hours == 1 else "hours"
    return f"You are reminded {player.remind_hours} {unit} before a deadline."


def set_receipts(player: Player, text: str) -> str:
    if words := _normalise(text):
        if words not in _ON | _OFF:
            raise PreferenceError(f"Receipts cannot be {_quoted(text)}. Say on or off.")
        _save(player, receipts=words in _ON)
    if player.receipts:
        return "You get a receipt for every reply."
    return "You get a receipt only when a reply is refused or leaves your turn unfinished."


def read_zone(text: str) -> str:
    if name := zones.find(text.strip().rstrip(".!")):
        return name
    if near := zones.near(text):
        guesses = " or ".join(map(zones.label, near))
        raise PreferenceError(f"{_quoted(text)} does not name one time zone. Is it {guesses}?")
    raise PreferenceError(
        f"{_quoted(text)} is not a time zone that we know. "
        "Give a large city near you, such as Paris, or an offset such as UTC+2."
    )


def read_time(text: str) -> time:
    if (time_of_day := _parse_time(_normalise(text))) is None:
        raise PreferenceError(f"{_quoted(text)} is not a time of day. Write it like 18:00 or 6pm.")
    return time_of_day


def _parse_time(words: str) -> time | None:
    words = words.removeprefix("at ")
    if not (found := _TIME.fullmatch(words)):
        return _NAMED_TIMES.get(words.removeprefix("12 "))
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3]:
        return time(hour % 12 + 12 * (found[3] == "p"), minute) if 1 <= hour <= 12 else None
    return time(hour % 24, minute) if (hour, minute) <= (24, 0) else None


def _read_quiet_hours(words: str) -> tuple[time, time]:
    example = "such as 22:00 to 07:00"
    bare = re.sub("^(from|between) ", "", words)
    ends = re.split(r" ?[-−–—]+ ?| (?:to|until|till|and) ", bare)
    if len(ends) != 2:
        raise PreferenceError(f"Quiet hours need a start and an end, {example}, or the word off.")
    start, end = map(read_time, ends)
    # "10-7am" starts at ten at night, and "1-3pm" at one in the afternoon.
    if re.fullmatch(r"([1-9]|1[0-2])([:.]\d\d)?", ends[0]) and re.search(r"\d ?[ap]", ends[1]):
        other = start.replace(hour=(start.hour + 12) % 24)
        start = min(start, other, key=lambda time_of_day: _minutes(time_of_day, end) or 24 * 60)
    if not 0 < _minutes(start, end) <= MAX_QUIET_HOURS * 60:
        raise PreferenceError(
            f"Quiet hours cannot run from {start:%H:%M} to {end:%H:%M}. "
            f"Give a span of up to {MAX_QUIET_HOURS} hours, {example}."
        )
    return start, end


def _minutes(start: time, end: time) -> int:
    return ((end.hour - start.hour) * 60 + end.minute - start.minute) % (24 * 60)


def _normalise(text: str) -> str:
    """Without what a phone adds: capitals, odd spaces and a full stop."""
    words = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return words.rstrip(".! ") or words


def _quoted(text: str) -> str:
    return f"'{names.tidy(text)}'"


@transaction.atomic
def _rename(player: Player, name: str) -> None:
    old = players.lock(player).name
    players.rename(player, name)
    if name != old:
        changed.send(Player, player=player)


@transaction.atomic
def _save(player: Player, **values: object) -> None:
    for field, value in values.items():
        setattr(player, field, value)
    # Compare with the database, since `player` may be stale.
    if Player.objects.filter(pk=player.pk).exclude(**values).update(**values):
        changed.send(Player, player=player)
