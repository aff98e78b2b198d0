"""Which code may write a game's rows. Every test that runs the site in-process checks it."""

import inspect
import re

import pytest
from django.db import connection

from tests import ROOT

TABLES = ("game", "seat", "formerseat", "phase", "hand", "order", "delivery", "hint", "remark")

# Migrating and restoring fill whole tables, and tests set up whatever they need.
UNLIMITED = ("games.play", "games.migrations", "operations.backups", "operations.database", "tests")

# For all other code, by table: INSERT, DELETE, or a column that it may update.
LIMITED = {
    "games.lobby": {
        "game": "INSERT key options content_id rules_version public least_reliability",
        "seat": "INSERT DELETE number player_id bot invited address_hidden key seen_at "
        "early_orders",
        # For a seat that is taken away.
        "remark": "seat_id DELETE",
        "formerseat": "DELETE",
        "delivery": "DELETE",
    },
    "games.clock": {
        "seat": "misses_in_a_row",
        "phase": "opened_at deadline",
        "hand": "asked_at deadline extra_time moved_by due_at reminder",
    },
    "games.notices": {"hand": "deadline extension moved_by", "hint": "mail"},
    "games.account_deletion": {
        "game": "host_id pack_name pack_owner_id",
        "seat": "owner_id queue vacation_until",
        "formerseat": "DELETE",
        "delivery": "DELETE",
        "remark": "DELETE",
    },
    # Merging a guest into an account points the guest's rows at that account.
    "accounts.auth.guests": {
        "game": "host_id pack_owner_id",
        "seat": "player_id owner_id starter_id",
        "formerseat": "player_id DELETE",
        "remark": "speaker_id about_id other_id",
    },
}

_WRITE = re.compile(
    rf'\s*(INSERT|UPDATE|DELETE)\s[A-Z\s]*?"?games_({"|".join(TABLES)})\b', re.IGNORECASE
)
_ASSIGNED = re.compile(r'(?:\bSET|,)\s+"?(\w+)"?\s*=', re.IGNORECASE)


def forbidden(module, sql):
    """What the statement writes that the module may not, such as `["seat.bot"]`."""
    if not (write := _WRITE.match(sql)) or any(_is_in(module, name) for name in UNLIMITED):
        return []
    verb, table = write[1].upper(), write[2].lower()
    written = _ASSIGNED.findall(sql) if verb == "UPDATE" else [verb]
    allowed = next((tables for name, tables in LIMITED.items() if _is_in(module, name)), {})
    return [f"{table}.{what}" for what in written if what not in allowed.get(table, "").split()]


@pytest.fixture(autouse=True)
def stray_writes():
    """Fails the test at its end, since the site catches and logs many errors."""
    found = []

    def check(execute, sql, *rest):
        if _WRITE.match(sql):
            module = _calling_module()
            found.extend(f"{module} wrote {what}" for what in forbidden(module, sql))
        return execute(sql, *rest)

    with connection.execute_wrapper(check):
        yield found
    assert not found, f"Move these writes to games.play, or allow them in {__file__}: {set(found)}"


def _calling_module():
    """The innermost of the project's own modules on the stack."""
    frame = inspect.currentframe()
    while frame := frame.f_back:
        module = frame.f_globals.get("__name__", "")
        if module != __name__ and (ROOT / module.partition(".")[0] / "__init__.py").exists():
            return module
    return "tests"


def _is_in(module, package):
    return f"{module}.".startswith(f"{package}.")
