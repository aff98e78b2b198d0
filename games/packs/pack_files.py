"""Card packs as CSV and xlsx files. docs/playing/packs.md describes them."""

import csv
import io
from typing import Literal

from games.engines.core.contract import Title
from games.engines.core.packs import PackError, Packs, PackSheet, Problem, ReadPack
from games.packs import spreadsheets

MAX_BYTES = 1_000_000
_WIDEST_UNWRAPPED = 30


def read_pack(title: Title, data: bytes, filename: str = "") -> ReadPack:
    packs = _packs(title)
    if len(data) > MAX_BYTES:
        raise _refusal(
            f"A pack's file is {MAX_BYTES // 1_000_000} MB at most. "
            "Remove pictures and other sheets, or save it as CSV."
        )
    try:
        sheets = spreadsheets.read(data, filename=filename)
    except spreadsheets.Unreadable as error:
        raise _refusal(str(error)) from error
    return packs.read({s.name: [(row.number, row.cells) for row in s.rows] for s in sheets})


def export_pack(title: Title, document: bytes, kind: Literal["csv", "xlsx"]) -> bytes:
    packs = _packs(title)
    table = packs.write(document)
    return _workbook({"Pack": table, "Help": packs.help()}) if kind == "xlsx" else _csv(table)


def built_in_set(title: Title, set_id: str) -> bytes:
    packs = _packs(title)
    if set_id not in packs.sets:
        raise _refusal(f"There is no set '{set_id}'. Choose from: {', '.join(packs.sets)}.")
    return packs.built_in(set_id)


def _packs(title: Title) -> Packs:
    if title.packs is None:
        raise _refusal(f"{title.name} takes no card packs.")
    return title.packs


def _refusal(text: str) -> PackError:
    return PackError([Problem(0, "", text)])


def _csv(table: PackSheet) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [spreadsheets.as_text(str(cell)) for cell in row] for row in table.rows
    )
    # Without a byte order mark, Excel reads the file in the local code page.
    return text.getvalue().encode("utf-8-sig")


def _workbook(tables: dict[str, PackSheet]) -> bytes:
    # Imported here, since it is slow to load and most processes never write a workbook.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    plain = Alignment(horizontal="left", vertical="top")
    wrapped = Alignment(horizontal="left", vertical="top", wrap_text=True)
    for name, table in tables.items():
        sheet = book.create_sheet(name)
        for column, width in enumerate(table.widths, 1):
            dimensions = sheet.column_dimensions[get_column_letter(column)]
            # In a text cell, Excel leaves "1-2" and "3: 2" as they are typed.
            dimensions.width, dimensions.number_format = width, "@"
            for number, row in enumerate(table.rows, 1):
                if (value := row[column - 1]) == "":
                    continue
                cell = sheet.cell(number, column, value)
                cell.alignment = wrapped if width > _WIDEST_UNWRAPPED else plain
                if isinstance(value, str):
                    cell.data_type, cell.number_format = "s", "@"
        for cell in sheet[1]:
            cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="F2E3C2")
        sheet.freeze_panes = "A2"
    first = book.worksheets[0]
    first.freeze_panes, first.auto_filter.ref = "C2", first.dimensions
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
