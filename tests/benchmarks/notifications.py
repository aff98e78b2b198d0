"""Whether a hanging channel delays the others, when many turns open at once.

    python -m tests.benchmarks.notifications [TURNS] [ROUNDS]

Each player has a push subscription or a chat app, and also a webhook. The real sender, with its
real time limits, sends to stand-ins on loopback. Runs in which the webhooks hang alternate with
runs in which nobody has one, which is the quickest that the others can be.
"""

import os
import statistics
import sys
import time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.apps import apps as installed  # noqa: E402
from django.conf import settings  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import Player  # noqa: E402
from games.lobby import creation, joining  # noqa: E402
from games.pace import Pace  # noqa: E402
from notifications import chat_addresses, destinations, sending  # noqa: E402
from notifications.models import Delivery, Destination  # noqa: E402
from notifications.push import vapid  # noqa: E402
from rally.celery import app  # noqa: E402
from tests.support.chat_services import SERVICES, Webhook  # noqa: E402
from tests.support.internet import HANG  # noqa: E402
from tests.support.push_service import PushService  # noqa: E402

SEATS = 8
APPS = ("discord", "slack", "telegram", "ntfy")


@transaction.atomic
def open_turns(turns):
    push, apps = PushService(), [SERVICES[name]() for name in APPS]
    people = Player.objects.bulk_create(
        Player(email=f"{n}@example.org", name=f"P{n}", quiet_from=None) for n in range(turns)
    )
    urls = [chat_addresses.read(people[0], service.address) for service in apps]
    site_key, rows = vapid.public_key(), []
    for n, player in enumerate(people):
        if n % 5 < len(urls):
            own = {"channel": urls[n % 5].channel, "address": urls[n % 5].url}
        else:
            device = push.device(site_key)
            own = {"channel": "push", "address": device.endpoint, "keys": device.keys}
        # Each run gives the webhooks their address.
        rows += [Destination(owner=player, **each) for each in (own, {"channel": "webhook"})]
    Destination.objects.bulk_create(rows)
    for first in range(0, turns, SEATS):
        seats = [joining.SeatRequest(player=player) for player in people[first : first + SEATS]]
        now = timezone.now()
        creation.create(
            None, title="steampunk-rally", options={}, seats=seats, pace=Pace(24), now=now
        )
    return [push, *apps]


def run(servers, turns, *, hanging):
    """Seconds by the clock and of CPU, until the others have had every turn."""
    webhook = Webhook()
    webhook.always = HANG
    Destination.objects.update(**destinations.WORKING)
    Destination.objects.filter(channel="webhook").update(address=webhook.address)
    Delivery.objects.update(status="waiting", due_at=timezone.now())
    if not hanging:
        Delivery.objects.filter(destination__channel="webhook").update(status="dropped")
    for server in servers:
        server.requests.clear()
    start, took = (time.perf_counter(), time.process_time()), []

    def is_done():
        if not took and sum(len(server.requests) for server in servers) >= turns:
            took.extend((time.perf_counter() - start[0], time.process_time() - start[1]))
            webhook.stopping.set()
        return bool(took)

    sending.send_due(is_done)
    webhook.stop()
    assert Delivery.objects.filter(status="sent").count() == turns
    assert bool(webhook.requests) == hanging
    return took


def main(turns=1000, rounds=3):
    app.send_task = lambda *args: None
    settings.RALLY_WEBHOOK_HOSTS = {("127.0.0.1", None)}
    settings.MIGRATION_MODULES = dict.fromkeys(installed.app_configs)
    call_command("migrate", run_syncdb=True, verbosity=0)
    servers = open_turns(turns)
    import pywebpush  # noqa: F401  Or the first run would pay for it.

    ratios = []
    for n in range(rounds):
        order = (False, True) if n % 2 == 0 else (True, False)
        took = {hanging: run(servers, turns, hanging=hanging) for hanging in order}
        (usual, usual_cpu), (hung, hung_cpu) = took[False], took[True]
        ratios.append((hung / usual, hung_cpu / usual_cpu))
        print(
            f"Usual {usual:.1f} s (CPU {usual_cpu:.1f}), hanging {hung:.1f} s (CPU {hung_cpu:.1f})",
            flush=True,
        )
    clock, cpu = map(statistics.median, zip(*ratios, strict=True))
    print(f"{turns} turns, median ratio: {clock:.2f} by the clock, {cpu:.2f} by CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
