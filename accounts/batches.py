"""Change many rows without keeping SQLite's one writer from everyone else."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

SIZE = 200
# A writer that has just begun to wait asks again every 25 ms at most, and no queue is kept.
_WORK_SECONDS, _REST_SECONDS = 0.06, 0.03


def batches(rows: QuerySet[M]) -> Iterator[QuerySet[M]]:
    """The search is only a read. Each batch is then found by its ids."""
    ids = list(rows.order_by().values_list("pk", flat=True))
    for start in range(0, len(ids), SIZE):
        yield rows.model._default_manager.filter(pk__in=ids[start : start + SIZE])


@contextmanager
def pausing_for_other_writers() -> Iterator[None]:
    """Rest now and then between transactions, or a run of short ones is as bad as a long one."""
    rested = time.perf_counter()

    def rest_first(execute: Callable[..., Any], *statement: Any) -> Any:
        nonlocal rested
        due = time.perf_counter() - rested > _WORK_SECONDS
        if due and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_REST_SECONDS)
            rested = time.perf_counter()
        return execute(*statement)

    with connection.execute_wrapper(rest_first):
        yield
