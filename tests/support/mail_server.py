"""An SMTP server that the site in this process sends to. A pytest plugin."""

import asyncio
import socket
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.servers import PATIENCE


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
        self.controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="test", ready_timeout=PATIENCE
        )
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
