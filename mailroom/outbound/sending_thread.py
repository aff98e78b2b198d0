"""The mail worker's second thread. It sends, so that reading and polling never wait for that."""

import logging
import threading
from functools import cache

from django.db import close_old_connections

from mailroom.outbound import sending

logger = logging.getLogger(__name__)

_GRACE_SECONDS = 2

_has_work = threading.Event()
_stopping = threading.Event()
_busy = threading.Lock()


def wake() -> None:
    _start()
    _has_work.set()


@cache
def _start() -> None:
    threading.Thread(target=_send_forever, name="mail sender", daemon=True).start()
    threading.Thread(target=_finish_at_exit, name="mail sender's exit", daemon=False).start()


def _send_forever() -> None:
    while _has_work.wait():
        _has_work.clear()
        with _busy:
            try:
                close_old_connections()
                sending.send_due(_stopping.is_set)
                close_old_connections()
            except Exception:
                logger.exception("Could not send mail. The next sweep tries again.")


def _finish_at_exit() -> None:
    """A mail cut off between its delivery and its record would be sent twice."""
    # A forked process skips `atexit`, but waits for its threads.
    threading.main_thread().join()
    _stopping.set()
    _busy.acquire(timeout=_GRACE_SECONDS)
