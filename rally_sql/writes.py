"""Plain inserts and updates. Like `bulk_create`, they call no `save` and send no signal."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db.models import Model

from rally_sql.cursors import database
from rally_sql.holding import take_back, write


def insert(*rows: Model, unless_present: bool = False, with_ids: bool = False) -> None:
    """Rows of one model. `with_ids` gives them their ids, and is not for `unless_present`."""
    db, model = database(), type(rows[0])
    if not db.features.can_return_rows_from_bulk_insert:  # SQLite before 3.35
        for row in rows:
            if unless_present:
                model._default_manager.bulk_create([row], ignore_conflicts=True)
            else:
                row.save(force_insert=True)
        return
    key, fields = (model, unless_present, with_ids), _inserting(model, 1, unless_present)[1]
    values = [*take_back(db, key), *(value for row in rows for value in _values(row, fields, db))]
    sql, _ = _inserting(model, len(values) // len(fields), unless_present)
    ids = write(db, key, sql + " RETURNING id" * with_ids, values, fetch=with_ids)
    for row, (pk,) in zip(rows, ids, strict=False):
        row.pk, row._state.adding, row._state.db = pk, False, db.alias


def update(row: Model, *names: str) -> None:
    db, (sql, fields) = database(), _updating(type(row), names)
    write(db, (type(row), row.pk), sql, [*_values(row, fields, db), row.pk], fetch=False)


def _values(row: Model, fields: Sequence[Any], db: Any) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), db) for field in fields]


@cache
def _inserting(model: type[Model], rows: int, unless_present: bool) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * rows)
    ending = " ON CONFLICT DO NOTHING" * unless_present
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {values}{ending}', fields


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id = %s', fields
