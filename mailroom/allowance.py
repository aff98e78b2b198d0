"""The daily allowance: how much of it each kind of mail may use, over any 24 hours."""

import math
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from mailroom.models import OutgoingMail

DAY = timedelta(hours=24)
# Each kind leaves the rest for mail that matters more.
URGENT, ORDINARY, INVITATIONS = 1.0, 0.95, 0.75


def stops_the_queue_at(row: OutgoingMail) -> bool:
    """Whether this mail, which is next, and all behind it must wait."""
    return spent_until(URGENT if row.urgent else ORDINARY) is not None


def waits_until(row: OutgoingMail, topic: str) -> datetime | None:
    """For a composed mail that must step aside while others go."""
    return spent_until(INVITATIONS) if topic == "invitations" else None


def spent_until(share: float) -> datetime | None:
    """When mail with this share of the allowance may go again; None if it may go now."""
    if not settings.RALLY_MAIL_PER_DAY:
        return None
    most = settings.RALLY_MAIL_PER_DAY * share
    # A small allowance keeps nothing back for urgent mail, but always some from invitations.
    count = max(1, math.floor(most)) if share == INVITATIONS else math.ceil(most)
    sent = OutgoingMail.objects.filter(
        status=OutgoingMail.Status.SENT, finished_at__gt=timezone.now() - DAY
    )
    times = sent.order_by("-finished_at").values_list("finished_at", flat=True)
    return next((time + DAY for time in times[count - 1 : count] if time), None)
