"""What goes in a player's calendar. Each app that has dates registers a source of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player


@dataclass(frozen=True, kw_only=True)
class Entry:
    key: str  # It stays the same when the time changes, so that the entry moves.
    at: datetime
    title: str
    # Only the site's own words, since some calendars read a description as HTML.
    description: str
    path: str


Source = Callable[[Player], Iterable[Entry]]

_sources: dict[str, Source] = {}


def register(name: str, source: Source) -> None:
    """A source makes a fixed number of queries, and gives nothing that a spectator may not see."""
    _sources[name] = source


def of(player: Player) -> list[Entry]:
    found = (entry for source in _sources.values() for entry in source(player))
    return sorted(found, key=lambda entry: (entry.at, entry.key))
