"""The database and the broker."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from operations import database
from operations.backups import schema
from operations.doctor.findings import Finding, Verdict
from rally.celery import QUEUES, app

_OR_ELSEWHERE = "If the site is elsewhere, run this with its RALLY_DATA_DIR and DATABASE_URL."


def examine_database() -> Finding:
    """It changes nothing, so it neither makes a database nor migrates one."""
    place = database.location()
    no_site = _failed(f"There is no site in {place}.", f"`rally serve` makes one. {_OR_ELSEWHERE}")
    if database.is_missing():
        return no_site
    try:
        executor = MigrationExecutor(connection)
    except Error as error:
        return database_failure(error)
    loader = executor.loader
    if not loader.applied_migrations:
        return no_site
    if newer := schema.unknown(loader, loader.applied_migrations):
        return _failed(
            f"A later release has upgraded {place} (to {newer[0]}).",
            "Install that release, or restore a backup from before it.",
        )
    if plan := executor.migration_plan(loader.graph.leaf_nodes()):
        return _failed(
            f"Migrations are waiting for {place}: {len(plan)}, from {plan[0][0]}.",
            "Restart `rally serve`, which applies them.",
        )
    return Finding(Verdict.OK, "database", f"It answers and is migrated: {place}.")


def examine_key() -> Iterator[Finding]:
    if database.runs_on_another_key():
        yield Finding(Verdict.FAILED, "secret key", database.ANOTHER_KEY, database.USE_ITS_KEY)


def database_failure(error: Exception) -> Finding:
    return _failed(*database.problem_and_advice(error))


def examine_broker() -> Finding:
    if not settings.REDIS_URL:
        return Finding(Verdict.SKIPPED, "broker", "With no REDIS_URL, queues are in `rally serve`.")
    server = f"Redis at {urlsplit(settings.REDIS_URL).netloc.rpartition('@')[2]}"
    try:
        with app.connection_for_write() as broker:
            channel = broker.default_channel
            waiting = sum(channel.queue_declare(queue).message_count for queue in QUEUES)  # type: ignore[attr-defined]
    except Exception as error:
        # Redis and kombu each have errors of their own.
        return Finding(
            Verdict.FAILED,
            "broker",
            f"{server} cannot be used: {error}",
            "Start Redis, and check the host, port and password in REDIS_URL.",
        )
    return Finding(Verdict.OK, "broker", f"{server} answers. Tasks waiting: {waiting}.")


def _failed(text: str, advice: str) -> Finding:
    return Finding(Verdict.FAILED, "database", text, advice)
