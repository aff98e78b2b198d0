"""The longest write transaction of each large act in a league, on SQLite.

python -m tests.benchmarks.event_writes [ENTRANTS [ROUNDS]]

Times are the processor's, so that other work on the machine does not count.
"""

import os
import sys
import time
from contextlib import contextmanager

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import Player  # noqa: E402
from games.engines import registry  # noqa: E402
from rally.celery import app  # noqa: E402
from tournaments import sweeps  # noqa: E402
from tournaments.forms import TournamentForm  # noqa: E402
from tournaments.models import Entrant, Round, Table, Tournament  # noqa: E402

held = []


def time_transactions():
    switch, began = connection.set_autocommit, [0.0]

    def timed(on, **how):
        switch(on, **how)
        began[0] = began[0] if on else time.process_time()

    def commit(plain=connection.commit):
        plain()
        held.append(time.process_time() - began[0])

    connection.set_autocommit, connection.commit = timed, commit


@contextmanager
def measured(act):
    held.clear()
    began = time.process_time()
    yield
    whole = time.process_time() - began
    print(
        f"{act:<28}{max(held, default=0):>8.2f} s longest write{whole:>8.2f} s in all", flush=True
    )


def browser_of(player):
    browser = Client(SERVER_NAME="localhost")
    browser.force_login(player)
    return browser


def league(organiser, people, rounds, name):
    terms = {"name": name, "format": "league", "round_count": rounds, "has_final": False}
    data = TournamentForm(registry.DEFAULT, organiser, None, None).defaults() | terms
    form = TournamentForm(registry.DEFAULT, organiser, data | {"capacity": len(people) + 1}, None)
    assert form.is_valid(), form.errors
    event = form.create()
    entered = {"tournament": event, "status": "entered", "checked_in": True}
    Entrant.objects.bulk_create(Entrant(player=player, **entered) for player in people)
    return event


def main(entrants=2000, rounds=20):
    call_command("migrate", verbosity=0)
    app.send_task = lambda *args, **how: None
    host, late, *people = Player.objects.bulk_create(
        Player(email=f"p{n}@example.org", name=f"P{n}") for n in range(entrants + 1)
    )
    event, organiser = league(host, people, rounds, "League"), browser_of(host)
    time_transactions()

    def post(path, **fields):
        url = f"{event.get_absolute_url()}dashboard/{path}"
        page = organiser.post(url, {"why": "Because", **fields}, follow=True)
        assert 'class="notice success' in page.text, (path, fields, page.status_code)

    def sweep():
        sweeps.sweep(timezone.now())
        assert not Tournament.objects.exclude(fault="").exists()

    def publish():
        post("seating/", action="publish", round=event.rounds.filter(status="draft")[0].pk)

    with measured("Importing a list"):
        post("import/", confirm="1", text="\n".join(f"i{n}@example.org I" for n in range(entrants)))
    for action in ("check-in", "announce", "start"):
        with measured(action.capitalize()):
            post("act/", action=action, sure="start")
    with measured("A late entry"):
        browser_of(late).post(f"{event.get_absolute_url()}entry/", {"action": "enter"})
    with measured("Looking at its seating"):
        organiser.get(f"{event.get_absolute_url()}dashboard/seating/")
    with measured("Publishing a round"):
        publish()
    with measured("Opening its tables"):
        while Table.objects.filter(round__status="running", game=None).exists():
            sweep()
    with measured("The hourly round-up"):
        Tournament.objects.update(look_at=timezone.now())
        sweep()
    with measured("Putting back the hard end"):
        post("act/", action="hard-end", days="1")
    with measured("Calling it off"):
        post("organisers/", action="cancel", sure="cancel")
        for _ in range(entrants // 50):
            sweep()
    event = league(host, people, rounds, "Another")
    post("act/", action="start", sure="start")
    Round.objects.filter(tournament=event).update(status="finished")
    with measured("Finishing"):
        sweep()
    assert Tournament.objects.get(pk=event.pk).status == "finished"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
