"""A cursor whose statements PostgreSQL keeps, with their plans."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


def database() -> Any:
    return connections[DEFAULT_DB_ALIAS]


def cursor(db: Any) -> Any:
    if db.vendor != "postgresql":
        return db.cursor()
    # Importing psycopg would slow the start of every site on SQLite.
    from django.db.backends.postgresql import base

    # As `db.cursor()` does, but Django's usual cursor pastes the values into the statement.
    db.close_if_health_check_failed()
    db.ensure_connection()
    return db._prepare_cursor(base.ServerBindingCursor(db.connection))
