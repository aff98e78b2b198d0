"""Where an IMAP mailbox is. The settings import this, so it imports nothing of Django's."""

from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote, urlsplit

from mailroom.network import is_loopback

Security = Literal["tls", "starttls", "none"]

_SCHEMES: dict[str, Security] = {
    "imaps": "tls",
    "imap+ssl": "tls",
    "imap+tls": "starttls",
    "imap": "starttls",
}


@dataclass(frozen=True)
class ImapAccount:
    host: str
    port: int
    security: Security
    user: str
    password: str = field(repr=False)
    folder: str = "INBOX"

    @property
    def name(self) -> str:
        return f"{self.user} at {self.host}:{self.port}/{self.folder}"

    @classmethod
    def from_url(cls, text: str) -> "ImapAccount":
        """Raises ValueError, whose message may hold part of the password."""
        url = urlsplit(text)
        user, password = unquote(url.username or ""), unquote(url.password or "")
        if url.scheme not in _SCHEMES or not url.hostname or url.port == 0:
            raise ValueError("It names no IMAP server.")
        has_login = is_valid_credential(user) and is_valid_credential(password)
        if url.query or url.fragment or not has_login:
            raise ValueError("It holds no login that can be sent.")
        security = _SCHEMES[url.scheme]
        # A password may go unencrypted only if it never leaves this machine.
        if url.scheme == "imap" and is_loopback(url.hostname):
            security = "none"
        port = url.port or (993 if security == "tls" else 143)
        folder = unquote(url.path).strip("/") or "INBOX"
        return cls(url.hostname, port, security, user, password, folder)


def is_valid_credential(credential: str) -> bool:
    """Python's IMAP and SMTP clients sign in with ASCII only."""
    return bool(credential) and credential.isascii() and credential.isprintable()
