"""Rows of text from a CSV file, an xlsx workbook or pasted text, however it was saved."""

from games.spreadsheets.delimited import as_text, read_text
from games.spreadsheets.reader import read
from games.spreadsheets.rows import MAX_BYTES, Row, Sheet, Unreadable

__all__ = ["MAX_BYTES", "Row", "Sheet", "Unreadable", "as_text", "read", "read_text"]
