"""The settings of mail: from the environment, or else as `rally setup_mail` saved them."""

import json
import os
import re
from email.utils import parseaddr
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.outbound import providers
from rally.config import data_folder, environment

FILE_NAME = "mail.json"
# The same file as a backup holds it. It is not used until `rally setup_mail` is given the password.
WITHOUT_PASSWORD = "mail-without-password.json"
SAVED = (
    "EMAIL_URL",
    "IMAP_URL",
    "RALLY_REPLY_ADDRESS",
    "RALLY_MAIL_PER_DAY",
    "RALLY_MAIL_PER_HOUR",
)
MOST_PER_DAY = 10_000_000
# With a plus sign and a token, the part before the @ must fit in 64 octets.
LONGEST_NAME = 39
_ADDRESS = re.compile(rf"[a-z0-9._'-]{{1,{LONGEST_NAME}}}@[a-z0-9-]+(\.[a-z0-9-]+)*")


def load(folder: Path) -> None:
    """Let the saved settings stand in for variables that are unset."""
    path = folder / FILE_NAME
    # A provider replaces the saved mailbox as a whole.
    if not os.path.exists(path) or environment.text("RALLY_MAIL_PROVIDER"):
        return
    environment.saved.update(read(path))


def read(path: Path) -> dict[str, str]:
    try:
        saved = json.loads(path.read_text())
        return {name: str(value) for name, value in saved.items() if name in SAVED}
    except (OSError, ValueError, AttributeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is damaged"
        raise ImproperlyConfigured(
            f"Cannot read {path}: {cause}. Delete it, and run `rally setup_mail` again."
        ) from None


def without_passwords(values: dict[str, str]) -> dict[str, str]:
    return {name: re.sub(r"(://[^:/]*):.*@", r"\1@", value) for name, value in values.items()}


def awaits_password(folder: Path) -> bool:
    return os.path.exists(folder / WITHOUT_PASSWORD)


def forget(folder: Path) -> None:
    for name in (FILE_NAME, WITHOUT_PASSWORD):
        (folder / name).unlink(missing_ok=True)


def save(folder: Path, values: dict[str, str]) -> Path:
    path = folder / FILE_NAME
    with data_folder.replacing(path) as file:
        file.write(json.dumps(values, indent=2).encode())
    (folder / WITHOUT_PASSWORD).unlink(missing_ok=True)
    return path


def can_take_tokens(address: str) -> bool:
    return bool(_ADDRESS.fullmatch(address))


def imap_account() -> ImapAccount | None:
    url = environment.text("IMAP_URL")
    try:
        return ImapAccount.from_url(url) if url else None
    except ValueError:
        raise ImproperlyConfigured(
            "IMAP_URL is not a URL that can be used. Write it like "
            "imaps://me%40example.org:password@host, with the user and password percent-encoded."
        ) from None


def reply_address(imap: ImapAccount | None) -> str:
    """The address that reply addresses are made from, by adding +TOKEN."""
    domain = environment.domain("RALLY_REPLY_DOMAIN", "rally.localhost")
    if given := environment.text("RALLY_REPLY_ADDRESS"):
        address = given
    elif imap is None:
        address = f"reply@{domain}"
    elif "@" in imap.user:
        address = imap.user
    elif environment.text("RALLY_REPLY_DOMAIN"):
        address = f"{imap.user}@{domain}"
    else:
        address = parseaddr(environment.text("RALLY_FROM_EMAIL"))[1] or imap.user
    if not can_take_tokens(address.lower()):
        raise ImproperlyConfigured(
            f"Replies cannot go to {address!r}. Set RALLY_REPLY_ADDRESS to the mailbox's address, "
            f"with no plus sign and at most {LONGEST_NAME} characters before the @."
        )
    return address.lower()


def sender(reply_address: str, imap: ImapAccount | None) -> str:
    # A mailbox's server sends only in that mailbox's name.
    address = reply_address if imap else f"post@{reply_address.partition('@')[2]}"
    return environment.sender("RALLY_FROM_EMAIL", f"Rally Post <{address}>")


def allowance(name: str) -> int:
    return environment.whole_number(name, 0, least=0, most=MOST_PER_DAY)


def keep_days() -> int:
    days = environment.whole_number("RALLY_KEEP_MAIL_DAYS", 90, least=0, most=36_500)
    # Servers retry a mail, and send bounces, for about five days.
    if 0 < days < 7:
        raise ImproperlyConfigured(
            f"RALLY_KEEP_MAIL_DAYS is {days}, too short to know a repeated mail or a late bounce. "
            "Set it to 7 or more, or to 0 to keep everything."
        )
    return days


def provider() -> str:
    name = environment.text("RALLY_MAIL_PROVIDER").lower()
    if name and name not in providers.KNOWN:
        raise ImproperlyConfigured(
            f"RALLY_MAIL_PROVIDER is {name!r}. Set it to one of {', '.join(providers.KNOWN)}, "
            "or reach your provider through EMAIL_URL."
        )
    return name


def anymail(provider: str) -> dict[str, str]:
    """Anymail's settings, each from the variable of its name with ANYMAIL_ in front."""
    if not provider:
        return {}
    names = [name for name in os.environ if name.startswith("ANYMAIL_") and environment.text(name)]
    values = {name.removeprefix("ANYMAIL_"): environment.text(name) for name in names}
    if not re.fullmatch(r"[\w.~-]+:[\w.~-]+", values.get("WEBHOOK_SECRET", ""), re.ASCII):
        raise ImproperlyConfigured(
            "Without a usable ANYMAIL_WEBHOOK_SECRET anyone could post mail to this site. Set it "
            "to two long random words of letters and digits, with a colon between them."
        )
    for need in providers.KNOWN[provider].needs:
        if (key := f"{provider.upper()}_{need}") not in values:
            raise ImproperlyConfigured(
                f"ANYMAIL_{key} is not set. Copy it from your account with {provider}."
            )
    return values


def outgoing_mail(provider: str) -> dict[str, Any]:
    """Django's EMAIL_ settings. EMAIL_URL comes first, so a provider can serve only to receive."""
    if server := environment.mail_server("EMAIL_URL"):
        return server
    return {"EMAIL_BACKEND": f"anymail.backends.{provider}.EmailBackend"} if provider else {}
