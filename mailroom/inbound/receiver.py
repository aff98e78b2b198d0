"""The SMTP receiver: a thin shell round `inbox.receive`."""

import asyncio
import logging
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax
from django.conf import settings
from django.db import connections

from mailroom import tokens
from mailroom.inbound import inbox, references
from mailroom.parsing import mime

logger = logging.getLogger(__name__)

MAX_RECIPIENTS = 100
_END_OF_DATA = b"\r\n.\r\n"
_ACCEPTED = "250 OK"
_UNKNOWN = f"550 5.1.1 {inbox.UnknownRecipient()}"
# aiosmtpd would answer an exception with a permanent 500, and the sender would give up.
_TRY_LATER = "451 4.3.0 The mail could not be stored just now. Try again later."


class _Protocol(SMTP):
    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """aiosmtpd's version keeps an object for each line: 50 times the size of a short line."""
        if arg or not (self.envelope and self.envelope.rcpt_tos):
            await super().smtp_DATA(arg)  # It refuses these.
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        try:
            # aiosmtpd has no public name for its stream.
            self.envelope.original_content = await _read_data(self._reader)
            answer = await self.event_handler.handle_DATA(self, self.session, self.envelope)
        except mime.OverLimit as error:
            answer = _over_limit(error)
        except asyncio.CancelledError:  # The sender hung up.
            if self.transport:
                self.transport.close()
            raise
        self.envelope = Envelope()
        await self.push(answer)


async def _read_data(stream: asyncio.StreamReader) -> bytes:
    """The mail up to its closing dot. One that is too large is read to its end, but not kept."""
    data = bytearray(b"\r\n")  # So that the first line starts as every other does.
    searched = dropped = 0
    while (end := data.find(_END_OF_DATA, searched)) < 0:
        if dropped or len(data) > mime.MAX_BYTES + len(_END_OF_DATA):
            dropped += len(data)
            del data[: -len(_END_OF_DATA)]
        searched = max(len(data) - len(_END_OF_DATA), 0)
        if not (block := await stream.read(sys.maxsize)):
            raise asyncio.CancelledError
        data += block
    # The next command may have come with it. The stream is empty, so the order is kept.
    if not stream.at_eof():
        stream.feed_data(bytes(data[end + len(_END_OF_DATA) :]))
    if dropped or end > mime.MAX_BYTES:
        raise mime.too_large()
    del data[end + 2 :]
    data = data.replace(b"\r\n.", b"\r\n")  # A sender doubles the dot that starts a line.
    del data[:2]
    return bytes(data)


def _over_limit(error: mime.OverLimit) -> str:
    return f"552 5.3.4 {error}"


class _Handler:
    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self.pool = pool

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients. Send the rest in another mail."
        answer = await self._in_thread(lambda: _ACCEPTED if _is_ours(address) else _UNKNOWN)
        if answer == _ACCEPTED:
            envelope.rcpt_tos.append(address)
        return answer

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        return await self._in_thread(lambda: _store(envelope))

    async def _in_thread(self, work: Callable[[], str]) -> str:
        try:
            return await asyncio.get_running_loop().run_in_executor(self.pool, _with_database, work)
        except Exception:
            logger.exception("Could not take an incoming mail")
            return _TRY_LATER


def _is_ours(address: str) -> bool:
    # Bounces and some replies come to the From address. Anything else for it is refused at DATA.
    return references.is_from_address(address) or tokens.find(address) is not None


def _with_database(work: Callable[[], str]) -> str:
    try:
        return work()
    finally:
        # Hours may pass between mails, and an idle connection may be dead by then.
        connections.close_all()


def _store(envelope: Envelope) -> str:
    raw = envelope.original_content or b""
    try:
        inbox.receive(raw, recipients=envelope.rcpt_tos, sender=envelope.mail_from or "")
    except inbox.UnknownRecipient:
        return _UNKNOWN
    except mime.OverLimit as error:
        return _over_limit(error)
    return _ACCEPTED


class Receiver:
    """Serves a listening socket on a thread of its own until `stop`."""

    def __init__(self, listener: socket.socket) -> None:
        self.port: int = listener.getsockname()[1]
        self._stopping = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(
            target=self._run, args=(listener,), name="mail-receiver", daemon=True
        )
        self._thread.start()

    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        if self.is_running():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with (
            asyncio.Runner(loop_factory=lambda: self._loop) as runner,
            ThreadPoolExecutor(max_workers=4, thread_name_prefix="mail-store") as pool,
        ):
            runner.run(self._serve(listener, _Handler(pool)))

    async def _serve(self, listener: socket.socket, handler: _Handler) -> None:
        def make_protocol() -> SMTP:
            return _Protocol(
                handler,
                hostname=settings.RALLY_REPLY_DOMAIN,
                ident="Rally Post",
                data_size_limit=mime.MAX_BYTES,
                enable_SMTPUTF8=True,
            )

        server = await self._loop.create_server(make_protocol, sock=listener)
        await self._stopping.wait()
        server.close()


def start(host: str, port: int) -> Receiver:
    """Listen at once; port 0 takes any free one. Raises OSError if the port is busy."""
    # aiosmtpd logs every command at INFO, and a recipient is a secret token.
    logging.getLogger("mail.log").setLevel(logging.WARNING)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return Receiver(socket.create_server((host, port), family=family))
