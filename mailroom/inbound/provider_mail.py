"""Get the raw mail out of each provider's inbound call. No database.

Anymail's inbound parsers are not used. They raise on a Latin-1 mail or an unusual Message-ID, and
parse a whole mail before its size or its token can be checked.
"""

import re
from base64 import b64decode, encodebytes
from collections.abc import Callable, Iterable, Mapping
from email.utils import quote as quote_name
from hashlib import sha256
from json import loads
from typing import Any, NamedTuple
from urllib.parse import quote

import requests
from django.conf import settings

from mailroom import network
from mailroom.parsing import mime

Headers = list[tuple[str, Any]]

# The attachments that reading a mail looks at: reactions, reports, signatures and encryption.
_NEEDED_ATTACHMENT = re.compile(
    r"text/vnd\.|text/rfc822|message/|application/(x-)?(pkcs7|pgp)", re.IGNORECASE
)
_HEADER_NAME = re.compile(r"(?!content-|mime-version$)[!-9;-~]+", re.IGNORECASE)


class Mail(NamedTuple):
    raw: bytes
    recipients: list[str | None]  # The envelope's, as is the sender.
    sender: str | None


def _brevo(item: Any) -> Mail:
    def download(token: str) -> bytes:
        api = settings.ANYMAIL.get("BREVO_API_URL", "https://api.brevo.com/v3").rstrip("/")
        url = f"{api}/inbound/attachments/{quote(token, safe='')}"
        return _get(url, {"api-key": settings.ANYMAIL["BREVO_API_KEY"]})

    files = [
        (file["ContentType"], download(file["DownloadToken"]))
        for file in item.get("Attachments") or []
        if _NEEDED_ATTACHMENT.match(file.get("ContentType") or "")
    ]
    raw = _build(_pairs(item["Headers"]), item.get("RawTextBody"), item.get("RawHtmlBody"), files)
    return Mail(raw, item.get("Recipients") or [], None)


def _mailgun(item: Any) -> Mail:
    values, types = item

    def text(name: str) -> str | None:
        return values[name].decode(errors="replace") if name in values else None

    if "attachments" in values:
        raise ValueError("The route must use forward(), not store().")
    files = [(kind, values[name]) for name, kind in types.items() if name.startswith("attachment-")]
    raw = values.get("body-mime") or _build(
        loads(text("message-headers") or ""),
        values.get("body-plain"),
        values.get("body-html"),
        files,
    )
    return Mail(raw, [*(text("recipient") or "").split(",")], text("sender"))


def _mailjet(item: Any) -> Mail:
    files = [
        (kind, b64decode(item[part["ContentRef"]]))
        for part in item.get("Parts") or []
        if "Attachment" in part.get("ContentRef", "")
        for name, kind in _pairs(part.get("Headers") or {})
        if name.lower() == "content-type" and _NEEDED_ATTACHMENT.match(kind)
    ]
    raw = _build(_pairs(item["Headers"]), item.get("Text-part"), item.get("Html-part"), files)
    return Mail(raw, [item.get("Recipient")], item.get("Sender"))


def _postmark(item: Any) -> Mail:
    headers = [(header["Name"], header["Value"]) for header in item.get("Headers") or []]
    # Postmark puts the envelope's sender first. One further down could be anyone's.
    sender = next((value for name, value in headers[:1] if name.lower() == "return-path"), None)
    recipients = [item.get("OriginalRecipient"), *(p["Email"] for p in item.get("BccFull") or [])]
    # JSON cannot carry 8-bit text in the charset that the mail names, but TextBody is decoded.
    if (raw := item.get("RawEmail")) and (raw.isascii() or not item.get("TextBody")):
        return Mail(_encode(raw), recipients, sender)
    listed_apart = {
        "From": _postmark_people([item["FromFull"]]),
        "To": _postmark_people(item.get("ToFull")),
        "Cc": _postmark_people(item.get("CcFull")),
        "Subject": item.get("Subject"),
        "Date": item.get("Date"),
    }
    files = [
        (file["ContentType"], b64decode(file["Content"]))
        for file in item.get("Attachments") or []
        if _NEEDED_ATTACHMENT.match(file.get("ContentType") or "")
    ]
    raw = _build(
        [*_pairs(listed_apart), *headers], item.get("TextBody"), item.get("HtmlBody"), files
    )
    return Mail(raw, recipients, sender)


def _postmark_people(people: Any) -> str:
    return ", ".join(f'"{quote_name(p.get("Name") or "")}" <{p["Email"]}>' for p in people or [])


def _resend(item: Any) -> Mail:
    """The call only names the mail."""
    if item["type"] != "email.received":
        raise ValueError("This is a tracking event.")
    api = settings.ANYMAIL.get("RESEND_API_URL", "https://api.resend.com").rstrip("/")
    url = f"{api}/emails/receiving/{quote(item['data']['email_id'], safe='')}"
    mail = loads(_get(url, {"Authorization": f"Bearer {settings.ANYMAIL['RESEND_API_KEY']}"}))
    recipients = [address for name in ("to", "cc", "bcc") for address in mail.get(name) or []]
    if link := (mail.get("raw") or {}).get("download_url"):
        return Mail(_get(link, {}), recipients, None)
    given = mail.get("headers") or {}
    headers = _pairs(given) if isinstance(given, dict) else [(h["name"], h["value"]) for h in given]
    listed_apart = {name: mail.get(name) for name in ("from", "to", "cc", "subject")}
    headers = [*_pairs(listed_apart), *headers, ("Message-ID", mail.get("message_id"))]
    return Mail(_build(headers, mail.get("text"), mail.get("html"), []), recipients, None)


def _sparkpost(item: Any) -> Mail:
    relayed = item["msys"]["relay_message"]
    content = relayed["content"]
    decode = b64decode if content.get("email_rfc822_is_base64") else _encode
    return Mail(decode(content["email_rfc822"]), [relayed.get("rcpt_to")], relayed.get("msg_from"))


READERS: dict[str, Callable[[Any], Mail]] = {
    "brevo": _brevo,
    "mailgun": _mailgun,
    "mailjet": _mailjet,
    "postmark": _postmark,
    "resend": _resend,
    "sparkpost": _sparkpost,
}


def _get(url: str, headers: dict[str, str]) -> bytes:
    """Stops just past the largest mail, which is then refused as too large."""
    body = bytearray()
    with requests.get(url, headers=headers, stream=True, timeout=network.TIMEOUT_SECONDS) as answer:
        answer.raise_for_status()
        for block in answer.iter_content(65_536):
            body += block
            if len(body) > mime.MAX_BYTES:
                break
    return bytes(body)


def _pairs(headers: Mapping[str, Any]) -> Headers:
    """A header that is repeated comes as a list."""
    return [
        (name, value)
        for name, values in headers.items()
        for value in (values if isinstance(values, list) else [values])
    ]


def _build(
    headers: Headers,
    text: str | bytes | None,
    html: str | bytes | None,
    files: Iterable[tuple[str, bytes]],
) -> bytes:
    """Put together a mail that the provider took apart, with the same bytes on every retry."""
    bodies = {kind: _encode(body) for kind, body in [("plain", text), ("html", html)] if body}
    # The boundary is a hash of the text, so it cannot occur in the text.
    boundary = sha256(b"".join(sha256(body).digest() for body in bodies.values())).hexdigest()[:40]
    lines = [
        f"{name}: {_one_line(value)}\r\n"
        for name, value in headers
        if value and _HEADER_NAME.fullmatch(name)
    ]
    pieces: list[str | bytes] = [
        *lines,
        f"MIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=m{boundary}\r\n\r\n",
        f"--m{boundary}\r\nContent-Type: multipart/alternative; boundary=a{boundary}\r\n",
    ]
    for kind, body in bodies.items():
        pieces += [f"\r\n--a{boundary}\r\nContent-Type: text/{kind}; charset=utf-8\r\n\r\n", body]
    pieces.append(f"\r\n--a{boundary}--")
    for kind, content in files:
        if _NEEDED_ATTACHMENT.match(kind):
            pieces.append(f"\r\n--m{boundary}\r\nContent-Type: {_one_line(kind)}\r\n")
            if kind.lower().startswith("message/"):  # These may not be encoded.
                pieces += ["\r\n", content]
            else:
                pieces += ["Content-Transfer-Encoding: base64\r\n\r\n", encodebytes(content)]
    pieces.append(f"\r\n--m{boundary}--\r\n")
    return b"".join(map(_encode, pieces))


def _one_line(value: Any) -> str:
    return " ".join(str(value).split())


def _encode(text: str | bytes) -> bytes:
    if isinstance(text, bytes):
        return text
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:  # Half of an emoji, which JSON allows.
        return text.encode("utf-8", "replace")
