from celery import shared_task
from django.utils import timezone

from games.clock import outages
from tournaments import sweeps


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    # After an outage this may run before the clock does, and must not see the old hard ends.
    outages.record_heartbeat(timezone.now())
    sweeps.sweep(timezone.now())
