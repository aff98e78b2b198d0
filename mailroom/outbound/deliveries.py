"""Mails on their way to the server: one at a time on one connection, unless one stalls.

A mail that has stalled keeps its connection until it times out, and the rest go on over another.
Each waits in a thread that touches only the network.
"""

import threading
from dataclasses import dataclass, field
from time import monotonic

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from mailroom.models import OutgoingMail
from mailroom.outbound import transport
from mailroom.outbound.connection import Connection

MAX_CONNECTIONS = 10
MAILS_PER_CONNECTION = 25  # Servers limit this.
# Seconds to wait at each step before the next mail starts. A second connection would open no faster
# than the first, so that step has no limit but the timeout.
STALLED_AFTER_SECONDS = {"mail": 3.0, "rcpt": 0.5, "data": 3.0}
_WAIT_SECONDS = 0.1


@dataclass(eq=False)
class Delivery:
    row: OutgoingMail
    message: EmailMultiAlternatives
    connection: Connection
    failure: Exception | None = None
    done: threading.Event = field(default_factory=threading.Event)

    def run(self) -> None:
        try:
            transport.deliver(self.message)
        except Exception as error:
            self.failure = error
        finally:
            if self.connection.mails >= MAILS_PER_CONNECTION:
                self.connection.close()
            self.done.set()

    def is_stalled(self) -> bool:
        seconds = STALLED_AFTER_SECONDS.get(self.connection.step)
        return seconds is not None and monotonic() - self.connection.step_began > seconds


class Deliveries:
    def __init__(self) -> None:
        self.in_flight: list[Delivery] = []
        self._idle: list[Connection] = []
        self._max_connections = MAX_CONNECTIONS

    def has_room(self) -> bool:
        all_stalled = all(delivery.is_stalled() for delivery in self.in_flight)
        return all_stalled and len(self.in_flight) < self._max_connections

    def addresses(self) -> list[str]:
        return [delivery.row.to for delivery in self.in_flight]

    def open_no_more(self) -> None:
        self._max_connections = max(1, len(self.in_flight))

    def start(self, row: OutgoingMail, message: EmailMultiAlternatives) -> None:
        connection = self._idle.pop() if self._idle else Connection()
        message.connection = connection  # type: ignore[assignment]
        connection.begin("open")
        delivery = Delivery(row, message, connection)
        if settings.RALLY_LOCAL_MAILBOX:
            delivery.run()  # It writes to the database, and cannot hang.
        else:
            threading.Thread(target=delivery.run, name="mail delivery", daemon=True).start()
        self.in_flight.append(delivery)

    def finished(self, *, wait: bool) -> list[Delivery]:
        """Remove and return those that have ended. With `wait`, first give the newest a moment."""
        if wait and self.in_flight:
            self.in_flight[-1].done.wait(_WAIT_SECONDS)
        ended = [delivery for delivery in self.in_flight if delivery.done.is_set()]
        for delivery in ended:
            self.in_flight.remove(delivery)
            self._idle.append(delivery.connection)
        # One that is still open is used first.
        self._idle.sort(key=lambda connection: connection.mails)
        return ended

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
