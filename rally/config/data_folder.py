"""The folder that holds the SQLite database and the generated secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.core.exceptions import ImproperlyConfigured


def make(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from error


def secret_key(folder: Path) -> str:
    make(folder)
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(48))
    except OSError as error:
        raise unusable(folder, error) from error
    return read_key(path)


def read_key(path: Path) -> str:
    try:
        key = path.read_text().strip()
    except OSError as error:
        raise unusable(path.parent, error) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")
    return key


def _write_once(path: Path, content: str) -> None:
    # A hard link appears whole, and fails if the name is taken. So processes that start together
    # all read the first one's key. The temporary file has mode 600.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
        with suppress(FileExistsError):
            os.link(file.name, path)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A temporary file, mode 600, that replaces `path` if the block ends without an error."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".rally-", suffix=".part")
    try:
        with open(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {folder}: {error.strerror}. "
        "Set RALLY_DATA_DIR to a folder that you can write to."
    )
