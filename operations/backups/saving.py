"""Write the site as it is at one moment, while it runs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from operations import database
from operations.backups import archive, files, lineage, schema, sql
from operations.identity.models import Identity, key_check
from operations.models import ServiceHeartbeat
from rally.config import data_folder


def save(path: Path) -> int:
    """Returns the row count. It never migrates, so it can run between an upgrade and a restart."""
    if path.exists() and not path.is_file():
        raise archive.BackupError("It is a folder or a device. Give the name of a file.")
    if database.is_missing():
        raise _no_site()
    with data_folder.replacing(path) as file, sql.snapshot():
        loader = MigrationLoader(connection)
        applied = sorted(loader.applied_migrations)
        if not applied:
            raise _no_site()
        if newer := schema.unknown(loader, applied):
            raise archive.BackupError(
                f"A later release has changed the database ({newer[0]}). Back up with that one."
            )
        models, site = schema.models_at(loader, applied), Identity.current()
        if path.exists() and path.stat().st_size:
            _check_target(path, models)
        header = archive.Header(
            format=archive.FORMAT,
            version=archive.VERSION,
            made_at=timezone.now(),
            migrations=applied,
            files=files.gather(),
            key_check=key_check(),
            site=site.name if site else "",
            database=database.location(),
        )
        return archive.write(file, header, _tables(models))


def _tables(
    models: dict[str, type[Model]],
) -> Iterator[tuple[archive.TableHeader, Iterable[archive.Row]]]:
    for name, model in sorted(models.items()):
        # A restored site must not seem to be running.
        rows = () if name == ServiceHeartbeat._meta.db_table else sql.read(model)
        yield archive.TableHeader(name, schema.columns(model), sql.last_id(model)), rows


def _check_target(path: Path, models: dict[str, type[Model]]) -> None:
    with path.open("rb") as file:
        if not archive.is_backup(file):
            raise archive.BackupError("It exists, and is not a backup. Choose another name.")
        try:
            earlier = archive.Reader(file)
            if lineage.may_replace(earlier, models):
                return
        except archive.BackupError:
            raise archive.BackupError(
                "It is a backup that this release cannot read, and may be another site's. "
                "Choose another name, or move it away."
            ) from None
    header = earlier.header
    raise archive.BackupError(
        f"It is the backup of another site, or of another copy of this one, read from "
        f"{header.database or 'its database'} on {header.made_at:%Y-%m-%d}. This command would "
        f"read {database.location()}. "
        "Check RALLY_DATA_DIR and DATABASE_URL, or choose another name."
    )


def _no_site() -> archive.BackupError:
    return archive.BackupError(
        "There is no site in this database. Run this with the site's own settings: "
        "RALLY_DATA_DIR, and DATABASE_URL if it has one."
    )
