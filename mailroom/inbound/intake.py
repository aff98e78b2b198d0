"""Mail from a polled mailbox or a provider. It is too late to bounce it, so we mail any refusal."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from email.message import Message

from mailroom import tokens
from mailroom.inbound import answer_limit, inbox, references
from mailroom.models import OutgoingMail
from mailroom.notes import Note
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter
from mailroom.parsing import mime, origin

KIND = "not-taken"


def accept(
    raw: bytes,
    *,
    recipients: Sequence[str],
    sender: str | None = None,
    arrived_at: datetime | None = None,
    stable_id: bool = True,
) -> None:
    """Store it, or tell its writer why not. `sender` is the envelope's, where that is known."""
    headers = mime.headers_only(raw)
    if sender is None:
        sender = mime.header(headers, "Return-Path") or origin.sender_of(headers)[1] or "unknown"
    try:
        inbox.receive(
            raw, recipients=recipients, sender=sender, arrived_at=arrived_at, stable_id=stable_id
        )
    except (inbox.UnknownRecipient, mime.OverLimit) as error:
        if sender.strip("<> "):
            reject(headers, references.recipients(headers, recipients), error.note)


def reject(headers: Message, recipients: Sequence[str], reason: Note) -> None:
    """Tell the writer why, if they hold a token of ours. Machines and strangers get no answer."""
    writer = origin.sender_of(headers)[1]
    if not writer or origin.is_automatic(headers, writer) or not tokens.ever_issued(recipients):
        return
    message_id = mime.header(headers, "Message-ID")
    mail = "\n".join([writer, mime.header(headers, "Date") or message_id, *sorted(recipients)])
    post_rejection(
        writer, reason, message_id=message_id, cause=hashlib.sha256(mail.encode()).hexdigest()
    )


def post_rejection(
    writer: str, reason: Note, *, message_id: str, cause: str, token: str = ""
) -> None:
    """Say why a reply was not applied. With a token, that answer can be replied to."""
    if answer_limit.may_answer(writer):
        facts = {"reason": reason.fields(), "message_id": message_id, "token": token}
        outbox.post(kind=KIND, cause=f"{KIND}:{cause}", to=writer, facts=facts)


def compose(row: OutgoingMail) -> Letter:
    reason = Note.from_fields(**row.facts["reason"])
    return Letter(
        subject="Your reply was not applied",
        template="mailroom/notice",
        context={"text": f"Nothing in your reply was applied. {reason}"},
        kind="receipt",
        reply_token=row.facts.get("token", ""),
        in_reply_to=row.facts["message_id"],
    )
