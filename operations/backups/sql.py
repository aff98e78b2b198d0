"""What SQLite and PostgreSQL each need, to be read and filled whole."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model, TextField
from django.db.models.functions import Cast

from operations.backups import schema
from operations.backups.archive import Row

_BATCH = 100


def our_tables() -> list[str]:
    """By their names, so that those of any release are found and another program's are not."""
    prefixes = tuple({model._meta.db_table.partition("_")[0] + "_" for model in apps.get_models()})
    return [name for name in connection.introspection.table_names() if name.startswith(prefixes)]


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees one moment, and no writer waits."""
    if _is_postgres():
        tables = ", ".join(map(_quoted, our_tables()))
        with transaction.atomic():
            _run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _take_as_long_as_needed()
            if tables:
                # A table that a migration rewrote after the snapshot began would look empty.
                _run(f"LOCK TABLE {tables} IN ACCESS SHARE MODE")
            yield
    else:
        # Not `atomic`, which takes the write lock.
        _run("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction that can hold migrations too."""
    # SQLite changes tables only with its checks off, and they cannot be switched in a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if _is_postgres():
            _take_as_long_as_needed()
            _run("SET LOCAL lock_timeout = '30s'")
        yield


def read(model: type[Model]) -> Iterator[Row]:
    values = [
        Cast(field.attname, TextField()) if schema.kind(field) == "json" else field.attname
        for field in schema.fields(model).values()
    ]
    return model._base_manager.order_by("pk").values_list(*values).iterator(_BATCH)


def has_rows(table: str) -> bool:
    return bool(_run(f"SELECT 1 FROM {_quoted(table)} LIMIT 1"))


def drop(table: str) -> None:
    _run(f"DROP TABLE {_quoted(table)}{' CASCADE' if _is_postgres() else ''}")


def fill(model: type[Model], columns: Iterable[str], rows: Iterator[Row]) -> None:
    """Store values as they are, with no default, signal or `save` to change one."""
    table, by_column = _quoted(model._meta.db_table), schema.fields(model)
    fields = [by_column[column] for column in columns]
    into = f"{table} ({', '.join(_quoted(str(field.column)) for field in fields)})"
    _run(f"DELETE FROM {table}")  # A migration may have made rows, which the backup has too.
    with connection.cursor() as cursor:
        if _is_postgres():
            with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        is_json = [schema.kind(field) == "json" for field in fields]
        prepared = (
            [
                value if as_is else field.get_db_prep_save(value, connection)
                for field, as_is, value in zip(fields, is_json, row, strict=True)
            ]
            for row in rows
        )
        insert = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})"
        # Given a generator, Django would keep every row that came from it.
        while batch := list(islice(prepared, _BATCH)):
            cursor.executemany(insert, batch)


def last_id(model: type[Model]) -> int:
    if (field := model._meta.auto_field) is None:
        return 0
    table = model._meta.db_table
    if _is_postgres():
        last = "pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        found = _run(f"SELECT {last}", _quoted(table), field.column)
    else:
        found = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    highest = _run(f"SELECT max({_quoted(str(field.column))}) FROM {_quoted(table)}")
    return max(int(row[0] or 0) for row in found + highest)


def set_last_id(model: type[Model], last: int) -> None:
    """Outbox causes and reply tokens name rows by id, so a deleted row must keep its id."""
    if (field := model._meta.auto_field) is None or not last:
        return
    table = model._meta.db_table
    if _is_postgres():
        sequence = "pg_get_serial_sequence(%s, %s)"
        _run(f"SELECT setval({sequence}, %s)", _quoted(table), field.column, last)
    else:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last)


def gather_statistics(tables: Iterable[str]) -> None:
    """Without them, PostgreSQL plans the first minutes' queries as if the site were empty."""
    if _is_postgres():
        _run(f"ANALYZE {', '.join(map(_quoted, tables))}")


def _take_as_long_as_needed() -> None:
    for limit in ("statement_timeout", "idle_in_transaction_session_timeout"):
        _run(f"SET LOCAL {limit} = 0")


def _is_postgres() -> bool:
    return connection.vendor == "postgresql"


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def _run(statement: str, *values: str | int | None) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return list(cursor.fetchall()) if cursor.description else []
