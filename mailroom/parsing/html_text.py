"""Turn an HTML reply into the text that its client would have sent, with `>` before quotes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lxml import etree

MAX_DEPTH = 1_000
_CHUNK = 4_096

_BLOCK = re.compile(
    r"p|div|blockquote|pre|hr|h[1-6]|[uod]l|li|d[td]|table|tr|center|address"
    r"|section|article|header|footer|main"
)
_HIDDEN_TAGS = {"style", "script", "title"}
_SIGNATURE_CLASSES = {"gmail_signature", "moz-signature", "protonmail_signature_block"}
_MAX_QUOTE_DEPTH = 2  # The reader only asks whether a quote is first-hand.
_KEEPS_LINES = re.compile(r"white-space:\s*pre", re.IGNORECASE)
# A quote may hold our whole document, and the parser would stop at its closing tags.
_DOCUMENT_TAG = re.compile(r"</?(?:html|head|body)\b[^<>]*>", re.IGNORECASE)


@dataclass(frozen=True)
class _Inherited:
    """What an element passes on to the text inside it."""

    quoted: int = 0  # How many quotes deep.
    hidden: bool = False
    keeps_lines: bool = False


class _Writer:
    """A parser target, which writes lines as the tags go by and builds no tree."""

    def __init__(self) -> None:
        self.stack = [_Inherited()]
        self.lines: list[str] = []
        self.pieces: list[str] = []
        self.too_deep = False

    def start(self, tag: str, attrib: Mapping[str, str]) -> None:
        outer = self.stack[-1]
        classes = set(attrib.get("class", "").split())
        is_quote = tag == "blockquote" or "yahoo_quoted" in classes
        inner = _Inherited(
            quoted=min(outer.quoted + is_quote, _MAX_QUOTE_DEPTH),
            hidden=outer.hidden or tag in _HIDDEN_TAGS or bool(classes & _SIGNATURE_CLASSES),
            keeps_lines=outer.keeps_lines
            or tag == "pre"
            or bool(_KEEPS_LINES.search(attrib.get("style", ""))),
        )
        if tag == "br" or _BLOCK.fullmatch(tag) or inner.quoted != outer.quoted:
            self._end_line(even_if_blank=tag == "br")
        elif tag in ("td", "th"):
            self.pieces.append(" ")
        self.stack.append(inner)
        self.too_deep = self.too_deep or len(self.stack) > MAX_DEPTH

    def end(self, tag: str) -> None:
        if len(self.stack) == 1:
            return
        leaves_quote = self.stack[-1].quoted > self.stack[-2].quoted
        if leaves_quote or _BLOCK.fullmatch(tag):
            self._end_line()
        self.stack.pop()
        if leaves_quote:
            self.lines.append("")  # So that what follows cannot pass for a wrapped quote.

    def data(self, data: str) -> None:
        inherited = self.stack[-1]
        if inherited.hidden or self.too_deep:
            return
        first, *others = data.split("\n") if inherited.keeps_lines else [data]
        self.pieces.append(first)
        for line in others:
            self._end_line(even_if_blank=True)
            self.pieces.append(line)

    def close(self) -> str:
        self._end_line()
        return "\n".join(self.lines)

    def _end_line(self, *, even_if_blank: bool = False) -> None:
        line = " ".join("".join(self.pieces).split())
        self.pieces.clear()
        if line or even_if_blank:
            self.lines.append("> " * self.stack[-1].quoted + line)


def convert(html: str) -> str:
    target: Any = _Writer()  # The stubs ask for callbacks that lxml treats as optional.
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True)
    data = f"<html><body>{_DOCUMENT_TAG.sub('', html)}</body></html>".encode()
    for at in range(0, len(data), _CHUNK):
        # Each stray closing tag makes the parser search all the open ones.
        if target.too_deep:
            break
        parser.feed(data[at : at + _CHUNK])
    return str(parser.close())
