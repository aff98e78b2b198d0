"""Getting the database ready for a process that has just started."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from celery.signals import task_prerun
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, close_old_connections, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils.crypto import salted_hmac

from rally.celery import app

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = int.from_bytes(b"rally")
_TASKS_A_CONNECTION = 10_000
_KEY_MARK = "rally-post key "
ANOTHER_KEY = "A running process of this site has a different secret key."
USE_ITS_KEY = "Give every command and host the site's RALLY_DATA_DIR, or the same SECRET_KEY."


def migrate() -> None:
    """Bring the tables up to date. Any number of processes may ask at once."""
    try:
        with alone():
            executor = MigrationExecutor(connection)
            _refuse_a_later_release(executor.loader)
            # Only a warning, since hosts must differ for a moment when the key is changed.
            if runs_on_another_key():
                logger.warning("%s Sign-ins and links may fail. %s", ANOTHER_KEY, USE_ITS_KEY)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except DatabaseError as error:
        raise CommandError(trouble(error)) from error


def cause(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def trouble(error: Exception) -> str:
    """What went wrong and, on a second line, what to do."""
    advice = (
        "Check that PostgreSQL is running and that DATABASE_URL names a database on it."
        if connection.vendor == "postgresql"
        else f"Check that {place()} is a database you can write to."
    )
    return f"Cannot use the database: {cause(error)}\n{advice}"


def place() -> str:
    name = connection.settings_dict["NAME"]
    return f"the PostgreSQL database {name}" if connection.vendor == "postgresql" else str(name)


def is_missing() -> bool:
    """Connecting to an SQLite file that is not there would make one."""
    if connection.vendor != "sqlite" or connection.connection is not None:
        return False
    return not os.path.exists(connection.settings_dict["NAME"])


def pool_connections(most: int) -> None:
    """For a web process, after any fork: a pool has threads, and hides why it failed."""
    if connection.vendor == "postgresql":
        # Importing psycopg would slow the start of every site on SQLite.
        from rally import pool

        options = connection.settings_dict["OPTIONS"]
        options["pool"] = pool.options(most)
        options.setdefault("application_name", _key_mark())


def keep_connection() -> None:
    """For a worker process, which does one task at a time and so needs no pool."""
    if connection.vendor == "postgresql":
        connection.settings_dict["CONN_MAX_AGE"] = None
        connection.settings_dict["OPTIONS"].setdefault("application_name", _key_mark())
        # Celery would otherwise close it round every task.
        app.conf["CELERY_DB_REUSE_MAX"] = _TASKS_A_CONNECTION
        task_prerun.connect(_check_connection)


def _check_connection(**signal: Any) -> None:
    close_old_connections()


def _refuse_a_later_release(loader: MigrationLoader) -> None:
    known = set(loader.disk_migrations)
    known.update(key for migration in loader.disk_migrations.values() for key in migration.replaces)
    for app_label, name in sorted(loader.applied_migrations.keys() - known):
        if app_label in loader.migrated_apps:
            raise CommandError(
                f"A later release has upgraded this database (to {app_label}.{name}), so this one "
                "could damage it. Install that release, or restore a backup from before it."
            )


def _key_mark() -> str:
    """Names a process's connections for its secret key, without giving the key away."""
    return _KEY_MARK + salted_hmac(__name__, "", algorithm="sha256").hexdigest()[:8]


def runs_on_another_key() -> bool:
    """As when a command is given the site's database and not its data folder."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name LIKE %s AND application_name <> %s",
            [f"{_KEY_MARK}%", _key_mark()],
        )
        return cursor.fetchone() is not None


def require_the_sites_key() -> None:
    """For a command that signs a link, which the site would refuse."""
    with suppress(DatabaseError):
        if runs_on_another_key():
            raise CommandError(f"{ANOTHER_KEY} {USE_ITS_KEY}")


@contextmanager
def alone() -> Iterator[None]:
    """No other process migrates or restores meanwhile."""
    # Closing the connection frees PostgreSQL's lock, and leaves nothing for a fork to inherit.
    with closing(connection):
        if connection.vendor == "postgresql":
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield
        else:
            with (settings.RALLY_DATA_DIR / "migrate.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                yield
