"""Which table or event a group is, and where its chat is set up. Each app registers its own."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class GroupPage:
    name: str  # may be a user's text
    path: str


Finder = Callable[[int], GroupPage | None]

_finders: dict[str, Finder] = {}


def register(prefix: str, finder: Finder) -> None:
    """With the prefix "game", `finder` is given 12 for the group "game:12"."""
    _finders[prefix] = finder


def find(group: str) -> GroupPage | None:
    """None for a player's own destination, or if the table or the event is gone."""
    prefix, _, number = group.partition(":")
    return _finders[prefix](int(number)) if prefix in _finders else None
