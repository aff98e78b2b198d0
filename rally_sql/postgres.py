"""A psycopg cursor that is kept for one statement."""

from typing import Any, Self

import psycopg


class OneStatement(psycopg.RawCursor[Any]):
    def __init__(self, connection: psycopg.Connection[Any], sql: str) -> None:
        super().__init__(connection)
        # psycopg would number the blanks of a long statement again at each run.
        blanks = sql.replace("%%", "").count("%s")
        self._numbered = (sql % tuple(f"${n + 1}" for n in range(blanks))).encode()
        # Django's reader of times is in Python. This one is in C, and the connection is in UTC.
        time = psycopg.adapters.types["timestamptz"].oid
        if in_c := psycopg.adapters.get_loader(time, psycopg.pq.Format.TEXT):
            self.adapters.register_loader(time, in_c)

    def execute(self, query: Any, params: Any = None, **options: Any) -> Self:
        """Django's wrapper passes the statement, which it also logs."""
        return super().execute(self._numbered, params, **options)
