"""Make users' text harmless in a chat app, and fit a message to the app's limit.

Every app finds links and mentions in plain text, and few have a way to escape them. So the
character that would make one is swapped for another that looks like it.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable

from django.conf import settings

from notifications.messages import Line, Message

LONGEST_BLANK = 700  # Bytes. A title must leave room for the mentions and the link.

_LOOKALIKES = str.maketrans("@<>.:/#。．｡", "＠‹›․∶∕＃․․․")
_ACTIVE = re.compile(
    r"""[@<>]
    | (?<=\S)\.(?=[^\W\d]) | (?<=\d)\.(?=\d+\.\d)  # In a host's name or number, but not in "2.5".
    | (?<=[a-zA-Z\d])[。．｡](?=[a-zA-Z])           # Browsers take these for dots too.
    | (?<!\d):(?=\S) | :(?=[^\s\d])                # A scheme or an :emoji:, but not "18:00".
    | (?<!\w)[/\#](?=\S)                           # Telegram's /commands, and #channels.
    """,
    re.VERBOSE,
)
_EMPHASIS = str.maketrans("*_~`[]|", "∗＿∼ˋ［］∣")
_JOINERS = "\u200c\u200d"  # Persian and emoji need them.


def inert(text: str) -> str:
    """On one line, with nothing that could become a link, a mention or a command."""
    shown = (
        c
        for c in " ".join(text.split())
        if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    text = shortened("".join(shown), LONGEST_BLANK)
    # A joiner beside a dot would hide it from the pattern, and a browser would drop the joiner.
    text = re.sub(f"(?<=[ -~])[{_JOINERS}]+|[{_JOINERS}]+(?=[ -~])", "", text)
    return _ACTIVE.sub(lambda found: found[0].translate(_LOOKALIKES), text)


def without_markup(text: str) -> str:
    """For an app whose markup has no escape character."""
    return inert(text).translate(_EMPHASIS)


def shortened(text: str, most_bytes: int) -> str:
    if len(encoded := text.encode()) <= most_bytes:
        return text
    return encoded[: most_bytes - 3].decode(errors="ignore") + "…"


def fitted(
    head: str, lines: Iterable[Line], foot: str, *, escape: Callable[[str], str], most_bytes: int
) -> str:
    """Whole lines are left out from the end, so that no cut falls inside an escape.

    Apps count characters in different ways, and never find more of them than there are bytes.
    """
    room, kept = most_bytes - len(f"{head}\n…\n{foot}".encode()), []
    for line in lines:
        text = line.render(escape)
        if (room := room - len(text.encode()) - 1) < 0:
            kept.append("…")
            break
        kept.append(text)
    return "\n".join(filter(None, (head, *kept, foot)))


def link(message: Message) -> str:
    return f"{settings.RALLY_BASE_URL}{message.path}"


def handles(message: Message, channel: str) -> list[str]:
    found = (person.handles.get(channel) for person in message.mentions)
    return list(dict.fromkeys(filter(None, found)))
