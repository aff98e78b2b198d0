"""Celery's workers and clock, run as threads of whichever process asks for them."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable

from celery.signals import task_postrun, task_prerun
from django.conf import settings
from django.core.management import CommandError

from operations.serving.clock import Clock
from rally.celery import app

logger = logging.getLogger(__name__)

GRACE_SECONDS = 2

_stopping = threading.Event()
_running_tasks: set[str] = set()


def require_redis(command: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            f"`rally {command}` needs REDIS_URL, to reach the site's other processes. "
            "Set it, or run everything together with `rally serve`."
        )


def start_worker(queue: str) -> None:
    """Returns once the worker is consuming.

    Workers in one process share the app's choice of queue, which each reads as it connects.
    So they start one at a time, and only the in-memory broker, which never drops, has several.
    """
    ready = threading.Event()

    def work() -> None:
        app.WorkController(
            hostname=f"{queue}-{os.getpid()}@{socket.gethostname()}",
            queues=[queue],
            pool_cls="solo",
            concurrency=1,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
            ready_callback=lambda consumer: ready.set(),
        ).start()

    _start(f"{queue} worker", work)
    ready.wait()


def start_clock() -> None:
    _start("clock", Clock(app).run)


def stop() -> None:
    """Start no new task, and give the running ones a moment. A sweep redoes any that is cut off."""
    _stopping.set()
    deadline = time.monotonic() + GRACE_SECONDS
    while _running_tasks and time.monotonic() < deadline:
        time.sleep(0.02)


@task_prerun.connect
def _before_task(task_id: str, **signal: object) -> None:
    _running_tasks.add(task_id)
    if _stopping.is_set():
        _running_tasks.discard(task_id)
        threading.Event().wait()  # This is a daemon thread, and ends with the process.


@task_postrun.connect
def _after_task(task_id: str, **signal: object) -> None:
    _running_tasks.discard(task_id)


def _start(name: str, run: Callable[[], None]) -> None:
    def run_or_exit() -> None:
        try:
            run()
        except Exception:
            logger.exception("The %s failed.", name)
        if not _stopping.is_set():
            # A site that takes orders and never resolves them is worse than one that is down.
            logger.critical("The %s stopped, so this process is stopping too.", name)
            os._exit(1)

    threading.Thread(target=run_or_exit, name=name, daemon=True).start()
