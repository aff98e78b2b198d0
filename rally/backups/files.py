"""The data folder's part in a backup, and writing a file so that it appears whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.crypto import salted_hmac

from rally import environment, mail_settings

KEY = "secret-key"
CARRIED = (KEY, mail_settings.FILE_NAME)


def gather() -> dict[str, str]:
    # A key that SECRET_KEY overrides is not the site's.
    names = [name for name in CARRIED if name != KEY or not environment.text("SECRET_KEY")]
    paths = (settings.RALLY_DATA_DIR / name for name in names)
    return {path.name: path.read_text() for path in paths if path.exists()}


def key_check(key: str) -> str:
    return salted_hmac("rally.backups", "", secret=key, algorithm="sha256").hexdigest()[:16]


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A draft that only its owner can read. It takes the name if the block ends well."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".rally-", suffix=".part")
    try:
        with open(handle, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(handle)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
