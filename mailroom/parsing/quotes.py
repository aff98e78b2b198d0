"""Separate what a person wrote from what their client quoted.

Where a line could be either, it counts as quoted: a missed order gets an answer that says so,
but a quoted example taken for an order would make a move.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from mailroom.parsing import boilerplate, markers, quote_diff, signatures

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffc]")
_ODD_SPACE = re.compile("[\u00a0\u2007\u202f]")
# No client wraps at these widths: above them lies the limit that mail servers break lines at.
_UNWRAPPED_WIDTHS = range(133, 900)


def own_words(body: str, sent: Sequence[str] = (), writer: str = "") -> str:
    """The text above, between and below the quotes, without attributions or signatures."""
    body = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", body))
    lines = _split_after_end_marker([line.rstrip() for line in body.splitlines()])
    quoted = {at for at, line in enumerate(lines) if _has_prefix(line)}
    quoted.update(_our_mail(lines))
    quoted.update(_under_headings(lines, quoted))
    for at in _typed_into_our_mail(lines, sent):
        quoted.discard(at)
        lines[at] = lines[at].lstrip("> \t")

    kept: list[str] = []
    for is_quote, group in groupby(range(len(lines)), key=quoted.__contains__):
        if is_quote:
            continue
        places = list(group)
        passage = lines[places[0] : places[-1] + 1]
        below = places[-1] + 1
        if below < len(lines) and not boilerplate.opens_quote(lines, below):
            passage = boilerplate.without_attribution(passage)
        kept += signatures.strip(passage, writer)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in kept)).strip()


def _has_prefix(line: str) -> bool:
    return line.lstrip().startswith(">")


def _first_start(lines: list[str]) -> int | None:
    return next((at for at, line in enumerate(lines) if markers.START_PATTERN.search(line)), None)


def _last_end(lines: list[str]) -> int | None:
    backwards = reversed(range(len(lines)))
    return next((at for at in backwards if markers.END_PATTERN.search(lines[at])), None)


def _split_after_end_marker(lines: list[str]) -> list[str]:
    """Someone who types at the very end of a quote may do so on the marker's own line."""
    end = _last_end(lines)
    if end is None or _has_prefix(lines[end]):
        return lines
    rest = markers.END_PATTERN.split(lines[end])[-1]
    if not re.search(r"\w", rest):
        return lines
    return [*lines[:end], lines[end].removesuffix(rest), rest, *lines[end + 1 :]]


def _our_mail(lines: list[str]) -> list[int]:
    """The lines between our markers that are ours although they have no `>`."""
    start, end = _first_start(lines), _last_end(lines)
    if start is None and end is None:
        return []
    marker_lines = [lines[at] for at in (start, end) if at is not None]
    # Either marker may have been cut off, by the person or by a client that clips long quotes.
    if end is None or (start is not None and _first_start(lines[end + 1 :]) is not None):
        stop = len(lines)
    else:
        stop = end + 1
    if start is None or (end is not None and end < start):
        start = 0  # A heading is no sure sign of where ours begins: a player's chat can mimic one.
    # A marker that shares its line shows that the quote was run together.
    if all(_has_prefix(line) and " " not in line.lstrip("> ") for line in marker_lines):
        return _wrapped_remainders(lines, range(start, stop))
    return list(range(start, stop))


def _typed_into_our_mail(lines: list[str], sent: Sequence[str]) -> list[int]:
    """The lines inside the quote that are known for certain not to be ours."""
    start, end = _first_start(lines), _last_end(lines)
    if not sent or start is None or end is None or end <= start or _is_second_hand(lines, start):
        return []
    # A client may have run the quote's first or last words into the marker's line.
    first = markers.START_PATTERN.split(lines[start], maxsplit=1)[-1]
    last = markers.END_PATTERN.split(lines[end], maxsplit=1)[0]
    quote = [first, *lines[start + 1 : end], last]
    if any(markers.START_PATTERN.search(line) for line in quote):
        return []
    added = quote_diff.added_lines(quote, sent)
    return [start + at for at in added if start < start + at < end]


def _is_second_hand(lines: list[str], start: int) -> bool:
    """Whether ours lies within a quote of an earlier reply, whose answers are not new."""
    if lines[start].replace(" ", "").startswith(">>"):
        return True
    headings = at = 0
    while at < start:
        is_heading = boilerplate.opens_quote(lines, at)
        headings += is_heading
        at = _end_of_heading(lines, at) if is_heading else at + 1
    return headings > 1


def _wrapped_remainders(lines: list[str], span: range) -> list[int]:
    """The ends of long quoted lines, where a client wrapped them after adding its `>`.

    They look like answers written between the lines, except that the line above is full.
    """
    quoted = [lines[at] for at in span if _has_prefix(lines[at])]
    # A single long word, such as a link, overruns the width.
    width = max((len(line) for line in quoted if " " in line.lstrip("> ")), default=0)
    touching = []
    wrapped = under_quote = False
    for above, at in pairwise(span):
        line = lines[at]
        if _has_prefix(lines[above]):
            under_quote = True
        if not line or _has_prefix(line):
            under_quote = False
        elif under_quote:
            touching.append(at)
            is_full = len(lines[above]) + 1 + len(line.split()[0]) > width
            wrapped = wrapped or (is_full and _has_prefix(lines[above]))
    return touching if wrapped and width not in _UNWRAPPED_WIDTHS else []


def _under_headings(lines: list[str], quoted: set[int]) -> list[int]:
    """Each heading such as "Original Message", with the mail under it if that has no `>`."""
    end = _last_end(lines)
    found: list[int] = []
    at = 0
    while at < len(lines):
        if at in quoted or not boilerplate.opens_quote(lines, at):
            at += 1
            continue
        stop = _end_of_heading(lines, at)
        if stop < len(lines) and not _has_prefix(lines[stop]):
            # Only our end marker can show where such a quote stops.
            stop = end + 1 if end is not None and end >= at else len(lines)
        found += range(at, stop)
        at = stop
    return found


def _end_of_heading(lines: list[str], start: int) -> int:
    """The first line of the quoted mail itself."""
    at = start + 1
    while at < len(lines) and lines[at] and not _has_prefix(lines[at]):
        if markers.START_PATTERN.search(lines[at]):
            return at
        at += 1
    if any(markers.END_PATTERN.search(line) for line in lines[start:at]):
        return start + 1
    while at < len(lines) and not lines[at]:
        at += 1
    return at
