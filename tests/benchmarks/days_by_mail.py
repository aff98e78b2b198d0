"""How many days a race by mail takes, on the site's own clock and outbox, in simulated time.

python -m tests.benchmarks.days_by_mail [--games N] [--looks 1|2] [--only KIND]

Four people play a classic race at the default pace. Each looks at their mail at habitual times,
drawn anew for each game, and is early or late by chance each day. At a look they answer the newest
mail that asks for something, with "join" or "auto", and look again two minutes later.
"""

import argparse
import heapq
import os
import random
from collections import Counter
from datetime import timedelta
from itertools import count
from statistics import median
from typing import NamedTuple

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

import time_machine
from django.conf import settings
from django.utils import timezone

from games.models import Game, Order
from games.pace import DAY, HOUR
from games.queries.table import table
from tests.benchmarks.mail_length import NAMES, newcomer, start_site
from tests.support.calendar import MONDAY, Calendar

KINDS = {"express": {"express": "on"}, "book": {"express": "off"}}
# By looks a day: the hours between which each habit falls.
HABITS = {1: [(7, 23)], 2: [(7, 12), (17, 23)]}
JITTER = timedelta(minutes=30)  # a standard deviation
SITTING = timedelta(minutes=2)
ANSWERS = {"invitation": "join", "turn": "auto", "reminder": "auto"}
GIVE_UP = 200 * DAY


class Race(NamedTuple):
    days: float  # from the last person's joining
    days_from_invitation: float
    waits: int
    missed: int
    mails: Counter
    estimate: str


def looks(chance, a_day, after):
    """The times at which one person looks in, without end."""
    habits = [chance.uniform(*hours) * HOUR for hours in HABITS[a_day]]
    midnight = after.replace(hour=0, minute=0, second=0, microsecond=0)
    for day in count():
        for habit in habits:
            if (when := midnight + day * DAY + habit + chance.gauss(0, 1) * JITTER) > after:
                yield when


def answer_mail(one, answered):
    """Whether there was anything to answer. People know only what their mail tells them."""
    mail = next((m for m in one.newest_mails() if m["X-Rally-Kind"] in ANSWERS), None)
    if mail is None or mail["Message-ID"] in answered:
        return False
    answered.add(mail["Message-ID"])
    one.reply(ANSWERS[mail["X-Rally-Kind"]], to=mail)
    return True


def race(people, calendar, chance, *, options, a_day):
    habits = [looks(random.Random(chance.random()), a_day, timezone.now()) for _ in people]
    calendar.wait_until(next(habits[0]))
    game, answered = people[0].host(*people[1:], options=options), set()
    coming = sorted((next(habit), number) for number, habit in enumerate(habits))
    while game.status != Game.Status.FINISHED:
        when, number = heapq.heappop(coming)
        assert when < game.created_at + GIVE_UP, f"{game} is stuck: {game.fault}"
        calendar.wait(seconds=max((when - timezone.now()).total_seconds(), 0))
        again = when + SITTING if answer_mail(people[number], answered) else next(habits[number])
        heapq.heappush(coming, (again, number))
        game.refresh_from_db()
    calendar.wait(hours=1)
    return Race(
        days=(game.finished_at - game.phases.earliest("number").opened_at) / DAY,
        days_from_invitation=(game.finished_at - game.created_at) / DAY,
        waits=game.phases.filter(hands__must_act=True).distinct().count(),
        missed=Order.objects.filter(hand__seat__game=game, channel="deadline").count(),
        mails=Counter(mail["X-Rally-Kind"] for one in people for mail in one.mails()),
        estimate=table(game, None).likely_length,
    )


def report(kind, races):
    days = [race.days for race in races]
    kinds = sum((race.mails for race in races), Counter())
    print(f"{kind}, medians of {len(races)} games")
    print(f"  Days: {median(days):.1f} ({min(days):.1f} to {max(days):.1f})")
    print(f"  Days from the invitation: {median(race.days_from_invitation for race in races):.1f}")
    print(f"  Waits: {median(race.waits for race in races):.0f}")
    print(f"  Mails: {median(race.mails.total() for race in races):.0f}")
    print("  Mean of each kind:", {name: round(n / len(races)) for name, n in kinds.items()})
    print(f"  Turns missed in all: {sum(race.missed for race in races)}")
    print(f"  The site says: {races[0].estimate}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=9, help="of each kind (default 9)")
    parser.add_argument("--looks", type=int, default=2, choices=HABITS, help="a day (default 2)")
    parser.add_argument("--only", choices=KINDS, action="append")
    asked = parser.parse_args()
    settings.RALLY_MAIL_PER_DAY = settings.RALLY_MAIL_PER_HOUR = 0
    with time_machine.travel(MONDAY, tick=False) as traveller:
        worker, secrets = start_site()
        calendar = Calendar(traveller, worker)
        for kind in asked.only or KINDS:
            races = []
            for number in range(asked.games):
                secrets.seed(f"{kind}/{number}")
                people = [newcomer(name, f"{kind}{number}", worker) for name in NAMES]
                chance = random.Random(number)
                races.append(race(people, calendar, chance, options=KINDS[kind], a_day=asked.looks))
            report(kind, races)


if __name__ == "__main__":
    main()
