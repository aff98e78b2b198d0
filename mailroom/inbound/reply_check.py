"""`rally doctor`'s test: mail the site's own reply address, and wait for it to reach the inbox."""

from time import monotonic, sleep

from django.conf import settings
from django.core.mail import EmailMessage

from mailroom import tokens
from mailroom.inbound import inbox
from mailroom.models import IncomingMail
from mailroom.outbound import transport

KIND = "probe"
_PAUSE_SECONDS = 0.2


def comes_back(*, seconds: float) -> bool:
    """Send one and wait for it. Raises what `transport.deliver` raises."""
    target = f"{KIND}:{tokens.make()}"
    token = tokens.issue(kind=KIND, target=target, facts={})
    try:
        transport.deliver(_message(tokens.address(token)))
        deadline = monotonic() + seconds
        while not IncomingMail.objects.filter(token__token=token).exists():
            if monotonic() >= deadline:
                return False
            sleep(_PAUSE_SECONDS)
        return True
    finally:
        tokens.revoke(kind=KIND, target=target)


def handle(reply: inbox.Reply) -> None:
    """Arriving was all that it had to do."""


def _message(to: str) -> EmailMessage:
    return EmailMessage(
        subject="Rally Post: a test of the site's mail",
        body="`rally doctor` sent this to check that replies arrive. You can delete it.\n",
        from_email=settings.RALLY_FROM_EMAIL,
        to=[to],
        headers={
            "Auto-Submitted": "auto-generated",
            "Message-ID": f"<{tokens.make()}@{settings.RALLY_REPLY_DOMAIN}>",
        },
    )
