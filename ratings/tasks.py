from celery import shared_task
from django.utils import timezone

from ratings import updates


@shared_task(name="ratings.sweep")
def sweep() -> None:
    updates.sweep(timezone.now())
