"""Parse a raw mail within limits, and decode its headers and text whatever their charset."""

import codecs
import re
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesHeaderParser, BytesParser
from email.policy import compat32
from typing import Any

from mailroom.notes import Kind, MailError, Note

MAX_BYTES = 36_000_000  # 25 MB of attachments, once encoded.
MAX_LINES = 600_000
MAX_PARTS = 200
MAX_DEPTH = 12
MAX_HEADERS = 1_000
MAX_CONTENT_HEADER = 4_000
MAX_TEXT_BYTES = 1_000_000
MAX_HEAD_BYTES = 100_000
END_OF_HEADERS = re.compile(rb"\n\r?\n")

_MAX_HEADER_READ = 2_000
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_ENCODED_WORDS = re.compile(r"(?:=\?[\w*-]+\?[bq]\?[ ->@-~]*\?=(?: (?==\?))?)+", re.I | re.A)
# Servers on the way may pad a line, even one that ends in a soft break (RFC 2045).
_PADDED_BREAK = re.compile(r"=[ \t]+(?=\r?\n)")
# Labels that clients put on text which is really in a larger charset.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}
# Python knows these by name, but they are no charsets of mail; "ascii" is too often untrue.
_DISTRUSTED = {"ascii", "idna", "punycode", "unicode-escape", "raw-unicode-escape"}


class OverLimit(MailError):
    def __init__(self, excess: Kind, limit: int) -> None:
        super().__init__(Note(Kind.OVER_LIMIT, excess=Note(excess, limit=limit)))


class _Part(Message):
    """Checks the limits while the parser builds it, so that an outsize mail is not read through."""

    depth = 0
    root: "_Part | None" = None
    parts = 0

    def attach(self, payload: Any) -> None:
        root = self if self.root is None else self.root
        root.parts += 1
        payload.root, payload.depth = root, self.depth + 1
        if root.parts > MAX_PARTS:
            raise OverLimit(Kind.EXCESS_PARTS, MAX_PARTS)
        if payload.depth > MAX_DEPTH:
            raise OverLimit(Kind.EXCESS_DEPTH, MAX_DEPTH)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if len(self) >= MAX_HEADERS:
            raise OverLimit(Kind.EXCESS_HEADERS, MAX_HEADERS)
        # The standard library takes quadratic time over these headers' parameters.
        if name.lower().startswith("content-") and len(value) > MAX_CONTENT_HEADER:
            raise OverLimit(Kind.EXCESS_HEADER_LENGTH, MAX_CONTENT_HEADER)
        # With a space after its name, the standard library would not undo the encoding.
        is_encoding = name.lower() == "content-transfer-encoding"
        super().set_raw(name, value.strip() if is_encoding else value)

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        if isinstance(payload, str) and _is_quoted_printable(self):
            payload = _PADDED_BREAK.sub("=", payload)
        super().set_payload(payload, charset)

    def get_param(self, param: str, failobj: Any = None, *args: Any, **kwargs: Any) -> Any:
        try:
            value = super().get_param(param, failobj, *args, **kwargs)
        except (TypeError, ValueError):  # Raised for jumbled continuations (RFC 2231).
            return failobj
        # The parameters that we read are ASCII, and their own charset label may be nonsense.
        return value[2] if isinstance(value, tuple) else value


def too_large() -> OverLimit:
    return OverLimit(Kind.EXCESS_SIZE, MAX_BYTES // 1_000_000)


def headers_only(raw: bytes) -> Message:
    """Parse only the headers. It is quick and never raises, even where `parse` would."""
    head = END_OF_HEADERS.split(raw[:MAX_HEAD_BYTES], maxsplit=1)[0]
    return BytesHeaderParser(policy=compat32).parsebytes(head)


def parse(raw: bytes) -> Message:
    if len(raw) > MAX_BYTES:
        raise too_large()
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MAX_LINES:
        raise OverLimit(Kind.EXCESS_LINES, MAX_LINES)
    # The newer policies raise on many malformed headers; this one leaves them as text.
    message = BytesParser(_Part, policy=compat32).parsebytes(raw)
    if sum(len(_content(part)) for part in filter(_is_text, parts(message))) > MAX_TEXT_BYTES:
        raise OverLimit(Kind.EXCESS_TEXT, MAX_TEXT_BYTES // 1_000_000)
    return message


def header(message: Message, name: str, *, whole: bool = False) -> str:
    """The first header of that name on one line, with encoded words left as they are.

    A long one is cut short, so ask for it `whole` where its end matters.
    """
    for key, value in message.raw_items():
        if key.lower() == name.lower():
            text = value[: MAX_HEAD_BYTES if whole else _MAX_HEADER_READ]
            if not text.isascii():  # The parser leaves other bytes undecoded.
                text = _decode(text.encode("utf-8", "surrogateescape"), None)
            return one_line(text)
    return ""


def decode_words(value: str) -> str:
    return " ".join(_ENCODED_WORDS.sub(_decode_run, value).split())


def body_parts(message: Message, *, prefer: str) -> list[Message]:
    """The parts that a client shows as text, choosing `prefer` among alternatives if not blank."""
    if message.get_content_type() != "multipart/alternative":
        nested = [part for child in _children(message) for part in body_parts(child, prefer=prefer)]
        return [message] if _is_text(message) and _content(message).strip() else nested
    versions = [shown for part in _children(message) if (shown := body_parts(part, prefer=prefer))]
    preferred = [shown for shown in versions if shown[0].get_content_type() == prefer]
    return next(iter(preferred + versions), [])


def parts(message: Message) -> list[Message]:
    """The message and all its parts, but not those of an attached mail."""
    return [message, *(part for child in _children(message) for part in parts(child))]


def text_of(part: Message) -> str:
    text = _decode(_content(part), parameter(part, "charset"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parameter(part: Message, name: str) -> str:
    return str(part.get_param(name, "")).lower()


def clean(text: str) -> str:
    """Without the characters that a database or an encoder would refuse."""
    return _UNSTORABLE.sub("", _COLOUR_CODE.sub("", text))


def one_line(text: str, limit: int | None = None) -> str:
    return " ".join(clean(text).split())[:limit]


def _children(part: Message) -> list[Message]:
    # An attached mail (message/rfc822) is someone else's words.
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        return []
    return [child for child in part.get_payload() if isinstance(child, Message)]


def _is_text(part: Message) -> bool:
    is_shown = part.get_content_disposition() not in ("attachment", "reaction")
    return is_shown and part.get_content_type() in ("text/plain", "text/html")


def _is_quoted_printable(part: Message) -> bool:
    return header(part, "Content-Transfer-Encoding").lower() == "quoted-printable"


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _decode_run(match: re.Match[str]) -> str:
    try:
        pieces = decode_header(match[0])
    except HeaderParseError:
        return match[0]
    return "".join(
        _decode(data, charset) if isinstance(data, bytes) else data for data, charset in pieces
    )


def _decode(data: bytes, label: str | None) -> str:
    with suppress(LookupError, ValueError):
        charset = codecs.lookup(label or "ascii").name
        if charset not in _DISTRUSTED:
            return clean(data.decode(_SUPERSETS.get(charset, charset), "replace"))
    import chardet  # Its models take 40 MB, so only a process that needs them loads them.

    found = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MAX_TEXT_BYTES,
        prefer_superset=True,
    )
    return clean(data.decode(found["encoding"] or "utf-8", "replace"))
