"""Talk to an IMAP server, changing nothing there unless told to. No database."""

import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, datetime
from email.message import Message
from functools import cached_property
from typing import Any

from imapclient import DRAFT, SEEN, IMAPClient
from imapclient.exceptions import (
    IMAPClientAbortError,
    IMAPClientError,
    IMAPClientReadOnlyError,
    LoginError,
)

from mailroom import network, tokens
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.inbound.mailbox.imap_folders import Folders
from mailroom.notes import Kind, MailError, Note
from mailroom.parsing import mime

_FIELDS = (
    *tokens.RECIPIENT_HEADERS,
    *("From", "Subject", "Date", "Message-ID", "Return-Path", "Content-Type"),
    *("Auto-Submitted", "Precedence", "List-Id", "X-Failed-Recipients"),
    *("In-Reply-To", "References", "X-Rally-Kind", "X-Rally-Mail", "Resent-From"),
)


class Unavailable(MailError):
    """Says what is wrong and what to do about it."""


class NoFolder(Unavailable):
    pass


@dataclass(frozen=True)
class Summary:
    """What is known of a mail without opening it."""

    uid: int
    headers: Message
    size: int
    arrived_at: datetime | None
    is_draft: bool
    labels: frozenset[str]  # Gmail's.


class Session:
    def __init__(self, client: Any, account: ImapAccount) -> None:
        self._client = client
        self._account = account
        self.newest_uid = 0  # In the open folder, when it was opened.

    @cached_property
    def is_gmail(self) -> bool:
        """There a folder is a label, and one mail can be in several."""
        return bool(self._client.has_capability("X-GM-EXT-1"))

    @cached_property
    def folders(self) -> Folders:
        listed = self._client.list_folders()
        return Folders.of(listed, first=self._account.folder, is_gmail=self.is_gmail)

    def open(self, folder: str) -> int:
        """Returns the folder's UIDVALIDITY, which changes when its mails are renumbered."""
        try:
            try:
                selected = self._client.select_folder(folder)
            except IMAPClientReadOnlyError:
                selected = self._client.select_folder(folder, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError as error:
            raise NoFolder(Note(Kind.IMAP_NO_FOLDER, folder=folder, error=str(error))) from error
        if b"UIDNEXT" in selected:
            self.newest_uid = int(selected[b"UIDNEXT"]) - 1
        else:
            self.newest_uid = max(self._client.search("UID *"), default=0)
        return int(selected[b"UIDVALIDITY"])

    def uids_after(self, uid: int, *, unread_or_since: date | None = None) -> list[int]:
        """Up to the newest when the folder was opened."""
        if uid >= self.newest_uid:
            return []
        recent = ["OR", "UNSEEN", "SINCE", unread_or_since] if unread_or_since else []
        return sorted(self._client.search(["UID", f"{uid + 1}:{self.newest_uid}", *recent]))

    def last_uid_before(self, day: date) -> int:
        return int(min(self._client.search(["SINCE", day]), default=self.newest_uid + 1)) - 1

    def listing(self, uids: Sequence[int]) -> list[Summary]:
        fields = f"BODY.PEEK[HEADER.FIELDS ({' '.join(_FIELDS)})]<0.{mime.MAX_HEAD_BYTES}>"
        labels = ["X-GM-LABELS"] if self.is_gmail else []
        found = self._client.fetch(uids, ["RFC822.SIZE", "INTERNALDATE", "FLAGS", *labels, fields])
        return [_summary(uid, found[uid]) for uid in uids if uid in found]

    def peek(self, uid: int, *, at_most: int | None = None) -> bytes:
        """The mail, left unread; empty if its owner has just deleted it."""
        part = "BODY.PEEK[]" + (f"<0.{at_most}>" if at_most else "")
        return _body(self._client.fetch([uid], [part]).get(uid, {}))

    def mark_read(self, uid: int) -> None:
        # A courtesy to the owner, which a read-only folder may refuse.
        with suppress(IMAPClientError):
            self._client.add_flags([uid], [SEEN], silent=True)

    def move(self, uids: Sequence[int], folder: str) -> None:
        self._client.move(uids, folder)

    def delete(self, uids: Sequence[int]) -> None:
        """Delete these for good, without expunging others that the owner has marked as deleted."""
        self._client.delete_messages(uids, silent=True)
        if self._client.has_capability("UIDPLUS"):
            self._client.uid_expunge(uids)
        elif set(self._client.search("DELETED")) <= set(uids):
            self._client.expunge()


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
        answer = str(error).replace(account.password, "...").removeprefix("b").strip("'\"")
        raise Unavailable(Note(Kind.IMAP_LOGIN_REFUSED, user=account.user, answer=answer)) from None
    except (OSError, IMAPClientError) as error:
        raise Unavailable(network.explain(error, "IMAP", account.host, account.port)) from error
    finally:
        if client is not None:
            with suppress(OSError):
                client.shutdown()


def _summary(uid: int, items: dict[bytes, Any]) -> Summary:
    labels = frozenset(
        label.decode(errors="replace") if isinstance(label, bytes) else str(label)
        for label in items.get(b"X-GM-LABELS", ())
    )
    return Summary(
        uid=uid,
        headers=mime.headers_only(_body(items)),
        size=items.get(b"RFC822.SIZE", 0),
        arrived_at=items.get(b"INTERNALDATE"),
        is_draft=DRAFT in items.get(b"FLAGS", ()) or "\\Draft" in labels,
        labels=labels,
    )


def _body(items: dict[bytes, Any]) -> bytes:
    # Servers differ in how they repeat the name of what was asked for.
    return next((data or b"" for name, data in items.items() if name.startswith(b"BODY[")), b"")
