"""The channels other than mail. Each file here that defines `CHANNEL` is found by its name."""

import pkgutil
from functools import cache
from importlib import import_module

from notifications.contract import Channel


@cache
def by_name() -> dict[str, Channel]:
    modules = (import_module(f"{__name__}.{file.name}") for file in pkgutil.iter_modules(__path__))
    return {m.CHANNEL.name: m.CHANNEL for m in modules if hasattr(m, "CHANNEL")}
