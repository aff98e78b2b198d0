"""Tasks that wait in a list until the test runs them. A pytest plugin."""

from collections import deque
from datetime import timedelta

import pytest

from rally.celery import app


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
def worker(committing_db, monkeypatch, request):
    if not {"calendar", "time_machine"} & set(request.fixturenames):
        # Or a held receipt would leave in mid-test on a slow machine, and never on a quick one.
        monkeypatch.setattr("games.notices.notify.RECEIPT_WAIT", timedelta(hours=1))
    app.loader.import_default_modules()
    worker = Worker()
    monkeypatch.setattr(app, "send_task", worker.send_task)
    return worker
