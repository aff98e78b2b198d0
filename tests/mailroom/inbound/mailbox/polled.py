"""For tests of a polled mailbox."""

from mailroom import tokens
from mailroom.models import PolledMailbox
from tests.mailroom.mails import raw_mail


def reply(token, body="attach b", **headers):
    return raw_mail(body, **{"To": f"Rally Post <{tokens.address(token)}>", **headers})


def texts(replies):
    return [each.text for each in replies]


def note():
    return PolledMailbox.objects.get().note
