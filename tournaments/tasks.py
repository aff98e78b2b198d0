from celery import shared_task
from django.utils import timezone

from games.clock import outages
from ratings import updates
from tournaments import sweeping


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    # After an outage this may run before the clock does, and must not see the old hard ends.
    outages.beat(timezone.now())
    sweeping.sweep(timezone.now())
    updates.sweep(timezone.now())
