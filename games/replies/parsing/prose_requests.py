"""Requests inside an ordinary sentence, where the words leave no doubt or only earn a hint."""

import re
from collections.abc import Callable

from accounts import zones
from games.replies.parsing.request_lines import Hint, Request

_I_AM = r"\b(?:i['’]?m|i am|we['’]?re|we are)"
_PLACE = r"(?P<place>[\w/+:−-]+(?: [\w/+-]+){0,2})"
_MAIL = r"(?:e-?mail|mail|message|digest|summary)"
_CLOCK = r"(?: (?:at|around) (?P<at>noon|\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?))?"
_NEGATION = re.compile(r"\b(?:not|never|no more|stop|if)\b|n['’]t\b", re.IGNORECASE)

Wish = Request | Hint | None


def _zone(found: re.Match[str]) -> Wish:
    """The longest run of its words that names a zone: "London by the way" is London."""
    written = found["place"].split()
    starts = (" ".join(written[:length]) for length in range(len(written), 0, -1))
    place = next((start for start in starts if zones.find(start)), "")
    return Request("timezone", place) if place else None


def _whereabouts(found: re.Match[str]) -> Wish:
    """Someone may be in Paris for the day, so it is only a hint, unless they are joining."""
    if not isinstance(zone := _zone(found), Request):
        return None
    return Hint(f'To have times shown for {zone.words}, write "timezone {zone.words}".', zone)


def _away(found: re.Match[str]) -> Wish:
    return Hint('Your deadlines still run. To stop them, write a line such as "vacation 7 days".')


_WISHES: list[tuple[str, Callable[[re.Match[str]], Wish]]] = [
    (rf"\b(?:my |set |change )+time ?zone(?: is| to|['’]s|:) {_PLACE}", _zone),
    (rf"(?:{_I_AM} on|\buse) {_PLACE} time\b", _zone),
    (rf"(?:\bi live|{_I_AM} based) in (?:the )?{_PLACE}", _zone),
    (rf"{_I_AM} (?:over |currently )?(?:in|on) (?:the )?{_PLACE}", _whereabouts),
    (
        rf"(?:^|\b(?:send|get|have|want|like|prefer|just|only|switch)\b.*?\b)(?:(?:one|1|a single) "
        rf"(?:daily {_MAIL}|{_MAIL} (?:a|per|each) day)|daily {_MAIL}|(?<=.)once a day"
        rf"|(?<=send me )one (?:a|per) day){_CLOCK}",
        lambda found: Request("digest", found["at"] or "on"),
    ),
    (
        r"\b(?:my name is|(?:please |you can |just |^)call me|change my name to) "
        r"(?-i:(?P<name>[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]*){0,2}))",
        lambda found: Request("name", found["name"]),
    ),
    (
        r"\bwhat (?:exactly )?does (?:the |an? |my )?"
        r"(?P<card>(?!it\b|that\b|this\b)[\w -]{3,30}?) do\b",
        lambda found: Request("card", found["card"]),
    ),
    (
        r"\b(?:show(?: me)?|see|look at) (?P<who>[\w-]+(?: [\w-]+)?)['’]?s "
        r"(?:machine|invention|devices?|workshop)\b",
        lambda found: Request("show", found["who"]),
    ),
    (
        r"\b(?:(?:what are|explain|send(?: me)?|show me) the rules|how (?:do (?:i|you)|to) play)\b",
        lambda found: Request("rules"),
    ),
    (
        r"^(?:let['’]?s (?:play again|have a rematch)|i['’]?d (?:like|love) a rematch)\W*$",
        lambda found: Request("rematch"),
    ),
    (
        r"\b(?:start|make|set up|play|have) (?:a new|another) game\b.*",
        lambda found: Hint('For the same table again, write "rematch". For another, write "new".'),
    ),
    (rf"{_I_AM} (?:going )?(?:away|on (?:holiday|vacation)) (?:for|until|till|from)\b.*", _away),
]
_COMPILED = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _WISHES]


def take(sentence: str) -> tuple[Wish, str]:
    """The sentence's wish, and what is left without the clause that made it."""
    for pattern, read in _COMPILED:
        if (found := pattern.search(sentence)) is None:
            continue
        before, _, opening = sentence[: found.start()].rpartition(",")
        if not _NEGATION.search(opening + found[0]) and (wish := read(found)):
            # With no comma, what came before may be a move.
            left = [before, opening, sentence[found.end() :].partition(",")[2]]
            return wish, ", ".join(filter(None, map(str.strip, left)))
    return None, sentence
