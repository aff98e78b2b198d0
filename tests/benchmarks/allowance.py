"""How long a mailbox's allowance lasts, in simulated time.

python -m tests.benchmarks.allowance SCENE [--per-day N] [--per-hour N]

games     the mails that one four-person game of each kind sends, with no allowance
races     six races among 24 people, who answer each turn mail within 40 minutes, for two days
maker     one player makes all the games that the site lets them, inviting seven people to each
visitor   one visitor asks for a code for a new address every 25 seconds, for four hours
"""

import argparse
import os
import random
from collections import Counter
from datetime import timedelta
from itertools import pairwise

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()

import time_machine
from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.models import Game, Hand, Heartbeat, Order
from mailroom.models import LocalMail, OutgoingMail
from tests.benchmarks.mail_length import NAMES, TABLES, newcomer, play, start_site
from tests.support.calendar import MONDAY, Calendar
from tests.support.people import Person

HOUR = timedelta(hours=1)
SENT = OutgoingMail.objects.filter(status="sent").order_by("finished_at")


def games(worker, calendar):
    settings.RALLY_MAIL_PER_DAY = settings.RALLY_MAIL_PER_HOUR = 0
    for table in TABLES:
        people = [newcomer(name, table, worker) for name in NAMES]
        game = play(people, table)
        calendar.wait(minutes=1)
        kinds = Counter(mail["X-Rally-Kind"] for one in people for mail in one.mails())
        print(table, f"{game.phases.count()} phases, {kinds.total()} mails", dict(kinds))


def races(worker, calendar):
    people = [Person(f"P{number}", worker) for number in range(24)]
    for host, *guests in zip(*[iter(people)] * 4, strict=True):
        game = host.host(*guests)
        for guest in guests:
            guest.api("POST", f"games/{game.pk}/join")
    chance, answered, plans = random.Random(1), {}, {}
    while (now := step(calendar, minutes=5)) < MONDAY + 48 * HOUR:
        for one in people:
            asking = LocalMail.objects.filter(to=one.email, subject__icontains="your move")
            latest = asking.order_by("pk").values_list("pk", flat=True).last()
            if latest == answered.get(one):
                continue
            if plans.setdefault(one, now + timedelta(minutes=chance.uniform(0, 35))) <= now:
                answered[one] = latest
                del plans[one]
                mail = next(m for m in one.mails()[::-1] if "your move" in m["Subject"].lower())
                one.reply("auto", to=mail)
    times = [*SENT.values_list("finished_at", flat=True), now]
    print("Mails in each 4 hours:", *blocks(times[:-1], 4 * HOUR, 12))
    print("Kinds:", dict(Counter(SENT.values_list("kind", flat=True))))
    print("Longest silence:", max(later - time for time, later in pairwise(times)))
    print("Turns played by mail:", Order.objects.filter(channel="mail").count())
    print("Turns missed:", Order.objects.filter(channel="deadline").count())
    print("Turns awaited:", Hand.objects.filter(awaited=True).count())


def maker(worker, calendar):
    host, known = Person("Host", worker), [Person(f"P{number}", worker) for number in range(7)]
    while host.api("POST", "games", host.table_with(*known)).status_code == 201:
        step(calendar, seconds=1)
    while host.api("POST", "games", host.table_with("steady")).status_code == 201:
        step(calendar, seconds=1)
    print(f"{Game.objects.count()} games sent {SENT.count()} mails by {timezone.now() - MONDAY}")
    bystanders(worker, calendar)


def visitor(worker, calendar):
    number = 0
    while step(calendar, seconds=25) < MONDAY + 4 * HOUR:
        number += 1
        Client().post(reverse("account_login"), {"email": f"nobody{number}@example.org"})
    print(f"{number} requests sent {SENT.count()} codes")
    bystanders(worker, calendar)


def bystanders(worker, calendar):
    ada, bea = Person("Ada", worker), Person("Bea", worker, account=False)
    ada.host(bea)
    ada.host("steady")
    Client(REMOTE_ADDR="192.0.2.1").post(reverse("account_login"), {"email": "new@example.org"})
    step(calendar, minutes=1)
    for what, to in (("turn", ada.email), ("invitation", bea.email), ("code", "new@example.org")):
        print(f"A bystander's {what}:", "sent" if SENT.filter(to=to).exists() else "waits")


def blocks(times, length, count):
    counts = Counter((time - MONDAY) // length for time in times)
    return [counts[block] for block in range(count)]


def step(calendar, **span):
    calendar.skip(**span)
    Heartbeat(pk=1, at=timezone.now()).save()
    calendar.tick()
    return timezone.now()


def main():
    scenes = {scene.__name__: scene for scene in (games, races, maker, visitor)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scene", choices=scenes)
    parser.add_argument("--per-day", type=int, default=400)
    parser.add_argument("--per-hour", type=int, default=200)
    asked = parser.parse_args()
    settings.RALLY_MAIL_PER_DAY, settings.RALLY_MAIL_PER_HOUR = asked.per_day, asked.per_hour
    with time_machine.travel(MONDAY, tick=False) as traveller:
        worker, secrets = start_site()
        secrets.seed(asked.scene)
        scenes[asked.scene](worker, Calendar(traveller, worker))


if __name__ == "__main__":
    main()
