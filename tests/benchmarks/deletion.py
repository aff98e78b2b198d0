"""How long deleting an account holds SQLite's writer, and how long a bystander waits for it.

python -m tests.benchmarks.deletion [GAMES]
"""

import os
import sqlite3
import sys
import time
from multiprocessing import Event, Process, Value

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts import players  # noqa: E402
from games import (  # noqa: E402
    account_deletion,
    lobby,
)
from games.clock import vacations  # noqa: E402
from games.pace import Pace  # noqa: E402
from mailroom import tokens  # noqa: E402
from mailroom.models import LocalMail, OutgoingMail  # noqa: E402
from rally.celery import app  # noqa: E402

MAILS_A_GAME = 20


@transaction.atomic
def stock(games):
    """A player in so many running games, each with an announcement and some old mail."""
    leaver, rival = (players.get_or_create_verified(f"{n}@example.org") for n in ("ada", "bea"))
    seats = [lobby.SeatRequest(player=player) for player in (leaver, rival)]
    now = timezone.now()
    for _ in range(games):
        lobby.create(None, title="steampunk-rally", options={}, seats=seats, pace=Pace(24), now=now)
    vacations.start(leaver, 2, now)
    for n in range(games * MAILS_A_GAME):
        OutgoingMail.objects.create(kind="turn", cause=f"old:{n}", to=leaver.email, status="sent")
        LocalMail.objects.create(to=leaver.email, raw=bytes(2000))
        tokens.issue(kind="seat", target=f"seat:{n}", facts={"player": leaver.pk})
    return leaver


def stand_by(path, done, longest):
    database = sqlite3.connect(path, timeout=120, isolation_level=None)
    while not done.wait(0.02):
        asked = time.perf_counter()
        database.executescript("BEGIN IMMEDIATE; COMMIT")
        longest.value = max(longest.value, time.perf_counter() - asked)


def main(games=1000):
    woken, held = [], []
    app.send_task = lambda name, args=(): woken.append(name)
    call_command("migrate", verbosity=0)
    leaver, done, longest = stock(games), Event(), Value("d")
    bystander = Process(target=stand_by, args=(connection.settings_dict["NAME"], done, longest))
    bystander.start()

    def time_writes(execute, sql, *rest):
        alone, began = not connection.in_atomic_block, time.process_time()
        result = execute(sql, *rest)
        if sql.startswith("BEGIN"):
            opened.append(began)
        elif alone and not sql.startswith("SELECT"):
            held.append(time.process_time() - began)
        return result

    def commit(really=connection.commit):
        really()
        held.append(time.process_time() - opened.pop())

    opened, connection.commit, start = [], commit, time.process_time()
    with connection.execute_wrapper(time_writes):
        account_deletion.delete_account(leaver, timezone.now())
        while "games.finish_deletions" in woken:
            woken.clear()
            app.tasks["games.finish_deletions"].run()
    done.set()
    bystander.join()
    assert players.find("ada@example.org") is None
    print(f"{len(held)} write transactions, the longest {max(held):.3f} s of CPU")
    print(f"{time.process_time() - start:.1f} s of CPU in all")
    print(f"a bystander waited at most {longest.value:.2f} s by the clock")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
