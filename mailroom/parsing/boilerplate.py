"""Recognise the lines that mail clients put above a quote: attributions and header blocks."""

import re
from collections.abc import Sequence

_MAX_LENGTH = 400  # No such line is longer, and the patterns stay quick on what is shorter.
_MAX_LINES = 4  # How many lines a wrapped attribution may take.

_DATE = re.compile(
    r"\d[./-]\d\d?[./-]\d|(?<!\d)(19|20)\d\d(?!\d)\D{1,20}\d|\d\D{1,20}(19|20)\d\d\b"
)
_TIME = re.compile(r"\d[:.]\d\d")
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_WROTE = re.compile(
    r"\b(wrote|writes|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|kirjoitti|pisze"
    r"|napisał|napsal|написал|пишет|yazdı)|写道|寫道|작성",
    re.IGNORECASE,
)
_OPENER = re.compile(r"\W*(on|le|am|el|il|op|em|den|på|dne|w dniu)\s", re.IGNORECASE)
_BANNER = re.compile(
    r"[-‐_—]{2,} ?(original|forwarded|reply|urspr|weitergeleitet|message|mensaje|messaggio"
    r"|mensagem|oorspronkelijk|исходное|原始).{0,40}[-‐_—]{2,}|begin forwarded message:",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\*?([^\W\d][\w -]{0,19}?) ?[:：]")
_FROM = re.compile(r"from|von|de|da|van|från|fra|od|от|lähettäjä|差出人|发件人|寄件者", re.I)


def opens_quote(lines: Sequence[str], at: int) -> bool:
    """Whether this line, whatever follows, can only be a client's heading for a quoted mail."""
    line = lines[at].strip()
    if not line or len(line) > _MAX_LENGTH:
        return False
    return bool(_BANNER.fullmatch(line)) or _opens_fields(lines, at) or _is_attribution(line)


def without_attribution(lines: list[str]) -> list[str]:
    """The lines above a quote, less the "On Monday, Ada wrote:" at their end, in any language."""
    end = len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    tail = ""
    start = None
    for at in range(end - 1, max(end - _MAX_LINES, 0) - 1, -1):
        line = lines[at].strip()
        tail = f"{line} {tail}".strip()
        if not line or len(tail) > _MAX_LENGTH:
            break
        if _could_be_attribution(tail) and (start is None or _DATE.search(line)):
            start = at
        if start is not None and _DATE.search(tail):
            break
    return lines if start is None else lines[:start]


def _is_attribution(line: str) -> bool:
    return bool(
        line.endswith((":", "：", "--"))
        and _WROTE.search(line)
        and _DATE.search(line)
        and (_ADDRESS.search(line) or _OPENER.match(line))
    )


def _could_be_attribution(text: str) -> bool:
    dated = bool(_DATE.search(text))
    addressed = bool(_ADDRESS.search(text))
    if not text.endswith((":", "：", "--")):
        return dated and addressed and bool(_TIME.search(text)) and text.endswith(">")
    # A lone "wrote:" is the end of a wrapped attribution, whose start is further up.
    return dated or addressed or (" " in text and bool(_WROTE.search(text)))


def _opens_fields(lines: Sequence[str], at: int) -> bool:
    """From, Sent, To, Subject: in a language we do not list, known by their shape."""
    first = _FIELD.match(lines[at].strip())
    if first is None:
        return False
    block = [line.strip()[:_MAX_LENGTH] for line in lines[at : at + 8]]
    fields = [line for line in block if _FIELD.match(line)]
    if _FROM.fullmatch(first[1]):
        return len(fields) >= 3 or (len(fields) == 2 and any(map(_ADDRESS.search, fields)))
    return len(fields) >= 4 and bool(_ADDRESS.search(block[0])) and any(map(_DATE.search, fields))
