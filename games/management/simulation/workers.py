"""Play a batch on several cores, and hand the games over in their order."""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from games.engines import registry
from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.simulation.survey import Batch, Measured, measure

MOST_WORKERS = 256


class WorkerError(Exception):
    pass


def cores() -> int:
    """Those that this process may use, which in a container can be few of the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def games(title: Title, batch: Batch, workers: int) -> Generator[Measured, None, None]:
    """Closing it ends the workers.

    Each worker plays every nth game, and waits when its pipe is full, so nothing piles up.
    """
    workers = min(workers, batch.games)
    if workers == 1:
        yield from (measure(title, batch, number) for number in range(batch.games))
        return
    # Forking would copy the progress bar's running thread, and not every system can fork.
    context = multiprocessing.get_context("spawn")
    started: list[BaseProcess] = []
    pipes: list[Connection] = []
    try:
        for first in range(workers):
            pipe, far_end = context.Pipe()
            pipes.append(pipe)
            share = title.id, range(first, batch.games, workers), gc.get_threshold()[0], far_end
            process = context.Process(target=_work, args=share, daemon=True)
            with far_end, _deaf_to_ctrl_c():
                process.start()
                started.append(process)
        # Sent afterwards: as an argument it would fill the pipe and block `start`, ignoring Ctrl-C.
        for pipe in pipes:
            pipe.send(batch)
        for number in range(batch.games):
            game = pipes[number % workers].recv()
            if isinstance(game, Exception):
                raise game
            yield game
    except (EOFError, OSError) as error:
        raise WorkerError(
            "A worker was killed or could not start, perhaps for want of memory. "
            "Try fewer --workers."
        ) from error
    finally:
        for worker in started:
            worker.terminate()
        for worker in started:
            worker.join()
        for pipe in pipes:
            pipe.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A child inherits this, so it prints no traceback even if Ctrl-C comes as it starts up."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _work(title_id: str, numbers: range, gc_threshold: int, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(gc_threshold)
    # A closed pipe means that the command is gone.
    with suppress(EOFError, OSError):
        title, batch = registry.find(title_id), pipe.recv()
        for number in numbers:
            pipe.send(_attempt(title, batch, number))


def _attempt(title: Title, batch: Batch, number: int) -> Measured | Exception:
    try:
        return measure(title, batch, number)
    except OptionError as error:
        return error
    except Exception:
        return WorkerError(f"Game {batch.seed}/{number} failed.\n{traceback.format_exc()}")
