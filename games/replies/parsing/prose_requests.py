"""Find a request inside an ordinary sentence, such as "please call me Ada"."""

import re
from collections.abc import Callable

from accounts import zones
from games.replies.parsing.request_lines import Clarification, Request

_I_AM = r"\b(?:i['’]?m|i am|we['’]?re|we are)"
_PLACE = r"(?P<place>[\w/+:−-]+(?: [\w/+-]+){0,2})"
_MAIL = r"(?:e-?mail|mail|message|digest|summary)"
_CLOCK = r"(?: (?:at|around) (?P<at>noon|\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?))?"
_NEGATION = re.compile(r"\b(?:not|never|no more|stop|if)\b|n['’]t\b", re.IGNORECASE)

HOW_TO_START = 'For the same table again, write "rematch". For another, write "new".'

Found = Request | Clarification | None


def _zone(match: re.Match[str]) -> Found:
    """The longest run of its words that names a zone: "London by the way" is London."""
    written = match["place"].split()
    starts = (" ".join(written[:length]) for length in range(len(written), 0, -1))
    place = next((start for start in starts if zones.find(start)), "")
    return Request("timezone", place) if place else None


def _whereabouts(match: re.Match[str]) -> Found:
    """Someone may be in Paris for the day, so this sets no zone unless they are joining."""
    if not isinstance(zone := _zone(match), Request):
        return None
    return Clarification(
        f'To have times shown for {zone.words}, write "timezone {zone.words}".', zone
    )


_PATTERNS: list[tuple[str, Callable[[re.Match[str]], Found]]] = [
    (rf"\b(?:my |set |change )+time ?zone(?: is| to|['’]s|:) {_PLACE}", _zone),
    (rf"(?:{_I_AM} on|\buse) {_PLACE} time\b", _zone),
    (rf"(?:\bi live|{_I_AM} based) in (?:the )?{_PLACE}", _zone),
    (rf"{_I_AM} (?:over |currently )?(?:in|on) (?:the )?{_PLACE}", _whereabouts),
    (
        rf"(?:^|\b(?:send|get|have|want|like|prefer|just|only|switch)\b.*?\b)(?:(?:one|1|a single) "
        rf"(?:daily {_MAIL}|{_MAIL} (?:a|per|each) day)|daily {_MAIL}|(?<=.)once a day"
        rf"|(?<=send me )one (?:a|per) day){_CLOCK}",
        lambda match: Request("digest", match["at"] or "on"),
    ),
    (
        r"\b(?:my name is|(?:please |you can |just |^)call me|change my name to) "
        r"(?-i:(?P<name>[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]*){0,2}))",
        lambda match: Request("name", match["name"]),
    ),
    (
        r"\bwhat (?:exactly )?does (?:the |an? |my )?"
        r"(?P<card>(?!it\b|that\b|this\b)[\w -]{3,30}?) do\b",
        lambda match: Request("card", match["card"]),
    ),
    (
        r"\b(?:show(?: me)?|see|look at) (?P<who>[\w-]+(?: [\w-]+)?)['’]?s "
        r"(?:machine|invention|devices?|workshop)\b",
        lambda match: Request("show", match["who"]),
    ),
    (
        r"\b(?:(?:what are|explain|send(?: me)?|show me) the rules|how (?:do (?:i|you)|to) play)\b",
        lambda match: Request("rules"),
    ),
    (
        r"^(?:let['’]?s (?:play again|have a rematch)|i['’]?d (?:like|love) a rematch)\W*$",
        lambda match: Request("rematch"),
    ),
    (
        r"\b(?:start|make|set up|play|have) (?:a new|another) game\b.*",
        lambda match: Clarification(HOW_TO_START),
    ),
]
_COMPILED = [(re.compile(pattern, re.IGNORECASE), read) for pattern, read in _PATTERNS]


def extract(sentence: str) -> tuple[Found, str]:
    """The sentence's request, and the sentence without the clause that made it."""
    for pattern, read in _COMPILED:
        if (match := pattern.search(sentence)) is None:
            continue
        before, _, opening = sentence[: match.start()].rpartition(",")
        if not _NEGATION.search(opening + match[0]) and (request := read(match)):
            # With no comma, what came before may be a move.
            left = [before, opening, sentence[match.end() :].partition(",")[2]]
            return request, ", ".join(filter(None, map(str.strip, left)))
    return None, sentence
