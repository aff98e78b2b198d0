"""A queryset compiled once, with blanks for its values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import count, islice
from operator import itemgetter
from typing import Any, Generic, ParamSpec, TypeVar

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


class prepared(Generic[P, Row]):
    """Turn a function that makes a queryset into one that gives its rows.

    `build` is called once, with blanks, so it may only hand its arguments on to the queryset. Give
    them by position: numbers, text, times or lists of those for `in`. None matches nothing, and an
    empty list gives no rows. The queryset may use `select_related`, `annotate` and `values_list`,
    but not `prefetch_related`.
    """

    def __init__(self, build: "Callable[P, QuerySet[Any, Row]]") -> None:
        self._build, self._compiled = build, dict[tuple[object, ...], _Compiled]()

    def __call__(self, *given: P.args, **named: P.kwargs) -> list[Row]:
        return [] if [] in given else self.later(*given, **named).rows()

    def later(self, *given: P.args, **named: P.kwargs) -> "Asked[Row]":
        """For `at_once`."""
        db = database()
        lengths = [len(value) if isinstance(value, list) else None for value in given]
        if (found := self._compiled.get(key := (db.vendor, *lengths))) is None:
            queryset = self._build(*_blanks(lengths))  # type: ignore[call-arg]
            found = self._compiled[key] = _Compiled(queryset, db)
        values = [one for value in given for one in (value if isinstance(value, list) else [value])]
        return Asked(db, found, found.params(db, values))


@dataclass(slots=True)
class Asked(Generic[Row]):
    db: Any
    query: "_Compiled"
    params: list[Any]
    found: list[Any] | None = None

    def rows(self) -> list[Row]:
        if self.found is None:
            self.found = run(self.db, self.query.sql, self.params, fetch=True)
        return self.query.made(self.db, self.found)


def at_once(*asked: Asked[Any]) -> None:
    """Have PostgreSQL answer them all in one statement. Their rows then come in no fixed order."""
    if len(asked) < 2 or (db := asked[0].db).vendor != "postgresql":
        return
    sql = _side_by_side(*(one.query for one in asked))
    rows, start = run(db, sql, [p for one in asked for p in one.params], fetch=True), 0
    for one in asked:
        end = start + 1 + one.query.width
        one.found, start = [row[start + 1 : end] for row in rows if row[start]], end


@cache
def _side_by_side(*queries: "_Compiled") -> str:
    """Each row is one query's, marked as such, with the others' columns empty."""
    first, *rest = (f"(SELECT true, * FROM ({q.sql}) own) q{n}" for n, q in enumerate(queries))
    return f"SELECT * FROM {first}" + "".join(f" FULL JOIN {one} ON false" for one in rest)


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
        self.sql, self._params = compiler.as_sql()
        if db.vendor == "postgresql":
            self._write_constants_in(db)
        columns = [column for column, *_ in compiler.select]
        self.width = len(columns)
        self._converters = list(compiler.get_converters(columns).items())
        self._make: Callable[[list[Any]], Any]
        if queryset._iterable_class is query.ModelIterable:
            self._make = model_maker(compiler, db.alias)
        else:
            self._make = _ROW_MAKERS[queryset._iterable_class]

    def _write_constants_in(self, db: Any) -> None:
        """A kept plan can use a partial index only if its condition is in the statement."""
        self.sql = self.sql.replace("%%", "%%%%") % tuple(
            "%s" if isinstance(p, _Blank) else db.ops.compose_sql("%s", [p]).replace("%", "%%")
            for p in self._params
        )
        self._params = [p for p in self._params if isinstance(p, _Blank)]

    def params(self, db: Any, values: list[Any]) -> list[Any]:
        adapt = db.ops.adapt_datetimefield_value
        values = [adapt(value) if isinstance(value, datetime) else value for value in values]
        return [values[p.place] if isinstance(p, _Blank) else p for p in self._params]

    def made(self, db: Any, found: list[Any]) -> list[Any]:
        rows = [list(row) for row in found]
        for place, (converters, column) in self._converters:
            for convert in converters:
                for row in rows:
                    row[place] = convert(row[place], column, db)
        return [self._make(row) for row in rows]
