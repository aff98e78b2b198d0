"""The servers of well-known mailbox hosts, and why some hosts cannot be used."""

from dataclasses import dataclass
from fnmatch import fnmatch


@dataclass(frozen=True)
class Host:
    name: str
    domains: str  # Patterns, with spaces between.
    smtp: str = ""
    imap: str = ""
    per_day: int = 0  # Under the host's own limit, which its owner's mail counts against too.
    advice: str = ""  # Where the app password is made; or, with no servers, what is wrong.

    @property
    def per_hour(self) -> int:
        """Hosts also block bursts, and few say at what size, so this is a cautious guess."""
        return self.per_day // 2


_NO_PLUS = "does not deliver to plus-addresses. Use a Gmail or Fastmail mailbox."

HOSTS = {
    "gmail": Host(
        "Gmail", "gmail.com googlemail.com", "smtp.gmail.com:465", "imap.gmail.com:993", 400,
        "Turn on 2-Step Verification, then make an app password in your Google account.",
    ),
    "fastmail": Host(
        "Fastmail", "fastmail.com fastmail.fm", "smtp.fastmail.com:465", "imap.fastmail.com:993",
        2000, "Make an app password for mail under Settings, Privacy & Security.",
    ),
    "icloud": Host(
        "iCloud", "icloud.com me.com mac.com", "smtp.mail.me.com:587", "imap.mail.me.com:993", 800,
        "Make an app-specific password in your Apple Account, under Sign-In and Security.",
    ),
    "posteo": Host(
        "Posteo", "posteo.de posteo.net", "posteo.de:465", "posteo.de:993", 400,
        "Use the mailbox's password, or an app password if you have made one.",
    ),
    "mailbox.org": Host(
        "mailbox.org", "mailbox.org", "smtp.mailbox.org:465", "imap.mailbox.org:993", 400,
        "Use the mailbox's password, or an app password if you have made one.",
    ),
    "outlook": Host(
        "Outlook.com", "outlook.* hotmail.* live.com live.co.uk msn.com",
        advice="takes no passwords over IMAP, only OAuth. Use a Gmail or Fastmail mailbox.",
    ),
    "proton": Host(
        "Proton", "proton.me protonmail.com pm.me",
        advice="is reached only through Proton Mail Bridge. Run it, and add "
        "--smtp smtp://127.0.0.1:1025 --imap imap://127.0.0.1:1143.",
    ),
    "zoho": Host(
        "Zoho", "zoho.* zohomail.*",
        advice="forbids automated mail in its terms. Use a Gmail or Fastmail mailbox.",
    ),
    "yahoo": Host("Yahoo", "yahoo.* ymail.com", advice=_NO_PLUS),
    "aol": Host("AOL", "aol.com", advice=_NO_PLUS),
    "gmx": Host("GMX", "gmx.*", advice=_NO_PLUS),
}  # fmt: skip


def for_address(address: str) -> Host | None:
    domain = address.rpartition("@")[2]
    for host in HOSTS.values():
        if any(fnmatch(domain, pattern) for pattern in host.domains.split()):
            return host
    return None
