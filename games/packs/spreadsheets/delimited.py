"""Rows from CSV, TSV or pasted text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from games.packs.spreadsheets.rows import (
    CUT_DOWN,
    LINK_FORMULA,
    Row,
    Sheet,
    Unreadable,
    add_row,
    check_size,
)

MAX_CELLS = 250_000

_SEPARATORS = "\t;,|"
_MAX_LINES_IN_A_ROW = 50


def as_text(cell: str) -> str:
    """For a CSV file that we write: a spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


def read_text(text: str) -> Sheet:
    check_size(len(text))
    lines = re.split(r"\r{0,2}\n|[\r\u2028]", text.lstrip("\ufeff").rstrip("\x1a"))
    separator = _separator(lines)
    if declared := re.match(r'"?sep=(.)"?[\t;, ]*$', lines[0], re.IGNORECASE):
        separator, lines[0] = declared[1], ""
    if len(lines) + text.count(separator) > MAX_CELLS:
        raise Unreadable(f"This has more than {MAX_CELLS:,} cells. {CUT_DOWN}")
    rows: list[Row] = []
    for number, cells in enumerate(_records(lines, separator), 1):
        links = {}
        for index, cell in enumerate(cells):
            if cell.startswith("=") and (formula := LINK_FORMULA.match(cell)):
                links[index], cells[index] = formula[1], formula[2] or formula[1]
        add_row(rows, number, cells, links)
    return Sheet("", rows)


def _separator(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    sample = [re.sub(r'"[^"]*"', "", line) for line in lines[:200]]

    def agreement(separator: str) -> int:
        counts = Counter(line.count(separator) for line in sample if separator in line)
        return counts.total() + max(counts.values(), default=0)

    return max(_SEPARATORS, key=agreement)


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    start = 0
    while start < len(lines):
        line, taken = lines[start], 1
        cells = line.split(separator) if line.strip(separator) else []
        if '"' in line:
            ahead = (each + "\n" for each in lines[start : start + _MAX_LINES_IN_A_ROW])
            reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, taken = next(reader), reader.line_num
            except csv.Error:
                # A stray quote must not swallow the rows below it.
                cells = _split_loosely(line, separator)
        start += taken
        yield cells


def _split_loosely(line: str, separator: str) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return line.replace('"', "").split(separator)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
