"""What the workers do for the site as a whole."""

from typing import Any

from celery import shared_task
from celery.signals import task_success
from django.utils import timezone

from mailroom import enqueue
from operations import heartbeats
from operations.retention import cleanup
from rally.celery import QUEUES, TIDY


@shared_task(name=TIDY)
def tidy(step: int = 0, after: int = 0) -> None:
    """One batch a run, then to the back of the queue, so that no mail waits for it."""
    if cursor := cleanup.tidy(cleanup.Cursor(step, after), timezone.now()):
        enqueue.after_commit(TIDY, *cursor)


@task_success.connect
def _record_heartbeat(sender: Any, **signal: Any) -> None:
    for queue, tasks in QUEUES.items():
        if sender.name in tasks:
            heartbeats.record(queue)
