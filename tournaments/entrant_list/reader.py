"""From a sheet's rows to a list of entrants, with a cause for each row that was left out."""

import html
import re
from dataclasses import dataclass, field, replace

from accounts import names
from games.packs import spreadsheets
from games.packs.spreadsheets import Row, Sheet, Unreadable
from tournaments.entrant_list import addresses, headings, people

# A single line may hold any number of addresses, so the limit on rows is not enough.
MAX_ADDRESSES = 20_000
_QUOTED_LENGTH = 200
_STYLING = re.compile(r"</?(b|i|u|p|em|strong|span|br) ?/?>", re.IGNORECASE)


@dataclass(frozen=True)
class Listed:
    row: int
    name: str
    email: str


@dataclass(frozen=True)
class Problem:
    row: int
    text: str
    cause: str


@dataclass(frozen=True)
class EntrantList:
    entrants: list[Listed] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    encoding: str = ""

    @property
    def encoding_note(self) -> str:
        """A short list can fit several encodings, and only its owner can tell which is right."""
        return self.encoding and (
            f"The file was read as {self.encoding.upper()}. "
            "If names look wrong, save it as .xlsx or CSV UTF-8, or paste its rows."
        )


def read(data: bytes, *, filename: str = "") -> EntrantList:
    """Of a workbook, the first sheet that has entrants is taken."""
    sheets = spreadsheets.read(data, filename=filename)
    lists = [(sheet, _read_sheet(sheet)) for sheet in sheets if sheet.rows]
    filled = [each for each in lists if each[1].entrants]
    if not filled:
        return lists[0][1] if lists else EntrantList()
    (taken, result), *others = filled
    for sheet, other in others:
        cause = (
            f'Only the sheet "{taken.name}" was read, but "{sheet.name}" has addresses too. '
            "To take those, paste its rows."
        )
        result.problems.append(Problem(other.entrants[0].row, other.entrants[0].email, cause))
    return result


def read_text(text: str) -> EntrantList:
    return _read_sheet(spreadsheets.read_text(text))


def _read_sheet(sheet: Sheet) -> EntrantList:
    if sum(cell.count("@") for row in sheet.rows for cell in row.cells) > MAX_ADDRESSES:
        raise Unreadable(
            f"This has more than {MAX_ADDRESSES:,} addresses. Split it into shorter lists."
        )
    result = EntrantList(encoding=sheet.encoding)
    first_row: dict[str, int] = {}
    rows = [replace(row, cells=list(map(_plain, row.cells))) for row in sheet.rows]
    # A row of dashes only rules a line.
    rows = [row for row in rows if any(map(str.isalnum, "".join(row.cells)))]
    for row, found in _people_by_row(rows):
        causes = [] if found else [_no_address(row)]
        for person in found:
            if cause := addresses.fault(person.email) or person.doubt:
                causes.append(cause)
            elif person.email in first_row:
                causes.append(
                    f"{person.email} repeats row {first_row[person.email]}, so it is taken once. "
                    "If this is another person, give them an address of their own."
                )
            else:
                first_row[person.email] = row.number
                name = names.tidy(person.name) or names.guess(person.email)
                result.entrants.append(Listed(row.number, name, person.email))
        if causes:
            text = _quote(row)
            result.problems.extend(Problem(row.number, text, cause) for cause in causes)
    return result


def _plain(cell: str) -> str:
    """Without the tags and entities that exports leave in."""
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), _STYLING.sub("", cell))


def _people_by_row(rows: list[Row]) -> list[tuple[Row, list[people.Person]]]:
    """Every row but the titles and headings."""
    top = headings.find(rows)
    if top is None:
        split = people.has_split_names(rows)
        read = [(row, people.without_headings(row, split_names=split)) for row in rows]
        first = next((row for row, found in read if found), None)
        return [(row, found) for row, found in read if not (first and _is_title(row, first))]
    doubt = "This is above the headings, so it was left out. If it is an entrant, move it down."
    read = []
    for row in rows:
        if row.number < top.row.number:
            for person in people.without_headings(row, split_names=False)[:1]:
                read.append((row, [people.Person("", person.email, doubt)]))
        elif row.cells != top.row.cells:
            read.append((row, people.under_headings(row, top)))
    return read


def _is_title(row: Row, first: Row) -> bool:
    """A row that is shaped like the first entrant's, and just above it, is more likely a person."""
    if row.number >= first.number:
        return False
    return (
        row.number < first.number - 1 or len(row.cells) == 1 or len(row.cells) != len(first.cells)
    )


def _no_address(row: Row) -> str:
    if any("@" in cell for cell in row.cells):
        return "No whole email address is where one was expected. Correct it, or move it there."
    return "This row has no email address. Add one, or delete the row."


def _quote(row: Row) -> str:
    text = " ".join(", ".join(filter(None, row.cells)).split())
    shown = "".join(filter(str.isprintable, text[:_QUOTED_LENGTH]))
    return shown + "…" * (len(text) > _QUOTED_LENGTH)
