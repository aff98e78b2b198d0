"""Find what a person typed inside a quote, by comparing the quote with the mail that we sent.

Clients re-wrap, re-space and re-punctuate a quote but keep its letters and digits in order, so
only those are compared.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import compress

from mailroom.parsing import html_text, markers

# Turning HTML into text, a client may add each link's address in brackets, and even wrap it.
_LINK = re.compile(
    r"<\s*(?:mailto|https?):[^<>]{0,2000}>|\[(?:mailto|https?):[^\[\]]{0,2000}\]"
    r"|\(\s*(?:mailto|https?):[^()]{0,2000}\)",
    re.IGNORECASE,
)
_PREFIX = re.compile(r"^[>\s]+")


def sent_letters(text: str, html: str) -> list[str]:
    """The letters between the markers in each part of a mail of ours."""
    parts = (text, html_text.convert(html))
    inner = (part.partition(markers.START)[2].rpartition(markers.END)[0] for part in parts)
    # Links stay in: one in a player's chat must be accounted for, however it is wrapped.
    return [_letters(part).replace("\n", "") for part in inner]


def added_lines(quote: Sequence[str], sent: Sequence[str]) -> list[int]:
    """The lines left over once every letter that we sent is found; in any doubt, no lines."""
    lines = letters_by_line(quote)
    has_prefix = [line.lstrip().startswith(">") for line in quote]
    prefixed = "".join(compress(lines, has_prefix))
    for original in sent:
        # What a fuller version of the mail adds to this one would pass for typed.
        if any(other != original and _has_subsequence(other, original) for other in sent):
            continue
        if prefixed == original:
            return [at for at, line in enumerate(lines) if line and not has_prefix[at]]
        added = left_over(lines, original)
        mirrored = [letters[::-1] for letters in reversed(lines)]
        from_below = left_over(mirrored, original[::-1])
        # A typed line that repeats our next one can be placed in two ways.
        if added is not None and from_below is not None:
            one, other = [lines[at] for at in added], [lines[~at] for at in reversed(from_below)]
            return added if one == other else []
    return []


def left_over(lines: Sequence[str], letters: str) -> list[int] | None:
    """The lines not needed to spell out these letters; None if they cannot be spelt out."""
    unused, found = [], 0
    for at, line in enumerate(lines):
        if letters.startswith(line, found):
            found += len(line)
        else:
            unused.append(at)
    return unused if found == len(letters) else None


def _has_subsequence(longer: str, shorter: str) -> bool:
    rest = iter(longer)
    return all(letter in rest for letter in shorter)


def letters_by_line(lines: Sequence[str]) -> list[str]:
    text = "\n".join(_PREFIX.sub("", line) for line in lines)
    return _letters(_LINK.sub(lambda link: "\n" * link[0].count("\n"), text)).split("\n")


def _letters(text: str) -> str:
    return re.sub(r"[^\w\n]|_", "", unicodedata.normalize("NFKD", text).casefold())
