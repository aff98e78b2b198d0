"""Recognise a request to the site, such as `pause 3 days`.

It must be a whole line or sentence in a strict form, so that prose ("Back on Monday!") and
signatures ("Name: Ada Lovelace") are never taken for one.
"""

import re
from dataclasses import dataclass
from typing import TypeGuard

from games.engines.core.lines import NearMiss, is_one_typo_from, tidy
from games.replies.parsing import absence_words, host_lines, new_games

_SWITCH = r"on|off|yes|no|none"
_DURATION = rf"|.*\d.*|(?:for )?(?:{'|'.join(new_games.NUMBERS)}) \w+|(?:until|till) \w+"
_NOT_PROSE = r"(?!(?:an?|and|are|is|it|me|my|of|one|that|this|was|your|games?)\b)"
_NO_PLAYER = r"(?!(?:the|status|help|hint|layouts?|time|off|us|what)\b)"
# Each verb, with the words that may follow it.
_FORMS = {
    **dict.fromkeys(["games", "resume", "back", "resign"], ""),
    **dict.fromkeys(["join", "decline", "confirm", "trust"], ""),
    "rematch": rf"|(?:(?:with|against) )?(?:an? )?(?:{new_games.LEVEL}) bots?",
    "nudge": r"|\w+",
    "pause": _DURATION,
    "vacation": rf"off|over{_DURATION}|",
    "card": rf"|{_NOT_PROSE}\S+(?: \S+){{0,4}}",
    "show": rf"|me|(?:me )?{_NO_PLAYER}{_NOT_PROSE}\S+(?: \S+){{0,3}}",
    "name": rf"|(?!the\b){_NOT_PROSE}\S+(?: \S+){{0,3}}",
    "timezone": rf"|{_NOT_PROSE}\S+(?: \S+){{0,3}}",
    "quiet": rf"|(?:hours )?(?:{_SWITCH})|.*\d.*",
    "digest": rf"|{_SWITCH}|daily|(?:at )?noon|.*\d.*",
    "remind": r"|(?:me )?\d.*",
    "receipts": rf"|{_SWITCH}",
    "invitations": r"on|off",
    "invite": rf"(?:\S+@\S+|(?:an? )?(?:(?:{new_games.LEVEL}) )?bots?)(?: instead of \S+@\S+)?",
}
_SPELLINGS = {"time zone": "timezone", "holiday": "vacation", "reminder": "remind"}
_SPELLINGS |= {"my games": "games", "new game": "new", "confirm resign": "resign"}
_SPELLINGS |= {"play again": "rematch"}
_SPELLINGS |= {"i resign": "resign", "i am back": "back", "i'm back": "back", "i’m back": "back"}
# These change nothing, so a question mark after them does no harm.
QUESTIONS = ("games", "rules", "card", "show")
# A typo in one of these, followed by a number, stops the reply from being applied.
_OFTEN_MISSPELT = ("vacation", "digest", "quiet")
# Prose that starts with one of these gets an example, or its writer may think that it worked.
_EXAMPLES = {"vacation": "vacation 7 days", "pause": "pause 5 days", "rematch": "rematch"}

_OPENING = re.compile(r"(?:[-*•·–]+\s+|\d{1,2}[.)]\s+|(?:please|ok|okay|yes),?\s+|[\"'“‘])*", re.I)
_OF = re.compile(r"^(?:of|for) (?:the )?(?=\w)")
_COURTESY = re.compile(r"[\s,.!;]+(?:please|thanks|thank you|cheers)$", re.IGNORECASE)
_ENDING = "\"'”’.!;, \ufe0f" + "".join(map(chr, range(0x1F300, 0x1FB00)))  # and emoji
_LINE = re.compile(rf"({'|'.join(_SPELLINGS)}|[a-z]+)(?:\s*(:)\s*|\s+|$)(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    verb: str
    words: str = ""  # as they were written

    def __str__(self) -> str:
        return f"{self.verb} {self.words.lower()}".strip()


@dataclass(frozen=True)
class Clarification:
    """A note about prose that may have been meant as a request. The reply is still applied."""

    text: str
    when_joining: Request | None = None  # what the prose means in a reply to an invitation


def _absence(plain: str) -> Request | None:
    noun, _, words = absence_words.noun_first(plain).partition(" ")
    verb = _SPELLINGS.get(noun.lower(), noun.lower())
    is_one = verb in ("vacation", "cover") and absence_words.is_request(words)
    return Request(verb, words) if is_one else None


def _plain(line: str) -> str:
    plain = _OPENING.sub("", line, count=1).rstrip(_ENDING)
    return _COURTESY.sub("", plain).rstrip(_ENDING)


def _by_host(plain: str, found: host_lines.Line | None) -> Request | Clarification | None:
    """A question or a proposal may be meant for the table, so it only gets the line to write."""
    if found is None:
        return None
    is_sure = found.is_sure and not plain.endswith("?")
    if is_sure or found.verb == "call off":  # That waits for `confirm` in any case.
        return Request(found.verb, found.words)
    line, stop = f"{found.verb} {found.words}".strip(), "" if plain.endswith("?") else "."
    return Clarification(f'Nothing was done about "{plain}"{stop} If you mean it, write "{line}".')


def is_answer(found: object) -> TypeGuard[Request]:
    """Whether it agrees to the table's request, or refuses it."""
    return isinstance(found, Request) and found.verb in host_lines.ANSWERS


def answer_in_prose(answer: Request) -> Clarification:
    """In "Nice move. I agree.", it may be about anything, and yet could end a game."""
    return Clarification(f'To answer a request, write "{answer.verb}" on a line of its own.')


def read_about_someone(
    line: str, names_someone: host_lines.NamesSomeone
) -> Request | Clarification | None:
    plain = _plain(line)
    return _by_host(plain, host_lines.about_someone(_plain(plain.rstrip("?")), names_someone))


def read_request(line: str, *, leading: bool) -> Request | Clarification | NearMiss | None:
    """`leading`: no prose came just before. Only then is "Name: Ada" a request, not a signature."""
    plain = _plain(line)
    if by_host := _by_host(plain, host_lines.read(_plain(plain.rstrip("?")))):
        return by_host
    if "?" not in plain and (absence := _absence(plain)):
        return absence
    if (match := _LINE.fullmatch(plain.rstrip("?"))) is None or (match[2] and not leading):
        return None
    verb, words = _SPELLINGS.get(match[1].lower(), match[1].lower()), match[3]
    if "?" not in plain or verb in QUESTIONS:
        if verb in _FORMS and re.fullmatch(_FORMS[verb], words.lower()):
            return Request(verb, words)
        if verb == "rules" and not new_games.take_title(_OF.sub("", tidy(words)))[1]:
            return Request(verb, words)
        if verb == "new" and new_games.asks_for_a_game(words):
            return Request(verb, words)
    if verb in _EXAMPLES and words.count(" ") < 4:
        return Clarification(
            f'Nothing was done about "{plain}". If you mean it, write "{_EXAMPLES[verb]}".'
        )
    for meant in _OFTEN_MISSPELT:
        if words[:1].isdigit() and is_one_typo_from(verb, meant):
            return NearMiss(
                plain.lower(), f"If that is a request, write '{meant} {words.lower()}'."
            )
    return None
