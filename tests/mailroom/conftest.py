import asyncio
import socket
from copy import deepcopy
from datetime import timedelta
from email import message_from_bytes, policy
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from mailroom import tasks
from mailroom.inbound import inbox
from mailroom.outbound import outbox
from tests.mailroom.mail_host import dovecot, mailbox, polled, submission  # noqa: F401
from tests.mailroom.mails import note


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


class MailServer:
    """A real SMTP server that keeps what it accepts, and refuses what it is told to."""

    def __init__(self):
        self.accepted = []
        self.refusals = {}
        self.data_answer = "250 OK"
        self.connections = set()
        self.hanging = set()  # Recipients whose RCPT is not answered until they leave this set.
        self.controller = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="test")
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
        self.controller = None

    def recipients(self):
        return [mail["To"] for mail in self.accepted]

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.connections.add(session)
        while address in self.hanging:
            await asyncio.sleep(0.01)
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if self.data_answer.startswith("250"):
            self.accepted.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.data_answer


@pytest.fixture
def mail_server(settings):
    server = MailServer()
    server.start()
    settings.RALLY_LOCAL_MAILBOX = False
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()


@pytest.fixture
def poll(sweep_after):
    return lambda: sweep_after(minutes=6)
