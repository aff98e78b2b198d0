"""After the system clock is set back, times that were written by it lie too far ahead."""

from datetime import datetime

from django.db.models import Q

from mailroom.models import IncomingMail, Outage, OutgoingMail, PolledMailbox


def catch_up(now: datetime) -> None:
    """Make due whatever was booked by the old time. Mail that was planned earlier is left."""
    booked = Q(created_at__gt=now) | Q(attempts__gt=0)
    waiting = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING, due_at__gt=now)
    waiting.filter(booked).update(due_at=now)
    # These count against the allowance, and start a reminder's hours.
    OutgoingMail.objects.filter(finished_at__gt=now).update(finished_at=now)
    IncomingMail.objects.filter(received_at__gt=now).update(received_at=now)
    IncomingMail.objects.filter(finished_at=None, due_at__gt=now).update(due_at=now)
    Outage.objects.filter(due_at__gt=now).update(due_at=now)
    PolledMailbox.objects.filter(due_at__gt=now).update(due_at=now)
    PolledMailbox.objects.filter(looked_at__gt=now).update(looked_at=now)
