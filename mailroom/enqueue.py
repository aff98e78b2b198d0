"""Queue a Celery task once the work that it will look for is committed."""

import logging
import threading
from functools import partial

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)


class _Pending(threading.local):
    def __init__(self) -> None:
        self.calls: set[tuple[str, tuple[int, ...]]] = set()


_pending = _Pending()


def after_commit(task: str, *args: int) -> None:
    """Equal calls in one transaction queue one task, which finds all of their work."""
    # Each call registers a callback, since an earlier one may have been rolled back.
    _pending.calls.add((task, args))
    transaction.on_commit(partial(_send, task, args))


def _send(task: str, args: tuple[int, ...]) -> None:
    if (task, args) not in _pending.calls:
        return
    _pending.calls.remove((task, args))
    try:
        current_app.send_task(task, args)
    except Exception as error:
        # The work is stored and a sweep will find it, so a dead broker must not fail the request.
        logger.warning("Could not wake %s: %s", task, error)
