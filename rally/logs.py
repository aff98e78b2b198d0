"""Keep secrets out of the log.

The finished text of each entry is searched, traceback and all, because a library's message or a
mail server's refusal can quote anything.
"""

import logging
import logging.config
import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from types import TracebackType
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import OperationalError

logger = logging.getLogger(__name__)

HIDDEN = "[hidden]"
# Hiding a password such as "rally" wherever it stood would both spoil the log and give it away.
SHORTEST_SETTING = 8
_SECONDS_BETWEEN_TRACES = 60

_CONSONANT = "[BCDFGHJKLMNPQRSTVWXZ]"
# What each match keeps is in its group.
_SECRET_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        r"(://)[^\s/]+(?=@)",  # The login in a URL.
        r"(?i)((?:[?&]|%3F|%26)(?:key|token|code|password|secret)(?:=|%3D))[^\s&'\"]+",
        r"(/(?:join|unsubscribe)/)[^\s/'\"]+",
        r"(\b(?:Bearer|Basic) )[\w+/=.~-]{16,}",
        r"(owner\.)\w{6,}\.[\w-]{20,}",
        # Reply tokens, API tokens, keys, sessions and seeds. Long names in code mix their case.
        r"()(?:[A-Za-z0-9]{24}(?=@|%40)|[a-z0-9]{24,}|[A-Z0-9]{24,})",
        # A sign-in code, as it is mailed and as it may be typed.
        rf"(){_CONSONANT}{{4}}-{_CONSONANT}{{4}}",
        rf"(?i)()\b{_CONSONANT}{{4}}-?{_CONSONANT}{{4}}\b",
        r"(Failing row contains ).*",  # PostgreSQL cuts values short, so no pattern would match.
    )
]


def scrub(text: str) -> str:
    for secret in sorted(_secret_settings(), key=len, reverse=True):
        if len(secret) >= SHORTEST_SETTING:
            text = text.replace(secret, HIDDEN)
    for pattern in _SECRET_PATTERNS:
        text = pattern.sub(rf"\1{HIDDEN}", text)
    return text


class Formatter(logging.Formatter):
    _next_trace = 0.0

    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))

    def formatException(self, ei: Any) -> str:
        """While the database is away everything fails alike, and would bury the log."""
        if isinstance(ei[1], OperationalError):
            if time.monotonic() < self._next_trace:
                return f"OperationalError: {ei[1]}".partition("\n")[0]
            self._next_trace = time.monotonic() + _SECONDS_BETWEEN_TRACES
        return super().formatException(ei)


class Handler(logging.StreamHandler):  # type: ignore[type-arg]
    def handleError(self, record: logging.LogRecord) -> None:
        """Python would print the entry's arguments, and the error being handled, as they are."""
        with suppress(OSError, ValueError):
            print(f"Could not log at {record.pathname}:{record.lineno}.", file=self.stream)


def configure(config: dict[str, Any]) -> None:
    """Django calls this with LOGGING. What Python prints by itself goes the same way."""
    logging.config.dictConfig(config)
    logging.captureWarnings(True)
    if sys.excepthook is sys.__excepthook__:
        sys.excepthook = _uncaught
    if threading.excepthook is threading.__excepthook__:
        threading.excepthook = lambda e: _uncaught(e.exc_type, e.exc_value, e.exc_traceback)
    if sys.unraisablehook is sys.__unraisablehook__:
        sys.unraisablehook = lambda e: _uncaught(e.exc_type, e.exc_value, e.exc_traceback)


def _uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    if error is not None and kind is not SystemExit:
        logger.critical("An error was not caught.", exc_info=(kind, error, trace))


def _secret_settings() -> Iterator[str]:
    yield settings.SECRET_KEY
    yield settings.DATABASES["default"].get("PASSWORD") or ""
    yield unquote(urlsplit(settings.REDIS_URL).password or "")
    yield settings.EMAIL_HOST_PASSWORD
    yield settings.RALLY_IMAP.password if settings.RALLY_IMAP else ""
    for name, value in settings.ANYMAIL.items():
        if re.search("KEY|SECRET|TOKEN", name):
            yield from (value, *value.split(":"))
