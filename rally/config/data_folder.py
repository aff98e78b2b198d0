"""The folder that holds the SQLite database and the generated secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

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
    # The draft has mode 600. A link appears whole and fails if the name is taken, so processes
    # that start together all read the first one's key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, path)


def unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {folder}: {error.strerror}. "
        "Set RALLY_DATA_DIR to a folder that you can write to."
    )
