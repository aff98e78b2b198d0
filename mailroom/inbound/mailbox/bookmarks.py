"""How far each folder of the polled mailbox has been read, and which mail has been taken."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta

from django.utils import timezone

from mailroom.inbound.mailbox import imap
from mailroom.models import PolledMailbox

# A mailbox is searched by whole days, in its server's time zone.
_SLACK = timedelta(days=2)
_EXTRA_KEY = ""  # The other stored keys are folders' names, which are never empty.


@dataclass
class Position:
    """How far one folder has been read. The field names are stored as JSON keys."""

    numbering: int  # IMAP's UIDVALIDITY, which changes when the folder is renumbered
    uid: int
    tries: int = 0  # at the first mail of ours after `uid`

    def advance(self, uids: Sequence[int], size: int, *, newest: int) -> None:
        self.uid = uids[size - 1] if len(uids) > size else newest


class Bookmarks:
    """`since` is the day before which all mail has been dealt with, whichever folder it is in."""

    def __init__(self, state: PolledMailbox, *, first_look: timedelta) -> None:
        self._state = state
        extra = state.bookmarks.get(_EXTRA_KEY, {})
        # Positions for reading replies, and for deleting the host's copies of our mail.
        self.read = {
            name: Position(**position)
            for name, position in state.bookmarks.items()
            if name != _EXTRA_KEY
        }
        self.cleaned = {
            name: Position(**position) for name, position in extra.get("cleaned", {}).items()
        }
        self._taken: dict[str, str] = dict(extra.get("taken", {}))  # The day on which each arrived.
        start = state.looked_at - _SLACK if state.looked_at else timezone.now() - first_look
        self.since = date.fromisoformat(extra["since"]) if extra else start.date()
        self.since = min(self.since, (timezone.now() - _SLACK).date())

    def has_taken(self, raw: bytes) -> bool:
        """A mail that is moved turns up again, and must not be answered or counted again."""
        return _digest(raw) in self._taken

    def note_taken(self, raw: bytes, arrived_at: datetime | None) -> None:
        self._taken[_digest(raw)] = (arrived_at or timezone.now()).date().isoformat()

    def catch_up(self, began: datetime, *, folders: Collection[str]) -> None:
        """After a poll that left nothing behind, forget what will not be asked about again."""
        if self._taken:
            # By both clocks, so that one which jumps ahead makes no new mail look old.
            newest = min(began.date(), date.fromisoformat(max(self._taken.values())))
            self.since = max(self.since, newest - _SLACK)
        oldest = (self.since - _SLACK).isoformat()
        self._taken = {digest: day for digest, day in self._taken.items() if day >= oldest}
        self.read = {name: position for name, position in self.read.items() if name in folders}
        self.save()

    def save(self) -> None:
        cleaned = {name: asdict(position) for name, position in self.cleaned.items()}
        extra = {"since": self.since.isoformat(), "taken": dict(self._taken), "cleaned": cleaned}
        read = {name: asdict(position) for name, position in self.read.items()}
        stored = read | {_EXTRA_KEY: extra}
        if stored != self._state.bookmarks:
            PolledMailbox.objects.filter(pk=self._state.pk).update(bookmarks=stored)
            self._state.bookmarks = stored


def open_folder(
    session: imap.Session, positions: dict[str, Position], folder: str, *, since: date
) -> Position:
    """A folder that is new, or numbered afresh, is read from that day on."""
    numbering = session.open(folder)
    if folder not in positions or positions[folder].numbering != numbering:
        positions[folder] = Position(numbering, session.last_uid_before(since))
    return positions[folder]


def _digest(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()[:16]
