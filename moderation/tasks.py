from celery import shared_task
from django.utils import timezone

from accounts.batches import pausing_for_other_writers
from moderation import bars


@shared_task(name="moderation.sweep")
def sweep() -> None:
    with pausing_for_other_writers():
        bars.sweep(timezone.now())
