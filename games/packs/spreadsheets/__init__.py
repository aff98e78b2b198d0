"""Rows of text from a CSV file, an xlsx workbook or pasted text, however it was saved."""

from games.packs.spreadsheets.delimited import as_text, read_text
from games.packs.spreadsheets.reader import read
from games.packs.spreadsheets.rows import MAX_BYTES, Row, Sheet, Unreadable

__all__ = ["MAX_BYTES", "Row", "Sheet", "Unreadable", "as_text", "read", "read_text"]
