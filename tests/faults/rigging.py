"""What runs inside each process of a site under test: shorter waits, and a way to die mid-write."""

import os
import signal
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.apps import AppConfig
from django.db.backends.signals import connection_created

ROUNDS = "FAULTS_ROUNDS"


class Rigging(AppConfig):
    name = "tests.faults"

    def ready(self):
        _shorten_waits()
        connection_created.connect(_watch_writes)


def _shorten_waits():
    """A slow game can wait minutes for a lease or a retry. A test cannot."""
    from games.engines.steampunk_rally import resolution
    from mailroom import handling, outage, retries, sending

    second = timedelta(seconds=1)
    sending.LEASE = 8 * second
    retries.FIRST_RETRY = outage.FIRST_PROBE = second
    handling.RETRIES = tuple(wait / 10 for wait in handling.RETRIES)
    resolution.ROUND_CAP = int(os.environ.get(ROUNDS) or resolution.ROUND_CAP)


def trap(folder, role):
    """Holds a count. The process of that role dies just after making so many more writes."""
    return Path(folder) / f"trap-{role}"


def _watch_writes(connection, **signal):
    if _count_write not in connection.execute_wrappers:
        connection.execute_wrappers.append(_count_write)


def _count_write(execute, sql, *rest):
    result = execute(sql, *rest)
    if sql.startswith(("INSERT", "UPDATE", "WITH")) and ('"games_' in sql or '"mailroom_' in sql):
        role = sys.argv[-1] if "--queue" in sys.argv else sys.argv[1]
        # Two threads may meet here, and one read the file as the other writes it.
        with suppress(FileNotFoundError, ValueError):
            path = trap(".", role)
            if (left := int(path.read_text())) > 1:
                path.write_text(str(left - 1))
            else:
                path.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
    return result
