"""When the system clock is set back, times stored before the change lie in the future."""

from datetime import datetime

from django.db.models import Q

from notifications.models import Delivery, Destination


def catch_up(now: datetime) -> None:
    """Bring those times back to now. Whatever must still wait is then postponed again."""
    by_old_clock = Q(notification__created_at__gt=now) | Q(attempts__gt=0)
    waiting = Delivery.objects.filter(status=Delivery.Status.WAITING, due_at__gt=now)
    waiting.filter(by_old_clock).update(due_at=now)
    # These start a reminder's hours.
    Delivery.objects.filter(finished_at__gt=now).update(finished_at=now)
    Destination.objects.filter(paused_until__gt=now).update(paused_until=None)
