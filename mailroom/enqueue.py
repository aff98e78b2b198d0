"""Wake a Celery task once the work that it will look for is committed."""

import logging
from functools import partial

from celery import current_app
from django.db import connection, transaction

logger = logging.getLogger(__name__)


def after_commit(task: str, *args: int) -> None:
    # A phase posts a mail for each seat, and one wake-up finds them all.
    booked = (getattr(entry[1], "args", None) for entry in connection.run_on_commit)
    if (task, args) not in booked:
        transaction.on_commit(partial(_send, task, args))


def _send(task: str, args: tuple[int, ...]) -> None:
    try:
        current_app.send_task(task, args)
    except Exception as error:
        # The work is stored and a sweep will find it, so a dead broker must not fail the request.
        logger.warning("Could not wake %s: %s", task, error)
