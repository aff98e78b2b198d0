"""Child processes that are restarted when they die and never outlive their parent."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from types import FrameType

from operations.serving.background import GRACE_SECONDS
from rally.celery import QUEUES

logger = logging.getLogger(__name__)

Command = tuple[str, ...]

WORKERS: list[Command] = [("worker", "--queue", queue) for queue in QUEUES]
# Granian kills a web process that takes longer to stop, and we allow granian a little more.
WEB_GRACE_SECONDS = GRACE_SECONDS + 3

_PARENT = "RALLY_PARENT_PID"
_UNDER_NOHUP = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN


def whole_site(web_workers: int) -> list[Command]:
    """A site on Redis. compose.yaml runs the same commands, each as a service."""
    pages = ("serve", "--web-only", "--web-workers", str(web_workers))
    return [pages, *WORKERS, ("clock",), ("receive_mail",)]


def supervise(commands: Iterable[Command], announce: Callable[[], None]) -> None:
    """Keep these `rally` commands running until this process is told to stop."""
    with ExitStack() as running, until_stopped():
        running.enter_context(closing(_Children(commands)))
        announce()


class _Children:
    def __init__(self, commands: Iterable[Command]) -> None:
        self._running = {command: _spawn(command) for command in commands}
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._stopping.set()
        self._watcher.join()
        for process in self._running.values():
            process.terminate()
        deadline = time.monotonic() + WEB_GRACE_SECONDS + 2
        for process in self._running.values():
            with suppress(subprocess.TimeoutExpired):
                process.wait(deadline - time.monotonic())
            process.kill()
            process.wait()

    def _watch(self) -> None:
        while not self._stopping.wait(0.25):
            ended = [
                command for command, child in self._running.items() if child.poll() is not None
            ]
            # The pause tames a crash loop, and lets a signal sent to all of us arrive here too.
            if ended and not self._stopping.wait(1):
                for command in ended:
                    self._restart(command)

    def _restart(self, command: Command) -> None:
        name, status = " ".join(command), self._running[command].returncode
        how = f"by signal {-status}" if status < 0 else f"with status {status}"
        logger.warning("`rally %s` ended %s. Starting it again.", name, how)
        try:
            self._running[command] = _spawn(command)
        except OSError as error:
            # Whatever killed it, such as a lack of memory, may pass.
            logger.error("Could not start `rally %s`: %s", name, error)


def _spawn(command: Command) -> "subprocess.Popen[bytes]":
    # Whatever came before our own arguments started us: the installed script, or manage.py.
    launcher = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
    # The child inherits the mask, so Ctrl-C reaches only us and we stop it in good order.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return subprocess.Popen(
            [sys.executable, *launcher, *command],
            env=os.environ | {_PARENT: str(os.getpid())},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def is_child() -> bool:
    """Whether `supervise` started this process, in which case the database is ready."""
    return _PARENT in os.environ


def stop_with_supervisor() -> None:
    if is_child():
        stop_with(int(os.environ[_PARENT]))


def on_hangup(handler: Callable[[int, FrameType | None], None]) -> None:
    """Stop when the terminal closes, unless under nohup."""
    signal.signal(signal.SIGHUP, signal.SIG_IGN if _UNDER_NOHUP else handler)


def stop_with(parent: int) -> None:
    """End this process if its parent is killed outright and so cannot end it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.25)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS + 2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def wake_main_thread_on_signals() -> None:
    """Of two signals close together, such as Ctrl-C and the parent's SIGTERM, any thread may take
    both. Python runs handlers only in the main thread, which would sleep on through them.
    """
    heard, tell = os.pipe()
    os.set_blocking(tell, False)
    signal.set_wakeup_fd(tell)
    signal.signal(signal.SIGUSR2, lambda number, frame: None)
    main_thread = threading.get_ident()

    def relay() -> None:
        while number := os.read(heard, 1):
            if number[0] != signal.SIGUSR2:
                signal.pthread_kill(main_thread, signal.SIGUSR2)

    threading.Thread(target=relay, daemon=True).start()


@contextmanager
def until_stopped() -> Iterator[None]:
    """Run the block, then wait. Ctrl-C, SIGTERM or a hang-up ends either, without an error."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    on_hangup(signal.default_int_handler)
    stop_with_supervisor()
    try:
        yield
        while True:
            time.sleep(1)
    except KeyboardInterrupt:
        # A second signal must not cut the tidying short.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN)
