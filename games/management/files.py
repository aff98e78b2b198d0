"""Read the file that a command was given."""

from pathlib import Path

from django.core.management import CommandError

from games.engines.core.contract import Title
from games.engines.core.packs import PackError, ReadPack
from games.packs import pack_files


def read(path: Path, limit: int) -> bytes:
    """At most one byte over the limit, which shows that the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def read_pack(title: Title, path: Path) -> ReadPack:
    try:
        return pack_files.read_pack(title, read(path, pack_files.MAX_BYTES), path.name)
    except PackError as error:
        raise CommandError(f"{path.name} cannot be played.\n{error}") from error
