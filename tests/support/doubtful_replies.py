"""Send replies that the site has cause to doubt."""

from datetime import timedelta
from email.utils import parseaddr

from django.utils import timezone

from accounts import players
from mailroom.inbound import inbox
from mailroom.models import ReplyToken
from tests.support.replying import answer

FORGED = {"Authentication-Results": "mx.example.org; dmarc=fail header.from=example.org"}


def send(person, text, to, headers, **how):
    """A reply with these headers set, and the mails that it brings."""
    before, reply = len(person.mails()), answer(to, text, **how)
    for name, value in headers.items():
        del reply[name]
        reply[name] = value
    inbox.receive(reply.as_bytes(), recipients=[parseaddr(reply["To"])[1]], sender=person.email)
    person.worker.run()
    return person.mails()[before:]


def age_tokens(days):
    ReplyToken.objects.update(created_at=timezone.now() - timedelta(days=days))


def name_of(person):
    return players.find(person.email).name
