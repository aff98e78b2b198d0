"""What a channel brings. Each file in `channels/` that defines `CHANNEL` is one."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import SplitResult

from notifications.categories import Category
from notifications.messages import Message
from notifications.models import Destination

# Makes one request, within a short time limit. It returns if the message was taken, and otherwise
# raises one of `failures`. It runs on a thread of its own, and must not use the database.
Send = Callable[[], object]

MUTED_IN_CHAT_APPS = (Category.CHAT, Category.INVITATION, Category.NOTICE)


class AddressError(Exception):
    """A pasted address is a service's, but not one that takes messages. It says what to do."""


@dataclass(frozen=True)
class Channel:
    name: str  # stored with each destination
    label: str
    # Runs on the sender's thread. It may read the database, and must not wait on the network.
    prepare: Callable[[Destination, Message], Send]
    muted_at_first: tuple[Category, ...] = ()
    # For a pasted address: the URL to keep, or None if it is not this channel's.
    read_address: Callable[[SplitResult], str | None] | None = None
