"""`functools.cached_property` without its lock, which costs more than most of what it guards."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class lazy(Generic[T]):
    def __init__(self, find: Callable[[Any], T]) -> None:
        self._find, self._name = find, find.__name__

    def __get__(self, holder: object, owner: type | None = None) -> T:
        found = holder.__dict__[self._name] = self._find(holder)
        return found
