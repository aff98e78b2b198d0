"""Read our mail and answer it as a person's mail client would."""

import re
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid, parseaddr
from urllib.parse import parse_qs, urlsplit

import lxml.html
from django.utils import timezone


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def html_of(mail):
    return mail.get_body(("html",)).get_content()


def buttons(mail):
    """What each button of the HTML part would write in a reply."""
    links = lxml.html.fromstring(html_of(mail)).xpath("//a[starts-with(@href,'mailto:')]/@href")
    return [body for link in links for body in parse_qs(urlsplit(link).query).get("body", ())]


def offered(mail):
    """The order lines that the text part puts in quotes, after any receipt at its top."""
    board = re.split(r"\n(?=(?:PICK|CHOOSE|VENT|RACE|GIVE|LAST CHANCE)\b)", text_of(mail))[-1]
    return re.findall(r'"([a-z][a-z0-9 ,:]*)"', board)


def answer(mail, text, *, sender=None, date=None):
    reply = EmailMessage()
    reply["From"] = sender or parseaddr(mail["To"])[1]
    reply["To"] = mail["Reply-To"]
    reply["Subject"] = f"Re: {mail['Subject']}"
    reply["Date"] = format_datetime(date or timezone.now())
    reply["Message-ID"] = make_msgid(domain="example.org")
    reply["In-Reply-To"] = mail["Message-ID"]
    quoted = "".join(f"> {line}\n" for line in text_of(mail).splitlines())
    reply.set_content(f"{text}\n\nSent from my phone\n\nOn Monday, Rally Post wrote:\n{quoted}")
    return reply
