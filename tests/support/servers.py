"""Throwaway PostgreSQL, Redis and SMTP servers on loopback ports."""

import email
import email.policy
import itertools
import os
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import psycopg
from aiosmtpd.controller import Controller

# Seconds to wait for anything. Only a failing test waits so long, and a busy machine needs it.
PATIENCE = int(os.environ.get("RALLY_TEST_PATIENCE", "180"))
_ports_given = set()


def wait_for(condition, what, timeout=PATIENCE):
    """Return the first true answer of `condition`."""
    deadline = time.monotonic() + timeout
    while not (answer := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return answer


def free_port():
    """Below the range used for outgoing connections, so it is still free after a restart."""
    while True:
        port = random.SystemRandom().randrange(15000, 32000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _ports_given:
                _ports_given.add(port)
                return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_postgres():
    """The folder of the server's programs, which Debian keeps off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(path).resolve().parent for path in found if path), None)


class Postgres:
    def __init__(self, *, fsync=False):
        self.port = free_port()
        self._fsync = fsync
        self._programs = find_postgres()
        self._numbers = itertools.count()
        # Not pytest's folder, which only its own user may enter: PostgreSQL refuses to be root.
        self._folder = Path(tempfile.mkdtemp(prefix="rally-postgres-"))
        self._how = {"cwd": self._folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(self._folder, "nobody")
            self._how["user"] = "nobody"
        options = ["--username=rally", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self._programs / "initdb", *options, "data"], check=True, **self._how)
        self.start()

    def start(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        options = ["-c", "log_min_messages=panic", "-c", f"fsync={self._fsync}"]
        self._process = subprocess.Popen(
            [self._programs / "postgres", "-D", "data", *address, *options], **self._how
        )
        wait_for(self._answers, "PostgreSQL to start")

    def stop(self, *, crash=False):
        """After a crash it must recover from its log."""
        self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self._process.wait(PATIENCE)

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self, like="template1"):
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like}")
        return self._url(name)

    def _url(self, database):
        return f"postgres://rally@127.0.0.1:{self.port}/{database}"

    def _answers(self):
        assert self._process.poll() is None, "PostgreSQL stopped as it started."
        with suppress(psycopg.OperationalError), psycopg.connect(self._url("postgres")):
            return True
        return False


class Redis:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self._folder = folder
        self.start()

    def start(self):
        self._process = subprocess.Popen(
            ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
        )
        wait_for(lambda: is_listening(self.port), "Redis to start")

    def send_signal(self, number):
        self._process.send_signal(number)

    def stop(self):
        self._process.kill()
        self._process.wait()


class MailSink:
    """Collects `EmailMessage`s in `messages`. Give `url` to a site as its EMAIL_URL."""

    def __init__(self):
        self._port = free_port()
        self.url = f"smtp://127.0.0.1:{self._port}"
        self.messages = []
        self.refusal = None  # While set, it is the answer to every mail.
        self._unread = []
        self._lock = threading.Lock()
        self.start()

    def start(self):
        self._server = Controller(
            self, "127.0.0.1", self._port, server_hostname="sink.localhost", ready_timeout=PATIENCE
        )
        self._server.start()

    async def handle_DATA(self, server, session, envelope):
        if self.refusal:
            return self.refusal
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        with self._lock:
            self.messages.append(message)
            self._unread.append((envelope.rcpt_tos, message))
        return "250 OK"

    def next(self, to=None, kind=None, timeout=PATIENCE):
        """Wait for the oldest mail not yet returned, of those to this address and of this kind."""

        def take():
            with self._lock:
                for place, (recipients, message) in enumerate(self._unread):
                    if to in (None, *recipients) and kind in (None, message["X-Rally-Kind"]):
                        return self._unread.pop(place)
            return None

        return wait_for(take, f"{kind or 'any'} mail to {to or 'anyone'}", timeout)[1]

    def drain(self):
        """All the mail not yet returned. None of it is kept."""
        with self._lock:
            unread, self._unread, self.messages = self._unread, [], []
        return [message for _, message in unread]

    def stop(self):
        self._server.stop()
