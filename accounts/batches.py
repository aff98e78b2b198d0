"""Change many rows without starving other writers, since SQLite allows only one at a time."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

SIZE = 200
# SQLite keeps no queue. A waiting writer tries again every 25 ms, so a pause must be longer.
_WORK_SECONDS, _PAUSE_SECONDS = 0.06, 0.03


def batches(rows: QuerySet[M]) -> Iterator[QuerySet[M]]:
    """The slow search takes no write lock. Each batch then selects its rows by id."""
    ids = list(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(ids), SIZE):
        yield rows.model._default_manager.filter(pk__in=ids[start : start + SIZE])


@contextmanager
def pausing_for_other_writers() -> Iterator[None]:
    """Pause now and then between transactions. Back to back, short ones block like a long one."""
    last_pause = time.perf_counter()

    def pause_first(execute: Callable[..., Any], *statement: Any) -> Any:
        nonlocal last_pause
        due = time.perf_counter() - last_pause > _WORK_SECONDS
        if due and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_PAUSE_SECONDS)
            last_pause = time.perf_counter()
        return execute(*statement)

    with connection.execute_wrapper(pause_first):
        yield
