"""What a notification says, in a form that any channel can carry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter


@dataclass(frozen=True)
class Person:
    """Someone whom a channel may mention, if they have given a handle for it."""

    name: str
    handles: Mapping[str, str] = field(default_factory=dict)  # by channel name


class Line:
    """A sentence of ours, with named blanks for whatever a user may have written.

    Never build the sentence itself from a name or a remark: only the blanks are escaped.
    """

    def __init__(self, sentence: str, /, **blanks: object) -> None:
        self.sentence, self.blanks = sentence, blanks

    def render(self, escape: Callable[[str], str]) -> str:
        return "".join(
            ours + (escape(str(self.blanks[name])) if name else "")
            for ours, name, _, _ in Formatter().parse(self.sentence)
        )

    def __str__(self) -> str:
        return self.render(str)

    def __repr__(self) -> str:
        return f"Line({str(self)!r})"


def quoted(text: str) -> Line:
    """A line that is already worded, and may hold a user's text anywhere."""
    return Line("{text}", text=text)


@dataclass(frozen=True)
class Message:
    """It holds only what may be left in a chat room: no hand, and no link that grants anything."""

    title: Line
    lines: tuple[Line, ...] = ()
    path: str = "/"  # the page that it opens
    tag: str = ""  # a later message with the same tag replaces it, where a channel can do that
    mentions: tuple[Person, ...] = ()
    waiting: int | None = None  # how many games wait for its player, for the app's badge
    # The sender fills these in.
    kind: str = ""
    id: str = ""  # the same on every try, so that a receiver can spot a repeat

    @property
    def body(self) -> str:
        """The lines as plain text."""
        return "\n".join(map(str, self.lines))
