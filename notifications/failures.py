"""Why a message did not arrive. A channel raises these, and rows store the reason and its blanks.

No blank may hold a secret address, or text that a destination sent back.
"""

from datetime import timedelta

from notifications import guard

# Stored rows name these reasons, so none may be renamed or dropped.
REASONS = {
    "timeout": "It did not answer in time.",
    "unreachable": "It could not be reached.",
    "busy": "It asked us to slow down.",
    "server-error": "It answered with an error ({status}).",
    "refused": "It refused our message ({status}).",
    "unknown-address": "The service does not know that address ({status}).",
    "not-let-in": "It does not let us post ({status}). Check its permissions, or make a new one.",
    "no-such-chat": "Telegram has no such chat. Add the bot to it, and check the chat's number.",
    **{cause.value: sentence for cause, sentence in guard.SENTENCES.items()},
    "gone": "It no longer exists.",
    "rehearsal": "This is a rehearsal copy of the site, which sends nothing.",
    "fault": "Something went wrong on this site.",
}


def in_words(reason: str, blanks: dict[str, str | int]) -> str:
    return REASONS[reason].format(**blanks) if reason else ""


class Failure(Exception):
    """Raise one of its subclasses, `from None` if the cause could quote the address."""

    def __init__(self, reason: str, **blanks: str | int) -> None:
        super().__init__(in_words(reason, blanks))
        self.reason, self.blanks = reason, blanks


class TryLater(Failure):
    """A timeout, a 429 or a 5xx. `after` is the destination's Retry-After, if it gave one."""

    def __init__(self, reason: str, *, after: timedelta | None = None, **blanks: str | int) -> None:
        super().__init__(reason, **blanks)
        self.after = after


class Rejected(Failure):
    """This message will never be taken, though the next may be."""


class Stopped(Failure):
    """No message will be taken until the destination's owner does something."""


class Gone(Stopped):
    """The address will never work again, so it is erased too."""
