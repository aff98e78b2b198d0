"""Tell whether two spellings of an address reach one mailbox."""

from contextlib import suppress

import idna

_GMAIL = ("gmail.com", "googlemail.com")


def same(one: str, other: str) -> bool:
    return canonical(one) == canonical(other)


def canonical(address: str) -> str:
    """For comparing only: mail goes to an address as its owner wrote it."""
    name, at, domain = address.strip().lower().rpartition("@")
    if not domain.isascii():
        with suppress(UnicodeError):
            domain = idna.encode(domain, uts46=True).decode()
    if domain in _GMAIL:
        # Elsewhere a dot or a plus may tell two people apart.
        name, domain = name.partition("+")[0].replace(".", ""), _GMAIL[0]
    return f"{name}{at}{domain}"
