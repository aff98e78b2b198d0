"""Shorthand for the mail that these tests send and receive."""

from email import message_from_bytes, policy

from mailroom import tokens
from mailroom.inbound import inbox
from mailroom.models import LocalMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter

ADA = "ada@example.com"


def note(words="Your move.", subject="Round 1", **options):
    return Letter(subject=subject, template="test_mail/note", context={"words": words}, **options)


def post(cause="one", to=ADA, *, facts=None, **options):
    outbox.post(kind="note", cause=cause, to=to, facts=facts or {}, **options)


def delivered():
    rows = LocalMail.objects.order_by("pk")
    return [message_from_bytes(bytes(row.raw), policy=policy.default) for row in rows]


def raw_mail(body="attach b", **headers):
    """Header names are written with underscores, and None leaves one out."""
    headers = {"From": f"Ada <{ADA}>", "Subject": "Re: Round 1", **headers}
    head = "".join(f"{k.replace('_', '-')}: {v}\r\n" for k, v in headers.items() if v is not None)
    return f"{head}\r\n".encode() + (body if isinstance(body, bytes) else body.encode())


def issue(target="seat:1", **facts):
    return tokens.issue(kind="note", target=target, facts=facts)


def receive(token, body="attach b", *, sender=ADA, **headers):
    raw = raw_mail(body, **headers)
    return inbox.receive(raw, recipients=[tokens.address(token)], sender=sender)


def report(kind, fields, mail, *, sender="MAILER-DAEMON@example.com"):
    """A standard report, which returns the mail's headers."""
    returned = "".join(f"{name}: {value}\r\n" for name, value in mail.raw_items())
    body = (
        "--b\r\n\r\nAbout your mail.\r\n"
        f"--b\r\nContent-Type: message/{kind}\r\n\r\n{fields}\r\n"
        f"--b\r\nContent-Type: text/rfc822-headers\r\n\r\n{returned}\r\n--b--\r\n"
    )
    content_type = f"multipart/report; report-type={kind}; boundary=b"
    return raw_mail(body, From=sender, Subject="Report", Content_Type=content_type)


def bounce_of(mail, action="failed"):
    fields = (
        "Reporting-MTA: dns; mx.example.com\r\n\r\n"
        f"Final-Recipient: rfc822; someone@example.com\r\nAction: {action}\r\nStatus: 5.2.2\r\n"
        "Diagnostic-Code: smtp; 552 The mailbox\r\n is full\r\n"
    )
    return report("delivery-status", fields, mail)
