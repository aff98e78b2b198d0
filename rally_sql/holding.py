"""Hold a transaction's writes back, so that PostgreSQL gets several in one statement."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db import transaction

from rally_sql.cursors import database, run

# Each mixture is a statement for PostgreSQL to keep.
_MOST_HELD = 12


class _Held:
    def __init__(self, db: Any) -> None:
        self._db, self.writes = db, dict[object, tuple[str, Sequence[Any]]]()

    def add(self, key: object, sql: str, params: Sequence[Any]) -> None:
        # The parts of a statement run in no fixed order, and none sees what another did.
        if key in self.writes or len(self.writes) == _MOST_HELD:
            self.send()
        self.writes[key] = sql, params

    def send(self, *, fetch: bool = False, leaving_block: bool = False) -> list[Any]:
        writes = list(self.writes.values())
        if not writes:
            return []
        self.writes.clear()
        *earlier, sql = (sql for sql, _ in writes)
        if earlier:
            sql = f"WITH {', '.join(f'w{n} AS ({one})' for n, one in enumerate(earlier))} {sql}"
        # Django rolls a block back itself if leaving it fails. A mark would doom the outer one.
        with nullcontext() if leaving_block else transaction.mark_for_rollback_on_error():
            return run(self._db, sql, [p for _, params in writes for p in params], fetch=fetch)

    def send_first(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.send(leaving_block=sql.startswith("RELEASE SAVEPOINT"))
        return execute(sql, *rest)


@contextmanager
def together() -> Iterator[None]:
    """Use inside a transaction. Held writes go before any other statement, and at the end."""
    db = database()
    if db.vendor != "postgresql":
        yield
        return
    outer, db.rally_held = getattr(db, "rally_held", None), (held := _Held(db))
    try:
        if outer:
            outer.send()
        with db.execute_wrapper(held.send_first):
            yield
        held.send()
    finally:
        db.rally_held = outer


def take_back(db: Any, key: object) -> Sequence[Any]:
    """The values of a write that is still held, for the caller to make a larger one."""
    held = getattr(db, "rally_held", None)
    return held.writes.pop(key, ("", ()))[1] if held else ()


def write(db: Any, key: object, sql: str, params: Sequence[Any], *, fetch: bool) -> list[Any]:
    """Writes with the same key keep their order. One that fetches goes at once."""
    held = getattr(db, "rally_held", None)
    (writes := held or _Held(db)).add(key, sql, params)
    return writes.send(fetch=fetch) if fetch or not held else []
