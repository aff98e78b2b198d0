"""Reads settings from the environment, and says what is wrong with a bad one.

No message repeats a URL, because it may hold a password.
"""

import math
import os
import re
import ssl
from email.utils import parseaddr
from typing import Any
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from mailroom.network import is_loopback

EVERY_INTERFACE = ("0.0.0.0", "::")
MOST_WEB_WORKERS = 64
# What was saved in the data folder. The environment wins.
saved: dict[str, str] = {}


def text(name: str, default: str = "") -> str:
    """An empty variable counts as unset, as compose files often leave them."""
    return os.environ.get(name, "").strip() or saved.get(name) or default


def whole_number(name: str, default: int, *, least: int, most: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and least <= int(value) <= most):
        raise ImproperlyConfigured(
            f"{name} is {value!r}. Set it to a whole number from {least} to {most}."
        )
    return int(value)


def switch(name: str) -> bool:
    """Off unless it is set."""
    value = text(name, "0")
    is_on = value.lower() in ("1", "on", "true", "yes")
    if not (is_on or value.lower() in ("0", "off", "false", "no")):
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 1 for on, or 0 for off.")
    return is_on


def port(name: str, default: int) -> int:
    return whole_number(name, default, least=1, most=65535)


def seconds(name: str, default: float) -> float:
    value = text(name, str(default))
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not 0.1 <= number <= 3600:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to between 0.1 and 3600 seconds.")
    return number


def domain(name: str, default: str) -> str:
    value = text(name, default).lower()
    if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", value):
        raise ImproperlyConfigured(
            f"{name} is {value!r}. Set it to a bare domain, such as play.example.org."
        )
    return value


def sender(name: str, default: str) -> str:
    value = text(name, default)
    if "\n" in value or not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]):
        raise ImproperlyConfigured(
            f"{name} is {value!r}. Set it to an address, such as 'Rally Post <post@example.org>'."
        )
    return value


def local_url(host: str, port: int) -> str:
    """Where a browser on this machine finds a server that listens on `host`."""
    if host in EVERY_INTERFACE:
        host = "127.0.0.1" if host == "0.0.0.0" else "::1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def host(name: str, default: str) -> str:
    value = text(name, default).strip("[]")
    if not re.fullmatch(r"[\w.-]+|[\da-fA-F]*:[\da-fA-F]*:[\da-fA-F:.]*", value):
        raise ImproperlyConfigured(
            f"{name} is {value!r}. Set it to an address with no port, such as 127.0.0.1 or 0.0.0.0."
        )
    return value


def hosts(name: str) -> frozenset[tuple[str, int | None]]:
    """Each host of a list, with its port if it has one."""
    found = set()
    for entry in filter(None, map(str.strip, text(name).lower().split(","))):
        if entry.count(":") > 1 and "[" not in entry:
            entry = f"[{entry}]"
        match = re.fullmatch(r"([a-z\d_.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?", entry)
        if not match:
            raise ImproperlyConfigured(
                f"{name} is not a list of hosts. Write them separated by commas, with no http:// "
                "and no path, such as ntfy.lan,192.168.1.20:8080."
            )
        found.add((match[1].strip("[]").removesuffix("."), int(match[2]) if match[2] else None))
    return frozenset(found)


def base_url(name: str) -> str:
    example = "https://play.example.org, with no path"
    url = _url(name, ("http", "https"), example)
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
        raise _malformed(name, example)
    return f"{url.scheme}://{url.netloc.lower()}"


def redis_url(name: str) -> str:
    example = "redis://localhost:6379/0"
    url = _url(name, ("redis", "rediss"), example)
    if url and not re.fullmatch(r"/?\d*", url.path):
        raise _malformed(name, example)
    return text(name)


def redis_tls(url: str) -> dict[str, Any] | None:
    """Left to itself, Celery checks no certificate. `ssl_` options in the URL replace these."""
    checks = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    return checks if urlsplit(url).scheme == "rediss" else None


def database(name: str) -> dict[str, Any]:
    example = "postgres://user:password@localhost:5432/rally"
    url = _url(name, ("postgres", "postgresql", "psql", "pgsql", "sqlite"), example)
    if url is None:
        return {}
    # An in-memory SQLite database would be a different one in each thread.
    if url.path.strip("/") in ("", ":memory:"):
        raise _malformed(name, example)
    return dict(Env.db_url_config(text(name)))


def mail_server(name: str) -> dict[str, Any]:
    example = "smtp://host:25 or smtp+tls://user:password@host:587"
    url = _url(name, tuple(Env.EMAIL_SCHEMES), example)
    if url is None:
        return {}
    if url.scheme.startswith("smtp") and not url.hostname:
        raise _malformed(name, example)
    return mail_config(text(name))


def mail_config(url: str) -> dict[str, Any]:
    """Django's EMAIL_ settings for a URL, with the kind of TLS that its port speaks."""
    config = dict(Env.email_url_config(url))
    scheme = urlsplit(url).scheme
    if scheme.startswith("smtp"):
        tls_first = scheme == "smtps" or bool(config.get("EMAIL_USE_SSL"))
        starttls = bool(config.get("EMAIL_USE_TLS"))
        port = config["EMAIL_PORT"] or (465 if tls_first else 587 if starttls else 25)
        # A password may go unencrypted only if it never leaves this machine.
        exposed = bool(config["EMAIL_HOST_PASSWORD"]) and not is_loopback(config["EMAIL_HOST"])
        use_ssl = port == 465 or (tls_first and port not in (25, 587))
        use_tls = not use_ssl and (tls_first or starttls or exposed)
        config |= {"EMAIL_PORT": port, "EMAIL_USE_SSL": use_ssl, "EMAIL_USE_TLS": use_tls}
    return {key: value for key, value in config.items() if key.startswith("EMAIL_") and value}


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        url = urlsplit(text(name))
        usable = url.scheme in schemes and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise _malformed(name, example)
    return url


def _malformed(name: str, example: str) -> ImproperlyConfigured:
    advice = f"Write it like {example}."
    if "@" in text(name):
        advice += " In a password, write / as %2F, # as %23, ? as %3F and % as %25."
    return ImproperlyConfigured(f"{name} is not a URL that can be used. {advice}")
