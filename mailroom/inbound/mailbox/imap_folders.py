"""Tell what each folder of a mailbox is for."""

from collections.abc import Iterable
from dataclasses import dataclass

# A server marks these folders (RFC 6154), but a mail client may make its own by these names.
_NAMES = {
    b"\\sent": ("sent", "sent items", "sent messages", "sent mail"),
    b"\\drafts": ("drafts", "draft", "templates", "outbox", "scheduled"),
    b"\\trash": ("trash", "deleted items", "deleted messages"),
    b"\\junk": ("junk", "spam"),
}
_NO_MAIL = {b"\\noselect", b"\\nonexistent"}


@dataclass(frozen=True)
class Folders:
    replies: list[str]  # Wherever a reply may be. The one that IMAP_URL names comes first.
    arrivals: list[str]  # Those of them that hold no mail which was only sent.
    sent: list[str]
    trash: list[str]

    @classmethod
    def of(
        cls,
        listed: Iterable[tuple[Iterable[bytes], bytes | None, str]],
        *,
        first: str,
        is_gmail: bool,
    ) -> "Folders":
        """`listed` is the server's answer to LIST: flags, separator and name."""
        roles = {}
        for flags, separator, name in listed:
            marked = {flag.lower() for flag in flags}
            short = name.lower().removeprefix("inbox" + (separator or b".").decode())
            if not is_gmail:  # There such a name is only a label.
                marked |= {role for role, names in _NAMES.items() if short in names}
            if not marked & _NO_MAIL:
                roles[name] = marked

        def having(*wanted: bytes) -> list[str]:
            return [name for name, marked in roles.items() if marked.intersection(wanted)]

        everything, sent = having(b"\\all"), having(b"\\sent")
        if is_gmail and everything:
            # All Mail holds what every label does, and what was sent, but no spam or trash.
            others = [*everything, *having(b"\\junk", b"\\trash")]
            sent += everything
        else:
            others = [name for name in roles if name not in having(b"\\sent", b"\\drafts")]
        replies = list(dict.fromkeys([first, *others]))
        arrivals = [name for name in replies if name not in everything]
        return cls(replies, arrivals, sent, having(b"\\trash"))
