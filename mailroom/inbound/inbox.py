"""Where mail comes in, and where other apps say who handles the replies to each kind of token."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from email.message import Message
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from mailroom import enqueue, tokens
from mailroom.inbound import bounce_reports, references
from mailroom.models import IncomingMail, PolledMailbox
from mailroom.notes import Kind, MailError, Note
from mailroom.parsing import mime


@dataclass(frozen=True)
class Reply:
    """A person's reply. `sender` is only what the From header claims."""

    id: int
    token: str
    target: str
    facts: dict[str, Any]
    sender: str
    sender_name: str
    text: str
    message_id: str
    received_at: datetime
    written_at: datetime
    failed_dmarc: bool = False  # The receiving server found that claim untrue.
    reaction: bool = False  # An emoji alone, so `text` is empty.


class UnknownRecipient(MailError):
    def __init__(self) -> None:
        super().__init__(Note(Kind.UNKNOWN_REPLY_ADDRESS))


Handler = Callable[[Reply], None]

_handlers: dict[str, Handler] = {}
_wants_reactions: set[str] = set()


def register(kind: str, handler: Handler, *, reactions: bool = False) -> None:
    """The handler runs in the transaction that marks the mail read.

    It is given emoji reactions only if it asks for them.
    """
    _handlers[kind] = handler
    (_wants_reactions.add if reactions else _wants_reactions.discard)(kind)


def handle(kind: str, reply: Reply) -> None:
    if kind not in _handlers:
        raise LookupError(
            f"No handler for {kind!r} tokens. Call inbox.register in the app's ready()."
        )
    if not reply.reaction or kind in _wants_reactions:
        _handlers[kind](reply)


def receive(
    raw: bytes,
    *,
    recipients: Sequence[str],
    sender: str,
    arrived_at: datetime | None = None,
    stable_id: bool = True,
) -> list[int]:
    """Store a mail, once for each target that it is addressed to, and return the rows' ids.

    `sender` is the envelope's: empty, or "<>", marks a bounce. `arrived_at` is for mail that lay
    in a mailbox, and `stable_id` is false where a retry may come with a new Message-ID.
    Raises `UnknownRecipient` if neither a recipient nor the mail answered gives a live token, and
    `mime.OverLimit` for a mail past the limits.
    """
    now = timezone.now()
    if bounce_reports.record(raw):
        return []
    found = map(tokens.find, references.recipients(mime.headers_only(raw), recipients))
    by_target = {(token.kind, token.target): token for token in found if token}
    if not by_target:
        raise UnknownRecipient
    identity = _identity(mime.parse(raw), raw, stable_id=stable_id)
    return_path = mime.clean(sender).strip("<> ")[:320]
    ids = []
    with transaction.atomic():
        for token in by_target.values():
            row, _ = IncomingMail.objects.defer("raw").get_or_create(
                fingerprint=hashlib.sha256(identity + token.token.encode()).hexdigest(),
                defaults={
                    "token": token,
                    "target": token.target,
                    "return_path": return_path,
                    "raw": raw,
                    "received_at": min(arrived_at or now, now),
                },
            )
            ids.append(row.pk)
        enqueue.after_commit("mailroom.read")
    return ids


def has_unread(targets: Iterable[str], *, before: datetime) -> bool:
    """Whether a mail for one of the targets arrived before that time and awaits its handler."""
    unread = IncomingMail.objects.filter(status=IncomingMail.Status.UNREAD)
    return unread.filter(target__in=list(targets), received_at__lt=before).exists()


def has_looked_since(when: datetime) -> bool:
    """Whether all mail that arrived before that time is stored, and so known to `has_unread`."""
    account = settings.RALLY_IMAP
    if account is None:
        return True
    return PolledMailbox.objects.filter(name=account.name, looked_at__gt=when).exists()


def _identity(message: Message, raw: bytes, *, stable_id: bool) -> bytes:
    """What two deliveries of one mail share: each adds trace headers of its own."""
    names = ["From", "Date", "Subject"]
    if stable_id or "Date" not in message:
        names.append("Message-ID")
    digest = hashlib.sha256("\n".join(mime.header(message, name) for name in names).encode())
    body = mime.END_OF_HEADERS.split(raw, maxsplit=1)[-1]
    digest.update(body.replace(b"\r\n", b"\n").rstrip())
    return digest.digest()
