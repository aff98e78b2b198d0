"""The mail that a player sends themselves, to see whether mail reaches them."""

import secrets
from datetime import timedelta

from django.db import transaction

from accounts import limits
from accounts.models import Player
from mailroom.models import OutgoingMail
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter
from notifications.destinations import DestinationError

KIND = "mail-check"
# Far fewer than other tests, since each is taken from the site's mail allowance.
AN_HOUR = 3

_TEXT = "You asked for this test on your Notifications page. Mail from Rally Post reaches you."


@transaction.atomic
def send(player: Player) -> str:
    """Returns the mail's cause."""
    if not limits.allow(f"mail-checks:{player.pk}", limit=AN_HOUR, per=timedelta(hours=1)):
        raise DestinationError(f"You can send {AN_HOUR} test mails an hour. Try again later.")
    cause = f"{KIND}:{secrets.token_hex(12)}"
    outbox.post(kind=KIND, cause=cause, to=player.email, facts={})
    return cause


def compose(mail: OutgoingMail) -> Letter:
    return Letter("A test from Rally Post", "mailroom/notice", {"text": _TEXT})


def find(cause: str, player: Player) -> OutgoingMail | None:
    return OutgoingMail.objects.filter(cause=cause, to=player.email).first() if cause else None
