"""A cursor whose statements PostgreSQL keeps, with their plans."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections


def database() -> Any:
    return connections[DEFAULT_DB_ALIAS]


def cursor(db: Any) -> Any:
    return _preparing(db) if db.vendor == "postgresql" and settings.RALLY_PREPARE else db.cursor()


@contextmanager
def _preparing(db: Any) -> Iterator[Any]:
    # Importing psycopg would slow the start of every site on SQLite.
    from django.db.backends.postgresql import base

    # As `db.cursor()` does, but Django's usual cursor pastes the values into the statement.
    db.close_if_health_check_failed()
    db.ensure_connection()
    connection = db.connection
    # Only for now, or psycopg would keep the text of every statement, whole mails included.
    usual, connection.prepare_threshold = connection.prepare_threshold, 0
    try:
        made = base.ServerBindingCursor(connection)  # type: ignore[call-arg]
        with db._prepare_cursor(made) as running:
            yield running
    finally:
        connection.prepare_threshold = usual
