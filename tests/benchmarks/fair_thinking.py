"""How long one player waits for three master bots while another has many such games.

python -m tests.benchmarks.fair_thinking [GAMES]

One thinker, in processor time.
"""

import os
import sys
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from games import tasks  # noqa: E402
from games.models import Hand, Seat  # noqa: E402
from games.play import thinking  # noqa: E402
from rally.celery import app  # noqa: E402
from tests.support.people import Person  # noqa: E402
from tests.support.worker import Worker  # noqa: E402


def at_first_pick(person):
    game = person.host("steady", "steady", "steady")
    while game.phase_number < 2 or not Hand.objects.filter(seat__game=game).last().cards:
        body = {"phase": game.phase_number, "text": "auto"}
        person.api("POST", f"games/{game.pk}/orders", body, run=False)
        tasks.play_bots(game.pk)
        tasks.resolve(game.pk)
        game.refresh_from_db()
    person.worker.queue.clear()
    Seat.objects.filter(game=game).exclude(bot="").update(bot="master")
    return game


def wait_for(game):
    began = time.process_time()
    while Hand.objects.filter(seat__game=game, seat__bot="master", awaited=True).exists():
        thinking.run_next_job(timezone.now())
    return time.process_time() - began


def main(games=40):
    call_command("migrate", verbosity=0)
    settings.ALLOWED_HOSTS.append("testserver")
    app.loader.import_default_modules()
    worker = Worker()
    app.send_task = worker.send_task
    busy, first, second = (Person(name, worker) for name in ("Busy", "First", "Second"))
    print(f"Alone: {wait_for(at_first_pick(first)):.1f} s", flush=True)
    for _ in range(games):
        at_first_pick(busy)
    for _ in range(3):
        thinking.run_next_job(timezone.now())
    worker.queue.clear()
    print(f"Beside {games} games: {wait_for(at_first_pick(second)):.1f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
