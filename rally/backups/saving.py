"""Write the site as it is at one moment, while it runs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from rally import database
from rally.backups import archive, files, schema, sql
from rally.models import LifeSign


def save(path: Path) -> int:
    """Says how many rows. It never migrates, so it can be run between an upgrade and a restart."""
    _check_target(path)
    if database.is_missing():
        raise _no_site()
    with files.replacing(path) as draft, sql.snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not applied:
            raise _no_site()
        if newer := schema.unknown(loader, applied):
            raise archive.Unusable(
                f"A later release has changed the database ({newer[0]}). Back up with that one."
            )
        header = archive.Header(
            format=archive.FORMAT,
            version=archive.VERSION,
            made_at=timezone.now(),
            migrations=applied,
            files=files.gather(),
            key_check=files.key_check(settings.SECRET_KEY),
        )
        return archive.write(draft, header, _tables(schema.models_at(loader, applied)))


def _tables(
    models: dict[str, type[Model]],
) -> Iterator[tuple[archive.Table, Iterable[archive.Row]]]:
    for name, model in sorted(models.items()):
        # A restored site must not seem to be running.
        rows = () if name == LifeSign._meta.db_table else sql.read(model)
        yield archive.Table(name, schema.columns(model), sql.last_id(model)), rows


def _check_target(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise archive.Unusable("It is a folder or a device. Give the name of a file.")
    with path.open("rb") as file:
        if path.stat().st_size and not archive.is_backup(file):
            raise archive.Unusable("It exists, and is not a backup. Choose another name.")


def _no_site() -> archive.Unusable:
    return archive.Unusable(
        "There is no site in this database. Run this with the site's own settings: "
        "RALLY_DATA_DIR, and DATABASE_URL if it has one."
    )
