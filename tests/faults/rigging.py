"""What runs in each process of a site under test: short waits, a clock to set, a way to die."""

import json
import os
import signal
import sys
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from threading import Thread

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
    (turn_state := Path(folder) / f"{CONDITIONS}.new").write_text(json.dumps([ahead, allowance]))
    turn_state.replace(Path(folder) / CONDITIONS)


def _follow_conditions():
    traveller, ahead = time_machine.travel(time.time()).start(), 0

    def look():
        nonlocal ahead
        with suppress(FileNotFoundError):
            wanted, settings.RALLY_MAIL_PER_DAY = json.loads(Path(CONDITIONS).read_text())
            traveller.shift(wanted - ahead)
            ahead = wanted

    def keep_looking():
        while True:
            time.sleep(0.1)
            look()

    def start():
        Thread(target=keep_looking, daemon=True).start()

    look()
    start()
    os.register_at_fork(after_in_child=start)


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
