"""Tell what kind of file this is, and hand it to the reader for that kind."""

import re
from pathlib import PurePath

from games.spreadsheets.decoding import decode
from games.spreadsheets.delimited import read_text
from games.spreadsheets.rows import SAVE_AGAIN, Sheet, Unreadable, check_size
from games.spreadsheets.workbooks import read_workbook

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file, or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "a rich text document",
}
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)[\s>]", re.IGNORECASE)


def read(data: bytes, *, filename: str = "") -> list[Sheet]:
    """The visible sheets. The content decides the kind of file, since names often mislead."""
    check_size(len(data))
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data)
    for mark, kind in _OTHER_KINDS.items():
        if data.startswith(mark):
            raise Unreadable(f"This is {kind}, which cannot be read. {SAVE_AGAIN}")
    text = decode(data).rstrip("\0")
    if _is_binary(text) or _MARKUP.match(text):
        name = PurePath(filename).name or "This file"
        raise Unreadable(f"{name} is neither a workbook nor plain text. {SAVE_AGAIN}")
    return [read_text(text)]


def _is_binary(text: str) -> bool:
    """An export may hold a stray control character, but not one in fifty."""
    start = text[:4096]
    return len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) > max(1, len(start) / 50)
