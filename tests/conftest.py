import gc
import json
from collections import deque
from dataclasses import replace
from itertools import islice

import pytest
from django.db.models.signals import post_migrate

from games.engines import registry
from rally.celery import app
from rally.cli import GC_THRESHOLD
from tests.writers import stray_writes  # noqa: F401

gc.set_threshold(GC_THRESHOLD)
# Staff are superusers, so nothing reads these rows, and each emptied database would remake them.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Start each worker's share with journeys, so that none is left to run alone at the end."""
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    journeys = list(dict.fromkeys(i.path for i in items if i.path.parent.name == "journeys"))
    rest = (item for item in items if item.path not in journeys)
    ordered = []
    for worker in range(workers):
        ordered += [item for item in items if item.path in journeys[worker::workers]]
        # xdist gives each worker an equal run of the list.
        ordered += islice(rest, max(0, len(items) // workers * (worker + 1) - len(ordered)))
    items[:] = [*ordered, *rest]


class Worker:
    """Stands in for the broker: keeps the tasks that were woken, and runs them when told to."""

    def __init__(self):
        self.queue = deque()

    def send_task(self, name, args=()):
        self.queue.append((name, args))

    def run(self, *, but=""):
        """Tasks whose names start with `but` stay in the queue."""
        kept = {}
        while self.queue:
            task = name, args = self.queue.popleft()
            if but and name.startswith(but):
                kept[task] = None
            else:
                app.tasks[name].run(*args)
        self.queue.extend(kept)


@pytest.fixture
def short_races(monkeypatch):
    """Call it with a number of rounds, in a test that needs games to end but not to be long."""
    cap = "games.engines.steampunk_rally.rules.resolution.ROUND_CAP"
    return lambda rounds: monkeypatch.setattr(cap, rounds)


@pytest.fixture
def short_works(monkeypatch):
    """The same for Steam Works, whose limit on rounds is part of its content."""

    def cut(rounds):
        title = registry.find("steam-works")
        content = json.loads(title.content(title.check({}, 2)))
        content["board"]["round_cap"] = rounds
        document = json.dumps(content, separators=(",", ":")).encode()
        monkeypatch.setitem(registry.TITLES, title.id, replace(title, content=lambda _: document))

    return cut


@pytest.fixture
def worker(transactional_db, monkeypatch):
    app.loader.import_default_modules()
    worker = Worker()
    monkeypatch.setattr(app, "send_task", worker.send_task)
    return worker
