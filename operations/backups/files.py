"""Which of the data folder's files go into a backup, and which come back out."""

import json
from collections.abc import Collection

from django.conf import settings

from rally.config import environment, mail_settings

KEY = "secret-key"
# Backups by release 0.1.0 hold the mailbox's own file, password and all.
CARRIED = (KEY, mail_settings.FILE_NAME, mail_settings.WITHOUT_PASSWORD)
_MAILBOX = CARRIED[1:]


def gather() -> dict[str, str]:
    folder, found = settings.RALLY_DATA_DIR, {}
    # A key that SECRET_KEY overrides is not the site's.
    if not environment.text("SECRET_KEY"):
        found[KEY] = settings.SECRET_KEY
    if saved := next((folder / name for name in _MAILBOX if (folder / name).exists()), None):
        mailbox = mail_settings.without_passwords(mail_settings.read(saved))
        found[mail_settings.WITHOUT_PASSWORD] = json.dumps(mailbox, indent=2)
    return found


def names_a_mailbox(carried: Collection[str]) -> bool:
    return any(name in carried for name in _MAILBOX)


def to_restore(carried: dict[str, str]) -> dict[str, str]:
    """A mailbox that is set up here stays, since it has a password and may be the newer."""
    has_mailbox = (settings.RALLY_DATA_DIR / mail_settings.FILE_NAME).exists()
    return {name: carried[name] for name in ([KEY] if has_mailbox else CARRIED) if name in carried}
