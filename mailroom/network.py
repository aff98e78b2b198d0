"""Hosts, timeouts and connection errors. The settings import this, so it uses no Django."""

import ipaddress
import socket
import ssl

from mailroom.notes import Kind, Note

# The libraries' default is to wait for ever, which would outlast a worker's claim.
TIMEOUT_SECONDS = 20


def explain(error: Exception, protocol: str, host: str, port: int) -> Note:
    """Why a mail server could not be reached, and what the host can do about it."""
    where = {"protocol": protocol, "server": f"{host}:{port}"}
    if isinstance(error, socket.gaierror):
        return Note(Kind.HOST_NOT_FOUND, **where)
    if isinstance(error, ConnectionRefusedError):
        return Note(Kind.CONNECTION_REFUSED, **where)
    if isinstance(error, ssl.SSLCertVerificationError):
        return Note(Kind.BAD_CERTIFICATE, **where, error=error.verify_message)
    if isinstance(error, ssl.SSLError) or "STARTTLS" in str(error):
        return Note(Kind.TLS_MISMATCH, **where)
    if isinstance(error, TimeoutError) or "timed out" in str(error):
        return Note(Kind.TIMED_OUT, **where)
    return Note(Kind.SERVER_FAILED, **where, error=str(error))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_this_machine(host: str) -> bool:
    return is_loopback(host) or host.endswith(".localhost") or host in ("0.0.0.0", "::")
