"""Find the headings among a file's rows, and give each row below them its kind and fields."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from games.engines.core.errors import ContentError
from games.engines.core.packs import Line
from games.engines.core.phrases import listed
from games.engines.steampunk_rally.pack import cells, limits
from games.engines.steampunk_rally.pack.columns import (
    COLUMNS,
    FIELD_BY_KEY,
    FIELDS,
    KIND_BY_KEY,
    KINDS,
    key,
)
from games.engines.steampunk_rally.pack.findings import Findings

T = TypeVar("T")

_TITLE_ROWS = 30
_WIDEST = 60
_NEEDED = ("kind", "name", "valves", "slots", "needs", "effect", "dice", "cogs")
# What a column that was filled down holds on the rows that have no use for it.
_IDLE = {"copies": ("1", "1.0"), "timing": ("any",)}


@dataclass(frozen=True)
class Record:
    row: int
    kind: str
    cells: dict[str, str]  # by field, and never empty
    findings: Findings

    def read(self, field: str, reader: Callable[[str], T], default: T) -> T:
        try:
            return reader(self.cells[field]) if field in self.cells else default
        except ContentError as error:
            self.fault(field, str(error))
            return default

    def fault(self, field: str, text: str) -> None:
        self.findings.add(self.row, field, text)


def records(sheets: Mapping[str, Sequence[Line]], findings: Findings) -> list[Record]:
    (row, headings), *lines = _table(sheets, findings)
    if len(lines) > limits.ROWS:
        findings.add(
            0, "", f"A pack has {limits.ROWS} rows at most, not {len(lines):,}. Remove some."
        )
    fields = _fields(row, headings, findings)
    findings.stop_if_any()
    read, titles = [], []
    for row, line in lines:
        texts = {field: line[i] for i, field in fields.items() if i < len(line) and line[i]}
        kind = texts.get("kind", "")
        if not texts or kind.startswith("#") or FIELD_BY_KEY.get(key(kind)) == "kind":
            continue
        label = kind or next(filter(None, line))
        if len(texts) == 1 or key(label) in ("total", "sum"):
            titles.append(str(row))
        elif record := _record(row, texts, findings):
            read.append(record)
            if any(line[len(headings) :]):
                how = "In a CSV file, put quotes round a cell that holds a comma."
                findings.add(row, "", f"It has more cells than there are headings. {how}")
    if len(titles) > 10:
        findings.note("many-rows-skipped", rows=titles[:10], more=len(titles) - 10)
    elif len(titles) > 1:
        findings.note("rows-skipped", rows=titles)
    elif titles:
        findings.note("row-skipped", row=titles[0])
    return read


def _table(sheets: Mapping[str, Sequence[Line]], findings: Findings) -> Sequence[Line]:
    """The rows from the headings down."""
    tables = {}
    for name, lines in sheets.items():
        for index, (_, line) in enumerate(lines[:_TITLE_ROWS]):
            if len({FIELD_BY_KEY.get(key(cell)) for cell in line[:_WIDEST]} & {*_NEEDED}) > 3:
                tables[name] = lines[index:]
                break
    if not tables:
        headings = listed(COLUMNS[field].heading for field in _NEEDED)
        how = "Export a built-in set, and edit that."
        findings.add(0, "", f"No row has a pack's headings: {headings}. {how}")
        raise findings.refusal()
    chosen = "Pack" if "Pack" in tables else next(iter(tables))
    if len(tables) > 1:
        findings.note("one-sheet", sheet=chosen[:40])
    return tables[chosen]


def _fields(row: int, headings: Sequence[str], findings: Findings) -> dict[int, str]:
    keys = {index: key(heading) for index, heading in enumerate(headings) if heading}
    own = {key(column.heading) for column in COLUMNS.values()}
    fields: dict[int, str] = {}
    ignored = []
    # A column's own heading wins over another name for it, and that over a misspelling.
    for index in sorted(keys, key=lambda i: (keys[i] not in own, keys[i] not in FIELD_BY_KEY)):
        name, heading = keys[index], " ".join(headings[index].split())[:40]
        close = [name] if name in FIELD_BY_KEY else get_close_matches(name, own, 1, 0.8)
        field = FIELD_BY_KEY[close[0]] if close else ""
        if field and field not in fields.values():
            fields[index] = field
            if name not in FIELD_BY_KEY:
                findings.note("column-guessed", written=heading, column=COLUMNS[field].heading)
        elif name in own and field != "notes":
            findings.add(row, field, "Two columns have this heading. Remove or rename one.")
        else:
            ignored.append(f"'{heading}'")
    for field in _NEEDED:
        if field not in fields.values():
            findings.add(row, field, "No column has this heading. Add it, or mend its spelling.")
    if ignored:
        findings.note("columns-ignored", columns=ignored[:10])
    return {index: field for index, field in fields.items() if field != "notes"}


def _record(row: int, texts: dict[str, str], findings: Findings) -> Record | None:
    written = " ".join(texts.pop("kind", "").split())[:40]
    if (kind := KIND_BY_KEY.get(key(written))) is None:
        close = get_close_matches(key(written), KIND_BY_KEY, 1, 0.7)
        what = f"'{written}' is not a kind of row." if written else "The row has no kind."
        kinds = f"Write one of: {', '.join(KINDS)}."
        how = f"Did you mean '{KIND_BY_KEY[close[0]]}'?" if close else kinds
        findings.add(row, "kind", f"{what} {how}")
        return None
    record, raw = Record(row, kind, {}, findings), Record(row, kind, texts, findings)
    for field in texts:
        text = raw.read(field, cells.plain, "")
        if not text and field == "copies" and field in FIELDS[kind] and texts[field].strip("-–—"):
            # 'none' could mean no copies, or nothing to say.
            record.fault(field, "That is not a number. Write one: 0 leaves the card out.")
        if not text or (text in ("0", "0.0") and field not in ("copies", "name")):
            continue
        if field == "name" or field in FIELDS[kind]:
            record.cells[field] = text
        elif text.lower() not in _IDLE.get(field, ()):
            how = "Leave it empty, or change the row's kind."
            record.fault(field, f"A row of the kind '{kind}' has no use for this. {how}")
    return record
