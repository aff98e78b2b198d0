"""What a composer returns, and how it becomes a message."""

import re
from dataclasses import dataclass, field
from email.utils import format_datetime
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone

from mailroom import links, tokens
from mailroom.consent import unsubscribing
from mailroom.models import OutgoingMail
from mailroom.outbound import signed_ids
from mailroom.parsing import markers

MAX_SUBJECT = 200
_MAX_HEADER = 900
_HEADER_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]*")
_OUR_HEADERS = re.compile(
    r"from|to|b?cc|sender|subject|date|reply-to|message-id|in-reply-to|references"
    r"|auto-submitted|x-auto-response-suppress|x-rally-(kind|mail)|list-unsubscribe.*"
    r"|mime-version|content-.*",
    re.IGNORECASE,
)
_MESSAGE_ID = re.compile(r"<?([!-;=?-~]{1,250})>?")
# Control characters, lone surrogates and the marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Letter:
    """`template` names a pair, TEMPLATE.txt and TEMPLATE.html.

    They get `base_url`, and must leave their links out when it is empty.
    """

    subject: str
    template: str
    context: dict[str, Any] = field(default_factory=dict)
    kind: str = ""  # for the X-Rally-Kind header, if not the outbox row's kind
    reply_token: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    thread: str = ""  # Mail clients group the mails that share this.
    in_reply_to: str = ""
    topic: str = ""  # what its reader can unsubscribe from; none for mail that they asked for


def build(letter: Letter, row: OutgoingMail) -> EmailMultiAlternatives:
    subject = _one_line(letter.subject, MAX_SUBJECT)
    unsubscribe = unsubscribing.links_for(row.to, letter.topic) if letter.topic else None
    ours = {"base_url": links.base_url(), "subject": subject, "unsubscribe": unsubscribe}
    context = letter.context | ours
    text: str = render_to_string(f"{letter.template}.txt", context)
    html = render_to_string(f"{letter.template}.html", context)
    headers = _extra_headers(letter) | _own_headers(letter, row) | _thread_headers(letter, row)
    if unsubscribe:
        text = f"{text.rstrip()}\n\n{unsubscribe.footer}"
        headers |= unsubscribe.headers
    message = EmailMultiAlternatives(
        subject=subject,
        body=markers.enclose_text(text),
        from_email=settings.RALLY_FROM_EMAIL,
        to=[row.to],
        reply_to=[tokens.address(letter.reply_token)] if letter.reply_token else [],
        headers=headers,
    )
    message.attach_alternative(markers.enclose_html(html), "text/html")
    return message


def _extra_headers(letter: Letter) -> dict[str, str]:
    for name in letter.headers:
        if not _HEADER_NAME.fullmatch(name) or _OUR_HEADERS.fullmatch(name):
            raise ValueError(f"A letter may not set the header {name!r}. Take it out of `headers`.")
    return {name: _one_line(value, _MAX_HEADER) for name, value in letter.headers.items()}


def _own_headers(letter: Letter, row: OutgoingMail) -> dict[str, str]:
    return {
        "Date": format_datetime(timezone.now()),
        # The same on every attempt, so a mailbox can discard a copy sent again after a crash.
        "Message-ID": _identifier(signed_ids.for_mail(row)),
        # For a bounce to quote, where a server on the way has replaced the Message-ID.
        "X-Rally-Mail": signed_ids.for_mail(row),
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
        "X-Rally-Kind": letter.kind or row.kind,
    }


def _thread_headers(letter: Letter, row: OutgoingMail) -> dict[str, str]:
    root = _identifier(signed_ids.digest(f"thread {letter.thread}"))
    references = [root] if letter.thread else []
    parent = _MESSAGE_ID.fullmatch(letter.in_reply_to.strip())
    if parent and "=?" not in parent[1]:
        references.append(f"<{parent[1]}>")
    headers = {"In-Reply-To": references[-1]} if references else {}
    if letter.reply_token:
        # A reply repeats it, even if a server on the way has replaced the Message-ID.
        references.append(_identifier(signed_ids.REFERENCE_PREFIX + signed_ids.for_mail(row)))
    return headers | ({"References": " ".join(references)} if references else {})


def _identifier(name: str) -> str:
    return f"<{name}@{settings.RALLY_REPLY_DOMAIN}>"


def _one_line(text: str, limit: int) -> str:
    # A client decodes "=?...?=", which could bring back anything removed here.
    line = " ".join(_UNSAFE.sub(" ", markers.defuse(text)).split()).replace("=?", "= ?")
    return line if len(line) <= limit else line[: limit - 3] + "..."
