"""A queryset compiled once, with blanks for its values."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import wraps
from itertools import count, islice
from operator import itemgetter
from typing import Any, ParamSpec, TypeVar

from django.db.models import Expression, Field, Func, IntegerField, QuerySet, Subquery, query
from django.db.models.expressions import ExpressionList

from rally_sql.cursors import database, run
from rally_sql.instances import model_maker

P = ParamSpec("P")
Row = TypeVar("Row")

_ROW_MAKERS: dict[Any, Any] = {
    query.ValuesListIterable: tuple,
    query.FlatValuesListIterable: itemgetter(0),
}


def prepared(build: "Callable[P, QuerySet[Any, Row]]") -> Callable[P, list[Row]]:
    """Turn a function that makes a queryset into one that gives its rows.

    `build` is called once, with blanks, so it may only hand its arguments on to the queryset. Give
    them by position: numbers, text, times or lists of those for `in`. None matches nothing, and an
    empty list gives no rows. The queryset may use `select_related`, `annotate` and `values_list`,
    but not `prefetch_related`.
    """
    compiled: dict[tuple[object, ...], _Compiled] = {}

    @wraps(build)
    def rows(*given: P.args, **named: P.kwargs) -> list[Row]:
        db = database()
        lengths = [len(value) if isinstance(value, list) else None for value in given]
        if 0 in lengths:
            return []
        if (found := compiled.get(key := (db.vendor, *lengths))) is None:
            found = compiled[key] = _Compiled(build(*_blanks(lengths)), db)  # type: ignore[call-arg]
        values = [one for value in given for one in (value if isinstance(value, list) else [value])]
        return found.rows(db, values)

    return rows


def count_of(rows: QuerySet[Any]) -> Subquery:
    """As a column of another query."""
    return Subquery(rows.values_list(Func("pk", function="COUNT", output_field=IntegerField())))


class _Blank(Expression):
    def __init__(self, place: int) -> None:
        super().__init__(Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def _blanks(lengths: Sequence[int | None]) -> list[Any]:
    fresh = map(_Blank, count())
    return [next(fresh) if n is None else ExpressionList(*islice(fresh, n)) for n in lengths]


class _Compiled:
    """What Django's compiler and its iterables would work out again for each run."""

    def __init__(self, queryset: Any, db: Any) -> None:
        compiler = queryset.query.get_compiler(connection=db)
        self._sql, self._params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        self._converters = list(compiler.get_converters(columns).items())
        self._make: Callable[[list[Any]], Any]
        if queryset._iterable_class is query.ModelIterable:
            self._make = model_maker(compiler, db.alias)
        else:
            self._make = _ROW_MAKERS[queryset._iterable_class]

    def rows(self, db: Any, values: list[Any]) -> list[Any]:
        adapt = db.ops.adapt_datetimefield_value
        values = [adapt(value) if isinstance(value, datetime) else value for value in values]
        params = [values[p.place] if isinstance(p, _Blank) else p for p in self._params]
        rows = [list(row) for row in run(db, self._sql, params, fetch=True)]
        for place, (converters, column) in self._converters:
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, db)
        return [self._make(row) for row in rows]
