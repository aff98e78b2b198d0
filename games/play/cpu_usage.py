"""Each player's recent CPU time on hints and slow bots. Whoever has used least goes next.

Each process keeps its own count. Since each is fair, so are all of them together.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

HALF_LIFE_SECONDS = 60.0
_NEGLIGIBLE_SECONDS = 0.001

# By player: seconds of processor time, and when they were last added to.
_used: dict[int | None, tuple[float, float]] = {}
_lock = threading.Lock()


def used(player_id: int | None) -> float:
    now = time.monotonic()
    seconds, then = _used.get(player_id, (0.0, now))
    return float(seconds * 0.5 ** ((now - then) / HALF_LIFE_SECONDS))


@contextmanager
def charged_to(player_id: int | None) -> Iterator[None]:
    began = time.thread_time()
    try:
        yield
    finally:
        with _lock:
            for idle in [other for other in _used if used(other) < _NEGLIGIBLE_SECONDS]:
                del _used[idle]
            _used[player_id] = used(player_id) + time.thread_time() - began, time.monotonic()
