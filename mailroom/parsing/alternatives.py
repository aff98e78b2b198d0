"""Choose between what a reply's text part and its HTML part seem to say.

The text part is the client's own conversion, and loses things. Yahoo's runs lines together,
Gmail's breaks long ones, and neither shows whether a line under a full quoted one is its wrapped
end. The HTML is used only if the text part has the same letters.
"""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from mailroom.parsing import markers, quote_diff

_MIN_WRAPPED_LENGTH = 55


class Version(NamedTuple):
    whole: str
    own_words: str  # without quotes and signatures


def better(text: Version, html: Version) -> str:
    text_lines = text.own_words.split("\n")
    in_text = quote_diff.letters_by_line(text_lines)
    in_html = quote_diff.letters_by_line(html.own_words.split("\n"))
    text_letters = "".join(in_text)
    extra = quote_diff.left_over(in_html, text_letters)
    if extra is not None and {in_html[at] for at in extra} <= _unprefixed(text.whole):
        skipped = set(extra)
        shared = [letters for at, letters in enumerate(in_html) if at not in skipped]
    elif (
        any(in_html)
        and text_letters.startswith("".join(in_html))
        and _is_run_together(in_text, html)
    ):
        shared = in_html  # The rest is a signature, which the text part had made unrecognisable.
    else:
        return text.own_words
    breaks, length = {0, *_ends(shared)}, len("".join(shared))
    keeps_typed_breaks = all(
        end in breaks or end > length or not 0 < len(line) < _MIN_WRAPPED_LENGTH
        for line, end in zip(text_lines, _ends(in_text), strict=True)
    )
    return html.own_words if keeps_typed_breaks else text.own_words


def _ends(lines: Iterable[str]) -> list[int]:
    return list(accumulate(map(len, lines)))


def _is_run_together(in_text: list[str], html: Version) -> bool:
    """Whether the HTML opens with the same letters, in more lines."""
    text_letters, in_html = "".join(in_text), quote_diff.letters_by_line(html.whole.split("\n"))
    breaks = {end for end in _ends(in_html) if 0 < end <= len(text_letters)}
    return "".join(in_html).startswith(text_letters) and bool(breaks - set(_ends(in_text)))


def _unprefixed(text: str) -> set[str]:
    """The lines with no `>` that lie within a quote of our mail that has them."""
    lines = text.split("\n")
    start = next((at for at, line in enumerate(lines) if markers.START_PATTERN.search(line)), None)
    if start is None or not lines[start].startswith(">"):
        return set()
    end = max(at for at, line in enumerate(lines) if line.startswith(">"))
    return set(quote_diff.letters_by_line([line for line in lines[start:end] if line[:1] != ">"]))
