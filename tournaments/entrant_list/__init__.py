"""Names and addresses from an organiser's file or pasted text."""

from games.packs.spreadsheets import MAX_BYTES, Unreadable
from tournaments.entrant_list.reader import EntrantList, Listed, Problem, read, read_text

__all__ = ["MAX_BYTES", "EntrantList", "Listed", "Problem", "Unreadable", "read", "read_text"]
