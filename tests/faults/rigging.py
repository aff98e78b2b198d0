"""What runs in each process of a site under test: short waits, a clock to set, a way to die."""

import json
import os
import signal
import sys
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import time_machine
from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created

ROUNDS = "FAULTS_ROUNDS"
CONDITIONS = "conditions.json"


class Rigging(AppConfig):
    name = "tests.faults"

    def ready(self):
        _shorten_waits()
        _follow_conditions()
        connection_created.connect(_watch_writes)


def _shorten_waits():
    """A slow game can wait minutes for a lease or a retry. A test cannot."""
    from games.engines.steampunk_rally.rules import resolution
    from mailroom.inbound import handling
    from mailroom.outbound import outage, retries, sending

    second = timedelta(seconds=1)
    sending.LEASE = 8 * second
    retries.FIRST_RETRY = outage.FIRST_PROBE = second
    handling.RETRIES = tuple(wait / 10 for wait in handling.RETRIES)
    resolution.ROUND_CAP = int(os.environ.get(ROUNDS) or resolution.ROUND_CAP)


def set_conditions(folder, *, ahead, allowance):
    """`ahead` is how many seconds the site's system clock is off by."""
    (new := Path(folder) / f"{CONDITIONS}.new").write_text(json.dumps([ahead, allowance]))
    new.replace(Path(folder) / CONDITIONS)


def _follow_conditions():
    """Looked up whenever the time is read, as a system clock changes for all processes at once."""
    traveller = time_machine.travel(time.time()).start()
    true_time = traveller.time_ns

    def time_ns():
        ahead = 0
        with suppress(FileNotFoundError):
            ahead, settings.RALLY_MAIL_PER_DAY = json.loads(Path(CONDITIONS).read_text())
        return true_time() + ahead * 10**9

    traveller.time_ns = time_ns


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
        # The harness may be half way through writing the file.
        with suppress(FileNotFoundError, ValueError):
            path = trap(".", role)
            if (left := int(path.read_text())) > 1:
                with path.open("r+") as file:  # Not "w", which would set a lifted trap again.
                    file.write(f"{left - 1:<4}")
            else:
                path.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
    return result
