"""States, turn states and events as stored bytes, marked with their format version."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

import msgspec

from games.engines.core.contract import Title
from games.engines.core.events import Event

T = TypeVar("T")


class NewerFormat(ValueError):
    pass


def dump(title: Title, value: object) -> bytes:
    # The usual tables take longer to clear than a few kB take to pack, and pack them no smaller.
    packer = zlib.compressobj(memLevel=5, zdict=title.stored_words)
    return packer.compress(msgspec.json.encode((title.format_version, value))) + packer.flush()


def load(title: Title, data: bytes, kind: type[T]) -> T:
    unpacked = zlib.decompressobj(zdict=title.stored_words).decompress(data)
    version, raw = msgspec.json.decode(unpacked, type=tuple[int, msgspec.Raw])
    if version == title.format_version:
        return msgspec.json.decode(raw, type=kind)
    if version > title.format_version:
        raise NewerFormat("This game was stored by a later release. Upgrade Rally Post to open it.")
    value = msgspec.json.decode(raw)
    for old in range(version, title.format_version):
        value = title.migrations[old](kind.__name__, value)
    return msgspec.convert(value, kind)


def dump_events(events: Sequence[Event]) -> bytes:
    return zlib.compress(msgspec.json.encode(events))


def load_events(data: bytes) -> list[Event]:
    return msgspec.json.decode(zlib.decompress(data), type=list[Event])
