import smtplib
import threading
from copy import deepcopy
from datetime import timedelta
from http.server import HTTPServer
from pathlib import Path

import pytest
from django.utils import timezone

from mailroom import tasks
from mailroom.inbound import inbox, receiver
from mailroom.outbound import outbox, providers
from tests.mailroom.mails import note
from tests.mailroom.provider import SECRET, Api


@pytest.fixture(autouse=True)
def notes(settings, monkeypatch):
    """A kind of mail whose facts are its letter, with registries that last for one test."""
    templates = deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(__file__).parent / "templates")
    settings.TEMPLATES = templates
    monkeypatch.setattr(outbox, "_composers", dict(outbox._composers))
    monkeypatch.setattr(inbox, "_handlers", dict(inbox._handlers))
    outbox.register("note", lambda row: note(**row.facts))


@pytest.fixture
def replies(notes):
    handled = []
    inbox.register("note", handled.append)
    return handled


@pytest.fixture
def sweep_after(time_machine, worker):
    def sweep(**delay):
        time_machine.move_to(timezone.now() + timedelta(**delay))
        tasks.sweep()
        worker.run()

    return sweep


@pytest.fixture
def poll(sweep_after):
    return lambda: sweep_after(minutes=6)


@pytest.fixture
def use(settings, worker):
    """Call it to change the mail provider, which starts as Postmark."""

    def use(provider):
        settings.RALLY_MAIL_PROVIDER = provider
        keys = {f"{provider.upper()}_{need}": "key" for need in providers.KNOWN[provider].needs}
        settings.ANYMAIL = {"WEBHOOK_SECRET": SECRET, **keys}

    use("postmark")
    return use


@pytest.fixture
def api(settings, use, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.calls = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        settings.RALLY_LOCAL_MAILBOX, settings.RALLY_BASE_URL = False, "https://play.test"
        settings.EMAIL_BACKEND = "anymail.backends.postmark.EmailBackend"
        settings.ANYMAIL["POSTMARK_API_URL"] = f"http://127.0.0.1:{server.server_port}"
        yield server
        server.shutdown()


@pytest.fixture
def smtp(transactional_db, worker):
    """A client of the site's receiver, which stores mail from a thread of its own."""
    running = receiver.start("127.0.0.1", 0)
    with smtplib.SMTP("127.0.0.1", running.port, local_hostname="test", timeout=60) as client:
        yield client
    running.stop()
