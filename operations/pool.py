"""A web process's pool of connections, set to recover at once when PostgreSQL comes back."""

from typing import Any

from django.db import connection
from psycopg import Connection, OperationalError


class _Pooled(Connection[Any]):
    def execute(self, *args: Any, **kwargs: Any) -> Any:
        """Only the pool's check calls this; Django uses cursors.

        The pool waits ever longer between one dead connection and the next, and would time out
        before it had tried them all. Where one has died the rest have too, so check them now.
        """
        try:
            return super().execute(*args, **kwargs)
        except OperationalError:
            connection.pool.check()  # type: ignore[attr-defined]
            raise


def options(most: int) -> dict[str, Any]:
    return {
        "connection_class": _Pooled,
        "min_size": 1,
        "max_size": most,
        "timeout": 10,
        # The pool retries with ever longer pauses. Giving up soon lets a new request try at once.
        "reconnect_timeout": 4,
    }
