"""How many words a first-time player's turn mails hold.

python -m tests.benchmarks.mail_length [--games N] [--people N] [--only TABLE] [--write FOLDER]

Each game has four seats, with steady bots in those that no person takes. Every person is new to
the site, and answers each turn mail with "auto". The count is of the whole text part, split at
white space, in turn mails from round 2.
"""

import argparse
import os
from pathlib import Path
from statistics import median
from unittest.mock import patch

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

from django.core.management import call_command
from django.test.utils import setup_test_environment

from games.models import Game
from games.queries import history
from rally.celery import app
from tests.support.deals import DRAWN_IN, Secrets
from tests.support.people import Person
from tests.support.replying import html_of, text_of
from tests.support.worker import Worker

SEATS = 4
NAMES = ("Ada", "Bea", "Cy", "Dot")
TABLES = {
    "classic": {"title": "steampunk-rally"},
    "fusion": {
        "title": "steampunk-rally",
        "options": {"edition": "fusion", "events": "on", "projects": "on"},
    },
    "express": {"title": "steampunk-rally", "options": {"express": "on"}},
    "works": {"title": "steam-works"},
}


def play(people, table, last_round=None):
    """Play a game by mail to its end, or to the end of a round."""
    host, *guests = people
    game = host.host(*guests, *["steady"] * (SEATS - len(people)), **TABLES[table])
    for guest in guests:
        guest.reply("join")
    by_id = {one.player.pk: one for one in people}
    while True:
        game.refresh_from_db()
        phase = game.phases.latest("number")
        past_it = last_round and history.round_of(game, phase) > last_round
        if past_it or game.status != Game.Status.RUNNING:
            return game
        hand = phase.hands.filter(awaited=True, seat__bot="").first()
        assert hand, f"{game} is stuck at {phase.label}: {game.fault}"
        (one := by_id[hand.seat.player_id]).reply("auto")
        hand.refresh_from_db()
        assert not hand.awaited, f"{phase.label} is not played:\n{text_of(one.mail())}"


def lengths(people, game):
    """The words in each turn mail from round 2."""
    later = {str(p.number) for p in game.phases.all() if history.round_of(game, p) >= 2}
    mails = (mail for one in people for mail in one.mails("turn"))
    return [len(text_of(mail).split()) for mail in mails if mail["X-Rally-Phase"] in later]


def write(one, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for number, mail in enumerate(one.mails(), 1):
        name = f"{number:03}-{mail['X-Rally-Kind']}"
        (folder / f"{name}.txt").write_text(text_of(mail), encoding="utf-8")
        (folder / f"{name}.html").write_text(html_of(mail), encoding="utf-8")


def measure(worker, secrets, table, asked):
    counts = []
    for number in range(1, asked.games + 1):
        secrets.seed(f"{table}/{number}")
        people = [newcomer(name, f"{table}{number}", worker) for name in NAMES[: asked.people]]
        counts += lengths(people, play(people, table))
        if asked.write:
            write(people[0], asked.write / f"{table}-{number}")
    return counts


def newcomer(name, tag, worker):
    one = Person(f"{name}.{tag}", worker)
    one.player.name = name
    one.player.save()
    return one


def start_site():
    """In this process, on an empty database. Gives its worker, and what deals its games."""
    setup_test_environment(debug=False)
    call_command("migrate", verbosity=0)
    app.loader.import_default_modules()
    worker, secrets = Worker(), Secrets()
    patch.object(app, "send_task", worker.send_task).start()
    for module in DRAWN_IN:
        patch(f"{module}.secrets", secrets).start()
    return worker, secrets


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=3, help="of each table (default 3)")
    parser.add_argument("--people", type=int, default=1, choices=range(1, SEATS + 1))
    parser.add_argument("--only", choices=TABLES, action="append")
    parser.add_argument("--write", type=Path, help="a folder for the first person's mails")
    asked = parser.parse_args()
    worker, secrets = start_site()
    print(f"{'Table':10}{'Mails':>7}{'Median':>8}{'Largest':>9}")
    for table in asked.only or TABLES:
        counts = measure(worker, secrets, table, asked)
        print(f"{table:10}{len(counts):7}{median(counts):8.0f}{max(counts):9}", flush=True)


if __name__ == "__main__":
    main()
