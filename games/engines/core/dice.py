"""Chance, from a keyed hash: the same seed gives the same game, and nobody can see ahead."""

import hashlib
from functools import lru_cache
from typing import TypeVar

import msgspec

T = TypeVar("T")

TABLE = -1  # stands for the seat in draws that belong to nobody
_BLOCK = 64
_INNER, _OUTER = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


class Roll(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One die, with all that is needed to check it once the seed is public."""

    seat: int
    purpose: str
    counter: int
    sides: int
    face: int  # from 1


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def seed_hash(seed: str) -> str:
    return fingerprint(seed.encode())


def draw(seed: str, seat: int, purpose: str, counter: int, below: int) -> int:
    """A number from 0 to `below` - 1. With 256 bits, the remainder's bias is out of sight."""
    keyed_inner, keyed_outer = _keyed(seed)
    inner, outer = keyed_inner.copy(), keyed_outer.copy()
    inner.update(f"{seat}/{purpose}/{counter}".encode())
    outer.update(inner.digest())
    return int.from_bytes(outer.digest()) % below


@lru_cache(maxsize=64)
def _keyed(seed: str) -> tuple["hashlib._Hash", "hashlib._Hash"]:
    """HMAC-SHA256's two hashes with the key taken in (RFC 2104), which is most of its cost."""
    key = seed.encode()
    key = (hashlib.sha256(key).digest() if len(key) > _BLOCK else key).ljust(_BLOCK, b"\0")
    return hashlib.sha256(key.translate(_INNER)), hashlib.sha256(key.translate(_OUTER))


def roll(seed: str, seat: int, purpose: str, counter: int, sides: int = 6) -> Roll:
    return Roll(seat, purpose, counter, sides, 1 + draw(seed, seat, purpose, counter, sides))


def shuffled(seed: str, purpose: str, items: list[T]) -> list[T]:
    """A new list in a fair order. Use each purpose once in a game."""
    result = list(items)
    for i in range(len(result) - 1, 0, -1):
        j = draw(seed, TABLE, purpose, i, i + 1)
        result[i], result[j] = result[j], result[i]
    return result
