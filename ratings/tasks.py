from celery import shared_task
from django.utils import timezone

from accounts.batches import pausing_for_other_writers
from mailroom.enqueue import after_commit
from ratings import updates


@shared_task(name="ratings.sweep")
def sweep() -> None:
    with pausing_for_other_writers():
        more = updates.sweep(timezone.now())
    if more:
        # To the back of the queue, so that bots and the clock keep their turn.
        after_commit("ratings.sweep")
