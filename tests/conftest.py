import gc
from itertools import islice

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_migrate

from rally.cli import GC_THRESHOLD

pytest.register_assert_rewrite("tests.support")
pytest_plugins = [
    "tests.support.browser",
    "tests.support.calendar",
    "tests.support.chat_services",
    "tests.support.commits",
    "tests.support.deals",
    "tests.support.every_channel",
    "tests.support.internet",
    "tests.support.mail_host",
    "tests.support.mail_server",
    "tests.support.marks",
    "tests.support.pager",
    "tests.support.people",
    "tests.support.push_service",
    "tests.support.short_games",
    "tests.support.sites",
    "tests.support.statements",
    "tests.support.templates",
    "tests.support.visits",
    "tests.support.worker",
    "tests.support.writers",
]

gc.set_threshold(GC_THRESHOLD)
# Staff are superusers, so nothing reads these rows, and each emptied database would remake them.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Record every migration as applied, where the tables were made without them."""
    if not connection.settings_dict["TEST"]["MIGRATE"]:
        with django_db_blocker.unblock():
            recorder = MigrationRecorder(connection)
            for app, name in MigrationLoader(None).disk_migrations:
                recorder.record_applied(app, name)


def pytest_collection_finish():
    """The collector of cycles need never again look through the modules and the list of tests."""
    gc.freeze()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Start each worker's share with the longest tests, so that none runs alone at the end."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    folders = ("journeys", "faults")
    longest = list(dict.fromkeys(i.path for i in items if i.path.parent.name in folders))
    rest = (item for item in items if item.path not in longest)
    ordered = []
    for worker in range(workers):
        ordered += [item for item in items if item.path in longest[worker::workers]]
        # xdist gives each worker an equal run of the list.
        ordered += islice(rest, max(0, len(items) // workers * (worker + 1) - len(ordered)))
    items[:] = [*ordered, *rest]
