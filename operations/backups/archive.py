"""The backup file: gzipped lines of JSON. docs/hosting/reference.md describes it.

Every later release must read every version that was ever written.
"""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import IO, Any
from uuid import UUID

import msgspec

FORMAT = "rally-post backup"
VERSION = 1
# Well above the largest mail. A longer line is damage, and must not fill the memory.
LONGEST_LINE = 256 * 1024 * 1024

# JSON stays text, so that its null is not taken for a missing value.
KINDS: dict[str, type] = {
    "integer": int,
    "float": float,
    "decimal": Decimal,
    "boolean": bool,
    "text": str,
    "json": str,
    "binary": bytes,
    "datetime": datetime,
    "date": date,
    "time": time,
    "duration": timedelta,
    "uuid": UUID,
}
Row = Sequence[Any]


class BackupError(Exception):
    """Its message says what is wrong, and what to do next."""


class _FormatTag(msgspec.Struct):
    """The part of the first line that no version may change."""

    format: str
    version: int


class Header(_FormatTag):
    made_at: datetime
    migrations: list[tuple[str, str]]
    files: dict[str, str]  # From the data folder, by name.
    key_check: str  # Tells whether a secret key is the one that the site had.
    site: str = ""  # `Identity.name`, which release 0.1.0 did not have.
    database: str = ""  # Where it was read from, to say in a message.


class TableHeader(msgspec.Struct, tag="table"):
    name: str
    columns: dict[str, str]  # The kind of each, in the order of a row's values.
    last_id: int  # The highest ever given, which may be a deleted row's.


class _End(msgspec.Struct, tag="end"):
    rows: int


def write(
    file: IO[bytes], header: Header, tables: Iterable[tuple[TableHeader, Iterable[Row]]]
) -> int:
    """Returns the row count."""
    encode, count = msgspec.json.Encoder().encode, 0
    with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file) as packed:
        packed.write(encode(header) + b"\n")
        for table, rows in tables:
            packed.write(encode(table) + b"\n")
            for row in rows:
                packed.write(encode(row) + b"\n")
                count += 1
        packed.write(encode(_End(count)) + b"\n")
    return count


def is_backup(file: IO[bytes]) -> bool:
    """By its first line alone."""
    try:
        _format_tag(next(_lines(file), b""))
    except BackupError:
        return False
    return True


class Reader:
    """Reads from the file's start. Damage may show only at its end, so read it all once first."""

    def __init__(self, file: IO[bytes]) -> None:
        self._lines = _lines(file)
        first = next(self._lines, b"")
        if (version := _format_tag(first).version) > VERSION:
            raise BackupError(
                f"It is in format {version}, and this release reads up to {VERSION}. "
                "Upgrade Rally Post, then restore it."
            )
        self.header: Header = _decode(first, msgspec.json.Decoder(Header))
        self.rows = 0
        self._line = next(self._lines, b"")

    def tables(self) -> Iterator[tuple[TableHeader, Iterator[Row]]]:
        decoder = msgspec.json.Decoder(TableHeader | _End)
        while isinstance(entry := _decode(self._line, decoder), TableHeader):
            rows = self._rows(entry)
            yield entry, rows
            for _ in rows:  # Those that the caller left are checked all the same.
                pass
        # Reading past the last line is what checks gzip's sum.
        if next(self._lines, None) is not None or entry.rows != self.rows:
            raise _damaged()

    def _rows(self, table: TableHeader) -> Iterator[Row]:
        if not KINDS.keys() >= set(table.columns.values()):
            raise _damaged()
        values = tuple(KINDS[kind] | None for kind in table.columns.values())
        decoder: msgspec.json.Decoder[Row] = msgspec.json.Decoder(tuple[values])  # type: ignore[valid-type]
        while (line := next(self._lines, b"")).startswith(b"["):
            self.rows += 1
            yield _decode(line, decoder)
        self._line = line


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    if file.read(2) != b"\x1f\x8b":
        raise _not_ours()
    file.seek(0)
    try:
        with io.BufferedReader(gzip.GzipFile(fileobj=file, mode="rb")) as packed:
            while line := packed.readline(LONGEST_LINE):
                yield line
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise _damaged() from None


def _format_tag(line: bytes) -> _FormatTag:
    try:
        tag = msgspec.json.decode(line, type=_FormatTag)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise _not_ours() from None
    if tag.format != FORMAT:
        raise _not_ours()
    return tag


def _decode(line: bytes, decoder: "msgspec.json.Decoder[Any]") -> Any:
    try:
        return decoder.decode(line)
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise _damaged() from None


def _not_ours() -> BackupError:
    return BackupError("It is not a backup. Give a file as `rally backup` wrote it, not unpacked.")


def _damaged() -> BackupError:
    return BackupError("It is damaged or cut short. Copy it again, or use an earlier backup.")
