"""Choosing the ports to listen on, and waiting until they answer."""

import errno
import socket
import time
from contextlib import suppress
from urllib.parse import urlsplit

from django.core.management import CommandError

from rally.config import environment

_TRIES = 50


def choose(host: str, port: int, *, variable: str, may_move: bool, avoid: int = 0) -> int:
    """`port`, or the next free one if it is busy and may move."""
    for candidate in range(port, min(port + _TRIES, 65536)) if may_move else [port]:
        if candidate != avoid and _is_free(host, candidate, variable):
            return candidate
    raise CommandError(
        f"Port {port} on {host} is in use. "
        f"Stop the program that has it, or set {variable} to a free port."
    )


def wait_for_pages(host: str, port: int) -> None:
    # Granian refuses this line itself, so the answer needs no database and leaves nothing logged.
    _wait_for_answer(host, port, b"?\r\n\r\n")


def wait_for_receiver(host: str, port: int) -> None:
    _wait_for_answer(host, port, b"")


def _wait_for_answer(host: str, port: int, question: bytes) -> None:
    # A connection proves nothing: granian listens for a moment before any web process does.
    address = urlsplit(environment.local_url(host, port)).hostname, port
    while True:
        with suppress(OSError), socket.create_connection(address, 5) as connection:
            connection.sendall(question)
            if connection.recv(1024):
                return
        time.sleep(0.02)


def _is_free(host: str, port: int, variable: str) -> bool:
    # Granian binds with SO_REUSEPORT, so it would share a port with another copy of the site
    # and never complain. Hence a plain bind of our own.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return False
        if error.errno == errno.EACCES:
            raise CommandError(
                f"This user may not listen on port {port}. Set {variable} to 1024 or above."
            ) from error
        raise CommandError(
            f"Cannot listen on {host}: {error.strerror}. "
            "Set RALLY_HOST to an address of this machine, such as 127.0.0.1."
        ) from error
    return True
