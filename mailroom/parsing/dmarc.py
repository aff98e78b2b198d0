"""Read the receiving server's verdict on a mail's From header (RFC 8601)."""

import re
from email.message import Message

from mailroom.parsing import mime

_PIECE = re.compile(r'\\.|[()"]|[^\\()"]+')
_FAILED = re.compile(r"(?:^|;) *dmarc *(?:/ *\d+ *)?= *fail\b", re.IGNORECASE)


def has_failed(message: Message) -> bool:
    """Only the topmost header is our own server's. The sender could have written any other."""
    results = mime.whole_header(message, "Authentication-Results")
    return bool(_FAILED.search(_without_comments(results)))


def _without_comments(text: str) -> str:
    """Comments and quoted strings hold the sender's own words, and earlier servers' verdicts."""
    kept, depth, quoted = [], 0, False
    for piece in _PIECE.findall(text):
        if piece == '"' and not depth:
            quoted = not quoted
        elif piece in "()" and not quoted:
            depth = max(0, depth + (1 if piece == "(" else -1))
        elif not (depth or quoted):
            kept.append(piece)
    return "".join(kept)
