"""The data folder's part in a backup, and writing a file so that it appears whole or not at all."""

import json
import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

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


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A draft that only its owner can read. It takes the name if the block ends well."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".rally-", suffix=".part")
    try:
        with open(handle, "wb") as turn_state:
            yield turn_state
            turn_state.flush()
            os.fsync(handle)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
