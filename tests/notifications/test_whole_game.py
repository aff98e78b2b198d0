"""Every channel gets a whole game's notices exactly once, whatever goes wrong on the way."""

import sqlite3
from contextlib import closing, suppress
from itertools import cycle

import pytest
from django.utils import timezone

from games.models import Game
from notifications import guard, sending
from notifications.models import Delivery
from notifications.outbound.flights import Flights
from tests.support.chat_services import Webhook
from tests.support.internet import HANG, Reply
from tests.support.servers import wait_for
from tests.support.sites import shell

FAULTS = {"429": Reply(429, headers={"Retry-After": 90}), "5xx": Reply(503), "hang": HANG}


class Killed(BaseException):
    """Nothing in the site catches it, so the worker just stops."""


def kill(*args):
    raise Killed


@pytest.mark.slow(reason="whole games")
def test_each_notice_arrives_once_and_in_order_on_every_channel(
    calendar, ada, bea, worker, every_channel, pager, short_races, monkeypatch
):
    short_races(1)
    stand_ins, faults, met = every_channel(ada), cycle([*FAULTS, "kill"]), set()
    sound = pager(ada.player)

    def deliver_despite_a_fault():
        worker.run(but="notifications.")
        due = Delivery.objects.filter(status="waiting", due_at__lte=timezone.now())
        if not due.all():
            return
        met.add(fault := next(faults))
        with monkeypatch.context() as patch:
            patch.setattr(Flights, "start", kill if fault == "kill" else Flights.start)
            patch.setattr(guard, "SECONDS", 0.3 if fault == "hang" else guard.SECONDS)
            for stand_in in stand_ins.values():
                stand_in.server.script += [FAULTS[fault]] if fault in FAULTS else []
            while due.all():
                with suppress(Killed):
                    sending.send_due()
        assert Delivery.objects.filter(status="waiting").count() >= len(stand_ins)
        calendar.wait(minutes=5)

    def call(one, path, body=None):
        answer = one.api("POST", path, body, run=False)
        deliver_despite_a_fault()
        return answer.json()

    game = Game.objects.get(pk=call(bea, "games", bea.table_with(ada))["id"])
    orders = f"games/{game.pk}/orders"
    call(ada, f"games/{game.pk}/join")
    call(bea, orders, {"phase": 1, "text": "say Good luck"})
    calendar.wait(hours=21)
    turns = set()
    while hand := game.phases.latest("number").hands.filter(awaited=True).last():
        one = ada if hand.seat.player == ada.player else bea
        turns |= {hand.phase.number} if one is ada else set()
        call(one, orders, {"phase": hand.phase.number, "text": "auto"})

    later_turns = ["turn"] * (len(turns) - 1)
    assert sound.kinds == ["invitation", "turn", "chat", "reminder", *later_turns, "result"]
    assert met == {*FAULTS, "kill"}
    for name, stand_in in stand_ins.items():
        assert len(stand_in.texts()) == len(sound.messages), name
        for text, message in zip(stand_in.texts(), sound.messages, strict=True):
            assert all(str(line) in text for line in (message.title, *message.lines)), name
    assert len(ada.mails("turn")) == len(turns)
    assert [len(ada.mails(kind)) for kind in ("invitation", "reminder", "result")] == [1, 1, 1]


@pytest.fixture
def webhook():
    server = Webhook()
    yield server
    server.stop()


def test_a_real_site_killed_in_mid_request_delivers_after_it_starts_again(migrated_site, webhook):
    site = migrated_site(RALLY_WEBHOOK_HOSTS="127.0.0.1", RALLY_SWEEP_SECONDS=0.2)
    shell(
        site,
        "from accounts import players; from notifications import destinations as d\n"
        "ada = players.get_or_create_verified('ada@example.org')\n"
        f"d.send_test(d.add(ada, 'webhook', '{webhook.address}'))",
    )
    webhook.script.append(HANG)
    site.start()
    wait_for(lambda: webhook.requests, "the first request")
    site.kill()
    path = site.folder / "data" / "rally.sqlite3"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE notifications_delivery SET due_at = '2000-01-01'")  # the lease
        site.start()
        sent = "SELECT 1 FROM notifications_delivery WHERE status = 'sent'"
        wait_for(lambda: database.execute(sent).fetchall(), "the delivery")
    assert (len(webhook.requests), len(webhook.posts)) == (2, 1)
    assert "Sesame" not in site.log()
