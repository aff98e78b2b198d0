"""Tell what kind of file this is, and hand it to the reader for that kind."""

import re
from dataclasses import replace
from pathlib import PurePath

from games.packs.spreadsheets.delimited import read_text
from games.packs.spreadsheets.rows import MAX_BYTES, SAVE_AGAIN, Sheet, Unreadable, check_size
from games.packs.spreadsheets.workbooks import read_workbook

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
    encoding = _encoding(data)
    text = data.decode(encoding, "replace").rstrip("\0")
    if _is_binary(text) or _MARKUP.match(text):
        name = PurePath(filename).name or "This file"
        raise Unreadable(f"{name} is neither a workbook nor plain text. {SAVE_AGAIN}")
    return [replace(read_text(text), encoding=encoding)]


def _encoding(data: bytes) -> str:
    from chardet import EncodingEra as Era  # Its models take 40 MB, so only their users load them.
    from chardet import detect

    # What spreadsheets save, Excel's Macintosh and MS-DOS CSV included.
    saved = Era.MODERN_WEB | Era.LEGACY_ISO | Era.LEGACY_MAC | Era.DOS
    found = detect(data, encoding_era=saved, max_bytes=MAX_BYTES, prefer_superset=True)
    return found["encoding"] or "utf-8"


def _is_binary(text: str) -> bool:
    """An export may hold a stray control character, but not one in fifty."""
    start = text[:4096]
    return len(re.findall(r"[\x00-\x08\x0e-\x19]", start)) > max(1, len(start) / 50)
