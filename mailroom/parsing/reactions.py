"""Know an emoji reaction, which arrives as a mail but asks for nothing."""

import re
from email.message import Message

from mailroom.parsing import mime

_GMAIL_PART = "text/vnd.google.email-reaction+json"
# Outlook sets no header. Its first line is "[like] Ada reacted to your message:", and only the
# word in brackets stays English.
_OUTLOOK_LINE = re.compile(
    r"(?:\[(?:like|heart|celebrate|laugh|surprised|sad)\]\s+[^\n]{1,150}"
    r"|(?:\[\w+\]\s+)?[^\n>]{1,100} reacted to your message):[^\S\n]*(?:\n|$)"
)


def is_reaction(message: Message, *, text: str, own_words: str) -> bool:
    """`text` is all that a client would show, and `own_words` is that less quotes."""
    parts = mime.parts(message)
    if any(part.get_content_type() == _GMAIL_PART for part in parts):
        return True
    if _OUTLOOK_LINE.match(text.lstrip()[:400]):
        return True
    # RFC 9078 lets a reaction come with a message, which then counts.
    return not own_words and any(part.get_content_disposition() == "reaction" for part in parts)
