"""Rows from an xlsx workbook, within limits that keep the reading quick."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from games.packs.spreadsheets.rows import (
    CUT_DOWN,
    LINK_FORMULA,
    SAVE_AGAIN,
    Row,
    Sheet,
    Unreadable,
    add_row,
)

MAX_COLUMNS = 200
MAX_UNPACKED_BYTES = 20_000_000
# The time to read a workbook follows its XML tags, not its bytes.
MAX_TAGS = 500_000
MAX_SHEETS = 50


def read_workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(_unpack(data)))
    except Unreadable:
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything from zipfile, the XML parsers or openpyxl.
        raise Unreadable(f"This is not an .xlsx workbook, or is damaged. {SAVE_AGAIN}") from error


def _unpack(data: bytes) -> io.BytesIO:
    """Copy the parts that hold cells, within the limits, so that openpyxl meets no zip bomb."""
    too_much = Unreadable(f"This workbook holds too much to read. {CUT_DOWN}")
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
            raise too_much
        for name in set(packed.namelist()):
            part = packed.getinfo(name)
            if not name.endswith((".xml", ".rels")) or name == "xl/styles.xml":
                continue
            # The other methods of compression unpack without a bound.
            if part.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
                raise zipfile.BadZipFile(name)
            with packed.open(part) as file:
                content = file.read(part.file_size)
            tags += content.count(b"<")
            if tags > MAX_TAGS:
                raise too_much
            unpacked.writestr(name, content)
    return copy


def _sheets(file: io.BytesIO) -> Iterator[Sheet]:
    # Imported here, since it is slow to load and most processes never read a workbook.
    from openpyxl.reader.excel import ExcelReader

    # Read in full, a workbook makes a cell for each place in a merged range, however large.
    reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    paths = [(sheet.name, part.target) for sheet, part in reader.parser.find_sheets()]
    if len(paths) > len({path for _, path in paths}):
        # One part that is read many times would get round the limit on tags.
        raise zipfile.BadZipFile("Two sheets share a part.")
    if len(paths) > MAX_SHEETS:
        raise Unreadable(f"This workbook has more than {MAX_SHEETS} sheets. {CUT_DOWN}")
    reader.read()
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state != "visible":
            continue
        links = _links(reader.archive, dict(paths)[sheet.title])
        rows: list[Row] = []
        # Some programs state the wrong size for a sheet, so ask for all that it could hold.
        values = sheet.iter_rows(max_row=2**20, max_col=MAX_COLUMNS, values_only=True)
        previous = None
        for number, row in enumerate(values, 1):
            # The rows of a gap are one and the same object.
            if row is not previous and row.count(None) < len(row):
                cells = ["" if value is None else str(value) for value in row]
                while cells and not cells[-1]:
                    cells.pop()
                add_row(rows, number, cells, links.get(number, {}))
            previous = row
        yield Sheet(sheet.title, rows)


def _links(archive: zipfile.ZipFile, path: str) -> dict[int, dict[int, str]]:
    """A sheet's hyperlinks by row and cell index, which openpyxl skips when it only reads."""
    from openpyxl.packaging.relationship import get_dependents
    from openpyxl.utils.cell import coordinate_to_tuple
    from openpyxl.xml.functions import fromstring

    content = archive.read(path)
    if b"hyperlink" not in content.lower():
        return {}
    targets = {}
    folder, _, name = path.rpartition("/")
    if (relations := f"{folder}/_rels/{name}.rels") in archive.namelist():
        targets = {part.id: part.Target for part in get_dependents(archive, relations)}
    root = fromstring(content)
    found = {
        link.get("ref", "").partition(":")[0]: targets.get(value)
        for link in root.iterfind(".//{*}hyperlink")
        for key, value in link.items()
        if key.endswith("}id")
    }
    for cell in root.iterfind(".//{*}c[@r]"):
        if formula := LINK_FORMULA.match(cell.findtext("{*}f") or ""):
            found[cell.get("r", "")] = formula[1]
    links: dict[int, dict[int, str]] = {}
    for place, target in found.items():
        if target:
            row, column = coordinate_to_tuple(place)
            links.setdefault(row, {})[column - 1] = target
    return links
