"""The local mailbox's mail client: it opens a stored mail and answers it as a real one would."""

from dataclasses import dataclass
from email import policy
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid, parseaddr

from django.utils import timezone

from mailroom.inbound import inbox
from mailroom.models import LocalMail
from mailroom.parsing import mime


@dataclass(frozen=True)
class OpenedMail:
    sender: str
    reply_to: str
    message_id: str
    references: str
    text: str
    html: str


def open_mail(mail: LocalMail) -> OpenedMail:
    message = mime.parse(bytes(mail.raw))
    (text,) = mime.body_parts(message, prefer="text/plain")
    (html,) = mime.body_parts(message, prefer="text/html")
    return OpenedMail(
        sender=mime.decode_words(mime.header(message, "From")),
        reply_to=parseaddr(mime.header(message, "Reply-To"))[1],
        message_id=mime.header(message, "Message-ID"),
        references=mime.header(message, "References"),
        text=mime.text_of(text),
        html=mime.text_of(html),
    )


def reply(mail: LocalMail, words: str) -> int:
    """Reply as the mail's recipient, by the same path as SMTP. Returns the stored reply's id."""
    original = open_mail(mail)
    message = EmailMessage(policy=policy.SMTPUTF8)
    message["From"] = mail.to
    message["To"] = original.reply_to
    message["Subject"] = f"Re: {mail.subject.removeprefix('Re: ')}"
    message["Date"] = format_datetime(timezone.now())
    message["Message-ID"] = make_msgid(domain="mailbox.invalid")
    message["In-Reply-To"] = original.message_id
    message["References"] = f"{original.references} {original.message_id}".strip()
    attribution = f"On {mail.created_at:%a, %d %b %Y at %H:%M}, {original.sender} wrote:"
    quote = "\n".join(f"> {line}".rstrip() for line in original.text.splitlines())
    message.set_content(f"{words}\n\n{attribution}\n{quote}\n")
    (stored,) = inbox.receive(message.as_bytes(), recipients=[original.reply_to], sender=mail.to)
    return stored
