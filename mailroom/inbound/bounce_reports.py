"""Read the reports that come back by mail: bounces (RFC 3464) and complaints (RFC 5965).

Anyone can write one, so a report counts only if it quotes the signed id of a mail that we sent,
and only about that mail.
"""

import re
from email.message import Message
from itertools import islice

from mailroom.consent import bounce_status
from mailroom.models import OutgoingMail
from mailroom.outbound import returned_mail, signed_ids
from mailroom.parsing import mime, origin, refusals
from mailroom.parsing.refusals import Category

MAX_REPORT_BYTES = 300_000  # A report's own words and the returned headers come first.
_MAX_PROSE = 4_000
_DAEMON = re.compile(r"mailer[-_]?daemon|mail[-_.]daemon|post[-_]?master", re.IGNORECASE)
_DELAY_NOTICE = re.compile(r"delay|warning|still being retried|deferred", re.IGNORECASE)
_SIGNED_ID_HEADER = re.compile(
    r"^(?:Message-ID|X-Rally-Mail):\s{0,9}(<?rally\.\S{1,60})", re.I | re.M
)
_RETURNED_HEADER = re.compile(
    r"^(?:Received|Return-Path|DKIM-Signature|From|To|Subject|Message-ID|X-Rally-Mail):",
    re.IGNORECASE | re.MULTILINE,
)
_SMTP_ANSWER = re.compile(r"\b5\d\d[ -][^\n]{3,}")


def looks_like_report(headers: Message) -> bool:
    return (
        headers.get_content_type() == "multipart/report"
        or "X-Failed-Recipients" in headers
        or bool(_DAEMON.search(mime.header(headers, "From")))
    )


def record(raw: bytes) -> bool:
    """Record any bounce or complaint in this mail. Returns whether it is about a mail of ours."""
    headers = mime.headers_only(raw)
    if not looks_like_report(headers):
        return False
    try:
        message = mime.parse(raw[:MAX_REPORT_BYTES])
    except mime.OverLimit:
        return False
    text = "\n".join(map(_as_text, islice(message.walk(), 1, None))) or mime.text_of(message)
    row = _reported_mail(headers, text)
    if row is None:
        return False
    if feedback := _field(text, "Feedback-Type"):
        if feedback.lower() in ("abuse", "fraud"):
            bounce_status.record_complaint(row.to)
    elif _has_failed(headers, text):
        returned_mail.record(row, *_diagnosis(text))
    return True


def _as_text(part: Message) -> str:
    """A report's fields, and the returned mail's, are parsed as the headers of parts."""
    fields = "".join(f"{name}: {mime.header(part, name)}\n" for name in dict.fromkeys(part.keys()))
    return fields + (mime.text_of(part) if part.get_content_maintype() == "text" else "")


def _reported_mail(headers: Message, text: str) -> OutgoingMail | None:
    quoted = [*_SIGNED_ID_HEADER.findall(text)[:5], mime.header(headers, "In-Reply-To")]
    quoted += mime.header(headers, "References").split()[-1:]
    return next(filter(None, map(signed_ids.find_mail, quoted)), None)


def _has_failed(headers: Message, text: str) -> bool:
    if action := _field(text, "Action"):
        return action.lower().startswith("failed")
    # No standard report: a read receipt has no daemon for its sender.
    is_daemon = "X-Failed-Recipients" in headers or _DAEMON.search(origin.sender_of(headers)[1])
    subject = mime.decode_words(mime.header(headers, "Subject"))
    return bool(is_daemon) and not _DELAY_NOTICE.search(subject)


def _diagnosis(text: str) -> tuple[Category, str]:
    """Classify the server's answer, or else the report's prose, where Gmail names its limit."""
    reason = _reason(text)
    category = refusals.classify(f"{reason} {_field(text, 'Status')}")
    if category is not Category.UNCLEAR:
        return category, reason
    # The returned mail holds players' own words.
    prose = _RETURNED_HEADER.split(text, maxsplit=1)[0][:_MAX_PROSE]
    if (category := refusals.classify(prose)) is Category.UNCLEAR:
        return category, reason
    matching = (part for part in prose.split("\n\n") if refusals.classify(part) is category)
    return category, next(matching, reason)


def _reason(text: str) -> str:
    if diagnosis := _field(text, "Diagnostic-Code"):
        return diagnosis.split(";", 1)[-1]
    # What follows the returned headers is the player's own mail, which staff must not see.
    answer = _SMTP_ANSWER.search(_SIGNED_ID_HEADER.split(text, maxsplit=1)[0])
    return answer[0] if answer else _field(text, "Status")


def _field(text: str, name: str) -> str:
    report = _SIGNED_ID_HEADER.split(text, maxsplit=1)[0]
    match = re.search(rf"^{name}: *(.*)", report, re.IGNORECASE | re.MULTILINE)
    return match[1].strip() if match else ""
