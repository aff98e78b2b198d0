"""A worker's second thread. It sends, so that the worker's other tasks never wait for that."""

import logging
import threading
from collections.abc import Callable

from celery import current_task
from django.db import close_old_connections

logger = logging.getLogger(__name__)

_GRACE_SECONDS = 2


class SendingThread:
    """`send_due` is given a function that says whether the process is stopping."""

    def __init__(self, what: str, send_due: Callable[[Callable[[], bool]], None]) -> None:
        self._name, self._send_due = f"{what} sender", send_due
        self._has_work, self._stopping = threading.Event(), threading.Event()
        self._busy = threading.Lock()
        self._is_started = False

    def wake_or_send(self) -> None:
        """A worker leaves it to the thread. Any other caller expects everything to have gone."""
        if not current_task or current_task.request.called_directly:
            self._send_due(self._stopping.is_set)
            return
        if not self._is_started:
            self._is_started = True
            threading.Thread(target=self._send_forever, name=self._name, daemon=True).start()
            name = f"{self._name}'s exit"
            threading.Thread(target=self._finish_at_exit, name=name, daemon=False).start()
        self._has_work.set()

    def _send_forever(self) -> None:
        while self._has_work.wait():
            self._has_work.clear()
            with self._busy:
                try:
                    close_old_connections()
                    self._send_due(self._stopping.is_set)
                    close_old_connections()
                except Exception:
                    logger.exception("The %s failed. The next sweep tries again.", self._name)

    def _finish_at_exit(self) -> None:
        """A message cut off between its delivery and its record would be sent twice."""
        # A forked process skips `atexit`, but waits for its threads.
        threading.main_thread().join()
        self._stopping.set()
        self._busy.acquire(timeout=_GRACE_SECONDS)
