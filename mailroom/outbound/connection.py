"""A connection to the mail server or provider, kept open from one mail to the next."""

import smtplib
from contextlib import suppress
from functools import cached_property
from time import monotonic
from typing import Any

from django.core.mail import get_connection

from mailroom import network

_QUIT_SECONDS = 1


class Connection:
    """`step` is the SMTP command in progress, so a timeout can be put down to mail or server."""

    def __init__(self, backend: Any = None) -> None:
        if backend is not None:
            self.backend = backend
        self.mails = 0  # since it was opened
        self.begin("open")

    @cached_property
    def backend(self) -> Any:
        return get_connection(timeout=network.TIMEOUT_SECONDS)

    def begin(self, step: str) -> None:
        self.step, self.step_began = step, monotonic()

    def open(self) -> None:
        self.begin("open")
        if self.backend.open() and (smtp := self._smtp()):
            send_command = smtp.putcmd

            def watched(cmd: str, args: str = "") -> None:
                if cmd.lower() in ("rcpt", "data"):
                    self.begin(cmd.lower())
                send_command(cmd, args)

            smtp.putcmd = watched  # type: ignore[method-assign]
        self.mails += 1
        self.begin("mail")

    def close(self) -> None:
        self.mails = 0
        if "backend" not in vars(self):
            return
        # A failed or slow goodbye must not make an accepted mail look unsent, or delay the next.
        with suppress(OSError):
            if (smtp := self._smtp()) and smtp.sock:
                smtp.sock.settimeout(_QUIT_SECONDS)
        with suppress(OSError):
            self.backend.close()

    def _smtp(self) -> smtplib.SMTP | None:
        return getattr(self.backend, "connection", None)
