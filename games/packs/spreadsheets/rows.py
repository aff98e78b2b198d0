"""What every kind of file is read into, and how one is refused."""

import re
import unicodedata
from dataclasses import dataclass, field

MAX_BYTES = 2_000_000
MAX_ROWS = 5_000

SAVE_AGAIN = "Save the sheet as .xlsx or CSV UTF-8, or paste its rows."
CUT_DOWN = "Keep only the rows and columns that are needed, and save it again."
LINK_FORMULA = re.compile(r'=?HYPERLINK\("([^"]*)"(?:\s*[,;]\s*"([^"]*)")?', re.IGNORECASE)
_DEBRIS = re.compile(r"\0|\x1b\[[\d;]*m")  # Padding, and a terminal's colour codes.


class Unreadable(Exception):
    """The message is for the person who sent the file."""


@dataclass(frozen=True)
class Row:
    """`number` counts from 1, blank rows included. `links` holds hyperlinks by cell index."""

    number: int
    cells: list[str]
    links: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sheet:
    """Blank rows are left out."""

    name: str
    rows: list[Row]
    encoding: str = ""  # Of a text file, where it had to be detected.


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(f"This is larger than {MAX_BYTES // 1_000_000} MB. {CUT_DOWN}")


def add_row(rows: list[Row], number: int, cells: list[str], links: dict[int, str]) -> None:
    cells = [unicodedata.normalize("NFC", _DEBRIS.sub("", cell)).strip() for cell in cells]
    if any(cells):
        if len(rows) == MAX_ROWS:
            raise Unreadable(f"This has more than {MAX_ROWS:,} rows. Split it into shorter lists.")
        rows.append(Row(number, cells, links))
