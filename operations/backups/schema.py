"""The tables as they were after a given set of migrations."""

from collections.abc import Collection
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, Model

Migration = tuple[str, str]

_KINDS = {
    "FloatField": "float",
    "DecimalField": "decimal",
    "BooleanField": "boolean",
    "CharField": "text",
    "SlugField": "text",
    "TextField": "text",
    "GenericIPAddressField": "text",
    "JSONField": "json",
    "BinaryField": "binary",
    "DateTimeField": "datetime",
    "DateField": "date",
    "TimeField": "time",
    "DurationField": "duration",
    "UUIDField": "uuid",
}


def unknown(loader: MigrationLoader, migrations: Collection[Migration]) -> list[str]:
    """Those that this release does not have, so a later one made them."""
    return sorted(f"{app}.{name}" for app, name in set(migrations) - set(loader.graph.nodes))


def models_at(loader: MigrationLoader, migrations: Collection[Migration]) -> dict[str, type[Model]]:
    """By table name, with the tables behind many-to-many fields."""
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in stored}


def fields(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {str(field.column): field for field in model._meta.local_fields if field.column}


def columns(model: type[Model]) -> dict[str, str]:
    return {column: kind(field) for column, field in fields(model).items()}


def kind(field: Any) -> str:
    while field.is_relation:
        field = field.target_field
    name: str = field.get_internal_type()
    return "integer" if name.endswith(("IntegerField", "AutoField")) else _KINDS[name]
