"""Read a raw mail: who sent it, whether a person did, and what they wrote. No database."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime

from mailroom.notes import Note
from mailroom.parsing import alternatives, html_text, mime, origin, quotes, smime

_GMAIL_REACTION = "text/vnd.google.email-reaction+json"
# Outlook sets no header on a reaction. The first line is "[like] Ada reacted to your message:",
# and only the word in brackets stays English.
_OUTLOOK_REACTION = re.compile(
    r"(?:\[(?:like|heart|celebrate|laugh|surprised|sad)\]\s+[^\n]{1,150}"
    r"|(?:\[\w+\]\s+)?[^\n>]{1,100} reacted to your message):[^\S\n]*(?:\n|$)"
)


@dataclass(frozen=True)
class ParsedMail:
    automatic: bool
    text: str
    sender: str
    sender_name: str
    message_id: str
    written_at: datetime | None
    failed_dmarc: bool
    reaction: bool
    problem: Note | None  # why its text could not be read


def read(raw: bytes, sent: Sequence[str] = ()) -> ParsedMail:
    """`sent` is `quote_diff.sent_letters` of the mail that this one answers, where it is known.

    Raises `mime.OverLimit` for a mail past the limits, and nothing else.
    """
    message = mime.parse(raw)
    name, sender = origin.sender_of(message)
    automatic = origin.is_automatic(message, sender)
    text, reaction, problem = "", False, None
    if not automatic:
        try:
            text, reaction = _own_words(smime.content(message), sent, name)
        except smime.Unreadable as error:
            problem = error.note
    return ParsedMail(
        automatic=automatic,
        text=text,
        sender=sender,
        sender_name=name,
        message_id=mime.header(message, "Message-ID"),
        written_at=_date(mime.header(message, "Date")),
        failed_dmarc=origin.failed_dmarc(message),
        reaction=reaction,
        problem=problem,
    )


def _own_words(message: Message, sent: Sequence[str], writer: str) -> tuple[str, bool]:
    """What the person wrote, and whether they only sent a reaction."""
    text_parts = mime.body_parts(message, prefer="text/plain")
    html_parts = mime.body_parts(message, prefer="text/html")

    def version(parts: list[Message]) -> alternatives.Version:
        # A photo in mid-reply splits the text into several parts, and a quote may span them.
        whole = "\n".join(map(_plain_text, parts))
        return alternatives.Version(whole, quotes.own_words(whole, sent, writer))

    plain = version(text_parts)
    if _is_reaction(message, text=plain.whole, own_words=plain.own_words):
        return "", True
    if html_parts == text_parts:
        return plain.own_words, False
    return alternatives.better(plain, version(html_parts)), False


def _is_reaction(message: Message, *, text: str, own_words: str) -> bool:
    """Whether the mail is only an emoji. `own_words` is `text` without its quotes."""
    parts = mime.parts(message)
    if any(part.get_content_type() == _GMAIL_REACTION for part in parts):
        return True
    if _OUTLOOK_REACTION.match(text.lstrip()[:400]):
        return True
    # RFC 9078 lets a reaction come with a message, which then counts.
    return not own_words and any(part.get_content_disposition() == "reaction" for part in parts)


def _plain_text(part: Message) -> str:
    text = mime.text_of(part)
    if part.get_content_type() == "text/html":
        return mime.clean(html_text.convert(text))
    if mime.parameter(part, "format") == "flowed":
        return _unflow(text, delete_space=mime.parameter(part, "delsp") == "yes")
    return text


def _unflow(text: str, *, delete_space: bool) -> str:
    """Join the lines that format=flowed broke (RFC 3676), within one depth of quoting."""
    pieces = []
    open_depth: int | None = None
    for line in text.split("\n"):
        content = line.lstrip(">")
        depth = len(line) - len(content)
        content = content.removeprefix(" ")
        is_signature = content == "-- "
        if depth != open_depth or is_signature:
            pieces.append(f"\n{'>' * depth} " if depth else "\n")
        flows = content.endswith(" ") and not is_signature
        pieces.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)


def _date(value: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(value)
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError, IndexError):
        return None
