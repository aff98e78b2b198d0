"""Rows as model instances. Like unpickling, this calls no `__init__` and sends no signal."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from django.db.models.base import ModelState

Maker = Callable[[list[Any]], Any]


def model_maker(compiler: Any, alias: str) -> Maker:
    columns = [column for column, *_ in compiler.select]
    return _maker(compiler.klass_info, columns, compiler.annotation_col_map, alias)


def _maker(info: Any, columns: list[Any], annotations: dict[str, int], alias: str) -> Maker:
    model = info["model"]
    places = {columns[n].target.attname: n for n in info["select_fields"]} | annotations
    key = places[model._meta.pk.attname]
    # With one place, `itemgetter` would give no tuple.
    names, values = list(places), itemgetter(*places.values(), key)
    joins = [
        (_maker(joined, columns, {}, alias), joined["local_setter"], joined["remote_setter"])
        for joined in info.get("related_klass_infos", ())
    ]

    def make(row: list[Any]) -> Any:
        if row[key] is None:
            return None
        made = model.__new__(model)
        made.__dict__.update(zip(names, values(row), strict=False))
        made._state = state = ModelState()
        state.adding, state.db, state.fields_cache = False, alias, {}
        for make_joined, set_here, set_there in joins:
            set_here(made, joined := make_joined(row))
            if joined is not None:
                set_there(joined, made)
        return made

    return make
