"""When the system clock is set back, times stored before the change lie in the future."""

from datetime import datetime, timedelta

from django.db.models import Q

from mailroom.models import IncomingMail, Outage, OutgoingMail, PolledMailbox

# How far the clocks of a site's hosts may differ. A time further ahead is from before a change.
MAX_SKEW = timedelta(minutes=5)


def catch_up(now: datetime) -> None:
    """Bring those times back to now. Mail that was posted for later on purpose is left alone."""
    by_old_clock = Q(created_at__gt=now) | Q(attempts__gt=0)
    waiting = OutgoingMail.objects.filter(status=OutgoingMail.Status.WAITING, due_at__gt=now)
    waiting.filter(by_old_clock).update(due_at=now)
    # These count against the allowance, and start a reminder's hours.
    OutgoingMail.objects.filter(finished_at__gt=now).update(finished_at=now)
    IncomingMail.objects.filter(received_at__gt=now).update(received_at=now)
    IncomingMail.objects.filter(finished_at=None, due_at__gt=now).update(due_at=now)
    Outage.objects.filter(due_at__gt=now).update(due_at=now)
    PolledMailbox.objects.filter(due_at__gt=now).update(due_at=now)
    PolledMailbox.objects.filter(looked_at__gt=now).update(looked_at=now)
