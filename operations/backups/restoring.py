"""Make this site the one in a backup, in one transaction."""

import secrets
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from operations import database, heartbeats
from operations.backups import archive, files, lineage, schema, sql
from operations.identity.models import Identity
from operations.models import ServiceHeartbeat
from rally.config import data_folder, rehearsal

# A site whose only rows are in these tables counts as empty.
_FILLED_BY_STARTING = {
    "django_migrations",
    "django_content_type",
    "django_session",
    "auth_permission",
    "accounts_ratewindow",
    "games_heartbeat",
    "mailroom_polledmailbox",
    "rally_identity",
    "rally_lifesign",
}
_LONGEST_WATCH_SECONDS = 60


def check(file: IO[bytes]) -> archive.Reader:
    """Read all of it, without the database. Raises `archive.BackupError`."""
    return _checked(file)[0]


def summary(checked: archive.Reader) -> str:
    made_at = checked.header.made_at
    return f"The file is whole: {checked.rows:,} rows from {made_at:%Y-%m-%d %H:%M} UTC."


def restore(
    file: IO[bytes],
    *,
    replace: bool,
    is_live: Callable[[archive.Header], bool],
    tell: Callable[[str], None],
) -> tuple[archive.Header, bool]:
    """Returns the backup's header, and whether this is now the live site and not a rehearsal."""
    checked, models = _checked(file)
    header = checked.header
    tell(summary(checked))
    live = is_live(header)
    mark = rehearsal.mark(settings.RALLY_DATA_DIR, connection.settings_dict)
    key = header.files.get(files.KEY) or secrets.token_urlsafe(48)
    written = files.to_restore(header.files) if live else {mark.name: key}
    # The lock makes a site that starts now wait. The files are put in place after the commit.
    with ExitStack() as pending_files, database.migration_lock():
        present = sql.our_tables()
        if not replace and any(
            sql.has_rows(name) for name in present if name not in _FILLED_BY_STARTING
        ):
            raise archive.BackupError(
                "This site is not empty. Restore into a new data folder or database, or add "
                "--replace to delete all that is here."
            )
        if ServiceHeartbeat._meta.db_table in present and _is_running(tell):
            raise archive.BackupError("This site is running. Stop all its processes, then restore.")
        for name, content in written.items():
            pending = pending_files.enter_context(
                data_folder.replacing(settings.RALLY_DATA_DIR / name)
            )
            pending.write(content.encode())
            pending.flush()
        replaced = Identity.current()
        with sql.all_or_nothing():
            for name in present:
                sql.drop(name)
            database.apply(header.migrations)
            _load(archive.Reader(file), models)
            database.apply(MigrationLoader(None).graph.leaf_nodes())
            lineage.name_restored_site(header, replaced=replaced, live=live)
            ContentType.objects.clear_cache()
            emit_post_migrate_signal(0, False, connection.alias)
            sql.gather_statistics(sql.our_tables())
    if live:
        if mark.exists():
            mark.unlink()
        lineage.record_move_to_postgresql()
    return header, live


def _checked(file: IO[bytes]) -> tuple[archive.Reader, dict[str, type[Model]]]:
    reader, loader = archive.Reader(file), MigrationLoader(None)
    found = {table.name: table.columns for table, _ in reader.tables()}
    if newer := schema.unknown(loader, reader.header.migrations):
        raise archive.BackupError(
            f"A later release made it ({newer[0]}). Upgrade Rally Post, then restore it."
        )
    models = schema.models_at(loader, reader.header.migrations)
    wanted = {name: schema.columns(model) for name, model in models.items()}
    if odd := [name for name in sorted(found | wanted) if found.get(name) != wanted.get(name)]:
        raise archive.BackupError(
            f"Its table {odd[0]} is not as this release's migrations make it. "
            "Restore it with the version of Rally Post that wrote it."
        )
    return reader, models


def _is_running(tell: Callable[[str], None]) -> bool:
    """A site that has only just stopped has recent heartbeats too, so wait for a new one."""
    beats = heartbeats.latest()
    if not beats:
        return False
    quiet_at = max(beats.values()) + 2 * heartbeats.usual_gap()
    seconds = min((quiet_at - timezone.now()).total_seconds(), _LONGEST_WATCH_SECONDS)
    if seconds <= 0:
        return False
    tell(f"The site ran a moment ago. Watching for {seconds:.0f} s, to be sure that it stopped.")
    parts = {*heartbeats.PARTS, *beats}
    return bool(heartbeats.wait_for_new(beats, parts, seconds=seconds, enough=1))


def _load(reader: archive.Reader, models: dict[str, type[Model]]) -> None:
    for table, rows in reader.tables():
        try:
            sql.fill(models[table.name], table.columns, rows)
        except (DataError, IntegrityError) as error:
            raise archive.BackupError(
                f"This database refuses a row of {table.name}: {database.first_line(error)}. "
                "Mend the row on the old site, and back that up again."
            ) from error
        sql.set_last_id(models[table.name], table.last_id)
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise archive.BackupError(
            f"A row points at one that is missing: {database.first_line(error)}. "
            "Mend the row on the old site, and back that up again."
        ) from error
