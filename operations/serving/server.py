"""Granian serving the pages, with an embedded site's other parts started beside them.

Granian's main process only supervises. With no Redis everything else starts in its one web
process, because the in-memory broker reaches no further than that.
"""

import gc
import os
import signal
import socket
import sys
import threading
from contextlib import ExitStack
from functools import partial

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from operations import database, output
from operations.serving import background, ports, processes
from rally.celery import QUEUES

_PAGE_THREADS = 8
# Each request leaves a few cycles. Found soon, they are still in the processor's cache.
_GC_THRESHOLDS = 2_000, 50, 20


def run(*, web_workers: int, greeting: str) -> None:
    host = settings.RALLY_PAGES_HOST
    server = Granian(
        "rally",
        address=host if ":" in host else socket.gethostbyname(host),
        port=settings.RALLY_PORT,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=_PAGE_THREADS,
        workers=web_workers,
        respawn_failed_workers=True,
        workers_kill_timeout=processes.WEB_GRACE_SECONDS,
        log_level=LogLevels.error,
    )
    # Granian reloads on SIGHUP, which would leave the site running when its terminal closes.
    server.on_startup(lambda: processes.on_hangup(lambda *_: signal.raise_signal(signal.SIGTERM)))
    server.on_startup(processes.stop_with_supervisor)
    # Whichever web process reads this socket's one byte prints the greeting, so it appears once.
    ticket, giver = socket.socketpair()
    with giver:
        giver.send(b"1")
    with ticket:
        server.serve(target_loader=partial(_load, os.getpid(), greeting, ticket), wrap_loader=False)


def _load(parent: int, greeting: str, ticket: socket.socket) -> WSGIHandler:
    # Until granian sets its own, the handlers are the parent's and would swallow these.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    output.make_safe()  # A process that was spawned has Python's own streams.
    processes.wake_main_thread_on_signals()
    processes.stop_with(parent)
    application = get_wsgi_application()
    # Import every view now, so that the first visitor does not wait for it.
    get_resolver().check()
    database.pool_connections(_PAGE_THREADS if settings.REDIS_URL else 2 * _PAGE_THREADS)
    gc.freeze()
    if settings.REDIS_URL:
        # Where processes are spawned, this module is imported before Django is set up.
        from operations import heartbeats

        heartbeats.keep_recording(heartbeats.WEB)
        gc.set_threshold(*_GC_THRESHOLDS)
    else:
        threading.Thread(target=_close_at_exit, args=[_start_embedded_services()]).start()
    threading.Thread(target=_greet_when_listening, args=[greeting, ticket], daemon=True).start()
    return application


def _start_embedded_services() -> ExitStack:
    # Where processes are spawned and not forked, this module is imported before Django is set up.
    from mailroom.inbound import receiver

    running = ExitStack()
    try:
        smtp = receiver.start(settings.RALLY_HOST, settings.RALLY_SMTP_PORT)
    except OSError as error:
        sys.exit(f"Cannot receive mail: {error}. Set RALLY_SMTP_PORT to a free port.")
    for queue in QUEUES:
        background.start_worker(queue)
    background.start_clock()
    running.callback(background.stop)
    running.callback(smtp.stop)
    return running


def _close_at_exit(running: ExitStack) -> None:
    # Granian has no hook for the end of its web process, and a forked child skips `atexit`.
    threading.main_thread().join()
    running.close()


def _greet_when_listening(greeting: str, ticket: socket.socket) -> None:
    ports.wait_for_pages(settings.RALLY_PAGES_HOST, settings.RALLY_PORT)
    if ticket.recv(1):
        print(greeting, flush=True)
