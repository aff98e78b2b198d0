"""Talk to an IMAP server, changing nothing there unless told to. No database."""

import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from email.message import Message
from email.parser import BytesHeaderParser
from typing import Any

from imapclient import SEEN, IMAPClient
from imapclient.exceptions import IMAPClientError, LoginError
from imapclient.imapclient import JUNK

from mailroom import network, tokens
from mailroom.imap_account import ImapAccount

_FIELDS = (
    *tokens.RECIPIENT_HEADERS,
    *("From", "Subject", "Date", "Message-ID", "Return-Path", "Content-Type"),
    *("Auto-Submitted", "Precedence", "List-Id", "X-Failed-Recipients"),
    *("In-Reply-To", "References", "X-Rally-Kind"),
)


class Unavailable(Exception):
    """Says what is wrong and what to do about it."""


class LoginRefused(Unavailable):
    pass


@dataclass(frozen=True)
class Listed:
    """What is known of a mail without opening it."""

    uid: int
    headers: Message
    size: int
    arrived_at: datetime | None


class Session:
    def __init__(self, client: Any, account: ImapAccount) -> None:
        self._client = client
        self._account = account
        self.newest_uid = 0  # In the open folder, when it was opened.

    def folders(self) -> list[str]:
        """The spam folder too: a one-line reply to an odd address often lands there."""
        junk = self._client.find_special_folder(JUNK)
        return list(dict.fromkeys(filter(None, [self._account.folder, junk])))

    def open(self, folder: str) -> int:
        """Returns a number that changes when the folder's mails are numbered afresh."""
        try:
            facts = self._client.select_folder(folder)
        except IMAPClientError as error:
            raise Unavailable(
                f"The mailbox has no folder {folder!r} that can be opened ({error}). "
                "Make it, or correct the end of IMAP_URL."
            ) from error
        self.newest_uid = int(facts.get(b"UIDNEXT", 1)) - 1
        return int(facts[b"UIDVALIDITY"])

    def uids_after(self, uid: int) -> list[int]:
        # A range that ends in * always holds the newest mail, even one below its start.
        return sorted(found for found in self._client.search(f"UID {uid + 1}:*") if found > uid)

    def last_uid_before(self, day: date) -> int:
        return int(min(self._client.search(["SINCE", day]), default=self.newest_uid + 1)) - 1

    def listing(self, uids: Sequence[int]) -> list[Listed]:
        fields = f"BODY.PEEK[HEADER.FIELDS ({' '.join(_FIELDS)})]"
        found = self._client.fetch(uids, ["RFC822.SIZE", "INTERNALDATE", fields])
        return [
            Listed(
                uid=uid,
                headers=BytesHeaderParser().parsebytes(_body(found[uid])),
                size=found[uid].get(b"RFC822.SIZE", 0),
                arrived_at=found[uid].get(b"INTERNALDATE"),
            )
            for uid in uids
            if uid in found
        ]

    def peek(self, uid: int, *, at_most: int | None = None) -> bytes:
        """The mail, left unread; empty if its owner has just deleted it."""
        part = "BODY.PEEK[]" + (f"<0.{at_most}>" if at_most else "")
        return _body(self._client.fetch([uid], [part]).get(uid, {}))

    def mark_read(self, uid: int) -> None:
        # A courtesy to the owner, which a read-only folder may refuse.
        with suppress(IMAPClientError):
            self._client.add_flags([uid], [SEEN], silent=True)


@contextmanager
def connect(account: ImapAccount) -> Iterator[Session]:
    """Every failure of the server or the network, inside the block too, is `Unavailable`."""
    context = ssl.create_default_context()
    client = None
    try:
        client = IMAPClient(
            account.host,
            account.port,
            ssl=account.security == "tls",
            ssl_context=context,
            timeout=network.TIMEOUT_SECONDS,
        )
        client.normalise_times = False
        if account.security == "starttls":
            client.starttls(context)
        client.login(account.user, account.password)
        yield Session(client, account)
        with suppress(OSError, IMAPClientError):
            client.logout()
    except LoginError as error:
        words = str(error).replace(account.password, "...").removeprefix("b").strip("'\"")
        raise LoginRefused(
            f"The IMAP server refused the login of {account.user} ({words}). "
            "Check the app password, and that IMAP is turned on for the mailbox."
        ) from None
    except (OSError, IMAPClientError) as error:
        raise Unavailable(network.explain(error, "IMAP", account.host, account.port)) from error
    finally:
        if client is not None:
            with suppress(OSError):
                client.shutdown()


def _body(items: dict[bytes, Any]) -> bytes:
    # Servers differ in how they repeat the name of what was asked for.
    return next((data or b"" for name, data in items.items() if name.startswith(b"BODY[")), b"")
