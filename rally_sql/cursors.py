"""Run a statement so that PostgreSQL keeps its plan, and psycopg its converters."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections


def database() -> Any:
    return connections[DEFAULT_DB_ALIAS]


def run(db: Any, sql: str, params: Sequence[Any], *, fetch: bool) -> list[Any]:
    if db.vendor != "postgresql" or not settings.RALLY_PREPARE:
        with db.cursor() as cursor:
            cursor.execute(sql, params)
            return list(cursor.fetchall()) if fetch else []
    # As `db.cursor()` does, but Django's usual cursor pastes the values into the statement.
    db.close_if_health_check_failed()
    if db.connection is None:
        db.ensure_connection()
    connection = db.connection
    # Only for now, or psycopg would keep the text of every statement, whole mails included.
    usual, connection.prepare_threshold = connection.prepare_threshold, 0
    try:
        cursor = _cursor_for(connection, sql)
        db._prepare_cursor(cursor).execute(sql, params)
        return list(cursor.fetchall()) if fetch else []
    finally:
        connection.prepare_threshold = usual


def _cursor_for(connection: Any, sql: str) -> Any:
    cursors = connection.__dict__.setdefault("_rally_cursors", {})
    if sql not in cursors:
        # Importing psycopg would slow the start of every site on SQLite.
        from rally_sql.postgres import OneStatement

        cursors[sql] = OneStatement(connection, sql)
    return cursors[sql]
