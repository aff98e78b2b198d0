"""The kinds of notification. Each app registers its own in `ready()`."""

from collections.abc import Callable
from dataclasses import dataclass

from notifications.categories import Category
from notifications.messages import Message
from notifications.models import Notification

# Runs at each try, outside any transaction. None drops the notification as no longer relevant,
# and `mailroom.outbound.outbox.Postpone` puts it off.
Wording = Callable[[Notification], Message | None]


@dataclass(frozen=True)
class Kind:
    word: Wording
    category: Category | None  # None if it cannot be muted, as with a group's news


_kinds: dict[str, Kind] = {}


def register(name: str, word: Wording, category: Category | None = None) -> None:
    _kinds[name] = Kind(word, category)


def find(name: str) -> Kind:
    if name not in _kinds:
        raise LookupError(f"No {name!r} notification. Call kinds.register in the app's ready().")
    return _kinds[name]
