"""Getting the database ready for a process that has just started."""

import fcntl
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from celery.signals import task_prerun
from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, close_old_connections, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from rally.celery import app

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = int.from_bytes(b"migrate")
_TASKS_A_CONNECTION = 10_000
_QUIET_SECONDS = 3
_WAITING = "Waiting for another process, which is migrating or restoring the database."
ANOTHER_KEY = "This site was started with a different secret key."
USE_ITS_KEY = (
    "Give every command and host the site's RALLY_DATA_DIR, or the same SECRET_KEY. "
    "To change the key, which signs everyone out, run `rally accept_key`."
)


def migrate() -> None:
    """Bring the tables up to date. Any number of processes may ask at once."""
    with short_connection(), migration_lock():
        loader = MigrationLoader(connection)
        _refuse_a_later_release(loader)
        if set(latest := loader.graph.leaf_nodes()) - loader.applied_migrations.keys():
            apply(latest)
            emit_post_migrate_signal(0, False, connection.alias)
        apps.get_model("identity", "Identity").objects.get_or_create()


def apply(targets: list[tuple[str, str]]) -> None:
    """Run these migrations and all that they need. It may be inside one transaction."""

    def after_each(action: str, *details: Any) -> None:
        # PostgreSQL alters no table that has checks pending. SQLite's migrations run their own.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, after_each)
    # Left to plan for itself, Django would undo whatever follows each target.
    graph, applied = executor.loader.graph, executor.loader.applied_migrations
    needed = {key for target in targets for key in graph.forwards_plan(target)} - applied.keys()
    executor.migrate(targets, [(executor.loader.get_migration(*key), False) for key in needed])


@contextmanager
def short_connection() -> Iterator[None]:
    """Turn a database error into advice, and leave no connection for a fork to inherit."""
    try:
        with closing(connection):
            yield
    except DatabaseError as error:
        raise CommandError(explain(error)) from error


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def problem_and_advice(error: Exception) -> tuple[str, str]:
    advice = (
        "Check that PostgreSQL is running and that DATABASE_URL names a database on it."
        if connection.vendor == "postgresql"
        else f"Check that {location()} is a database you can write to."
    )
    return f"Cannot use the database: {first_line(error)}", advice


def explain(error: Exception) -> str:
    return "\n".join(problem_and_advice(error))


def location() -> str:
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
        from operations import pool

        connection.settings_dict["OPTIONS"]["pool"] = pool.options(most)


def keep_connection() -> None:
    """For a worker process, which does one task at a time and so needs no pool."""
    if connection.vendor == "postgresql":
        connection.settings_dict["CONN_MAX_AGE"] = None
        # Celery would otherwise close it before and after every task.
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


def runs_on_another_key() -> bool:
    """As when a command is given the site's database and not its data folder."""
    # Where processes are spawned, this module is imported before Django is set up.
    from operations.identity.models import Identity, key_check

    site = None if is_missing() else Identity.current()
    return site is not None and site.key_check not in ("", key_check())


def require_the_sites_key() -> None:
    """For a command that signs a link, which the site would refuse."""
    with suppress(DatabaseError):
        if runs_on_another_key():
            raise CommandError(f"{ANOTHER_KEY} {USE_ITS_KEY}")


@contextmanager
def migration_lock() -> Iterator[None]:
    """No other process migrates or restores meanwhile. On PostgreSQL it is one transaction."""
    with _postgres_lock() if connection.vendor == "postgresql" else _file_lock():
        yield


@contextmanager
def _postgres_lock() -> Iterator[None]:
    # A lock held by the session would outlive us, on a connection that a pooler keeps open.
    with transaction.atomic(), connection.cursor() as cursor:
        for limit in ("statement_timeout", "idle_in_transaction_session_timeout"):
            cursor.execute(f"SET LOCAL {limit} = 0")
        with _warn_if_slow():
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield


@contextmanager
def _file_lock() -> Iterator[None]:
    with (settings.RALLY_DATA_DIR / "migrate.lock").open("w") as lock:
        with _warn_if_slow():
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def _warn_if_slow() -> Iterator[None]:
    timer = threading.Timer(_QUIET_SECONDS, logger.warning, [_WAITING])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
