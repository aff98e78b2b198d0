import email
import email.policy
import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import players, tokens
from games import tasks
from games.models import Game, Hand, Heartbeat
from mailroom import tasks as mail_tasks
from mailroom.inbound import inbox
from mailroom.models import LocalMail, OutgoingMail
from tests.replying import answer


class Person:
    """A player with a browser, an API token and a mailbox. Tasks run after each thing they do."""

    def __init__(self, name, worker, *, account=True):
        self.email, self.worker = f"{name.lower()}@example.org", worker
        self.browser = Client()
        if account:
            self.player = players.get_or_create_verified(self.email, name)
            self.token = tokens.issue(self.player)
            self.browser.force_login(self.player)

    def api(self, method, path, body=None, *, run=True, **headers):
        response = Client().generic(
            method,
            f"/api/v1/{path}",
            "" if body is None else json.dumps(body),
            "application/json",
            headers={"Authorization": f"Bearer {self.token}", **headers},
        )
        if run:
            self.worker.run()
        return response

    def table_with(self, *others):
        seats = [{"bot": o} if isinstance(o, str) else {"player": o.email} for o in (self, *others)]
        return {"title": "steampunk-rally", "seats": seats}

    def host(self, *others, **body):
        made = self.api("POST", "games", self.table_with(*others) | body)
        assert made.status_code == 201, made.content
        return Game.objects.get(pk=made.json()["id"])

    def sees(self, game):
        return self.api("GET", f"games/{game.pk}").json()

    def order(self, game, text, *, run=True, **body):
        body = {"phase": self.sees(game)["phase"], "text": text, **body}
        return self.api("POST", f"games/{game.pk}/orders", body, run=run)

    def click(self, game, text, *, field="text", htmx=True, **shown):
        seen = self.sees(game)
        form = {"phase": seen["phase"], "revision": seen["revision"], field: text, **shown}
        headers = {"HX-Request": "true"} if htmx else {}
        response = self.browser.post(f"/g/{game.name}/orders/", form, headers=headers, follow=True)
        self.worker.run()
        return response

    def _mails(self, kind, order):
        rows = LocalMail.objects.filter(to=self.email).order_by(order).values_list("raw", flat=True)
        found = (email.message_from_bytes(bytes(raw), policy=email.policy.default) for raw in rows)
        return (mail for mail in found if kind in (None, mail["X-Rally-Kind"]))

    def mails(self, kind=None):
        return list(self._mails(kind, "pk"))

    def mail(self, kind=None):
        latest = next(self._mails(kind, "-pk"), None)
        assert latest is not None, f"{self.email} has no {kind or 'such'} mail."
        return latest

    def reply(self, text, to=None, *, run=True, **how):
        """Answer a mail, by default the latest, and give the latest mail afterwards."""
        reply = answer(to or self.mail(), text, **how)
        inbox.receive(reply.as_bytes(), recipients=[reply["To"]], sender=self.email)
        if run:
            self.worker.run()
        return self.mail()


class Calendar:
    """Time that stands still until told, and then stops wherever the site has work to do."""

    def __init__(self, traveller, worker):
        self._traveller, self._worker = traveller, worker

    def wait(self, **span):
        self.wait_until(timezone.now() + timedelta(**span))
        self._move_to(timezone.now())
        self.tick()

    def wait_until(self, end):
        hands = Hand.objects.filter(awaited=True).values_list("due_at").exclude(due_at=None)
        mails = OutgoingMail.objects.filter(status="waiting").values_list("due_at")
        first_due = hands.union(mails, all=True).order_by("due_at")[:1]
        while due := list(first_due.all()):
            if (when := max(due[0][0], timezone.now() + timedelta(seconds=15))) > end:
                break
            self._move_to(when)
            self.tick()
        self._traveller.move_to(end)

    def _move_to(self, when):
        self._traveller.move_to(when)
        # The real clock has ticked all the while, with nothing to do.
        Heartbeat(pk=1, at=when).save()

    def skip(self, **span):
        """The site is down for so long, and has not yet started again."""
        self._traveller.shift(timedelta(**span))

    def tick(self):
        tasks.clock()
        mail_tasks.send()
        self._worker.run()


MONDAY = datetime(2027, 3, 1, 12, tzinfo=UTC)


@pytest.fixture
def calendar(worker):
    """Starts at noon UTC on a Monday. Name it first, so that games are made in its time."""
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield Calendar(traveller, worker)


@pytest.fixture
def person(worker):
    return lambda name, **how: Person(name, worker, **how)


@pytest.fixture
def ada(person):
    return person("Ada")


@pytest.fixture
def bea(person):
    return person("Bea")


def seat_up(host, *others, mail=False, **body):
    """A game at its first pick. People are Marconi, Curie and Tesla, in that order."""
    worker, waits = host.worker, "" if mail else "mailroom."
    people = [host, *(other for other in others if not isinstance(other, str))]

    def post(one, path, body=None):
        answer = one.api("POST", path, body, run=False)
        worker.run(but=waits)
        return answer.json()

    game = post(host, "games", host.table_with(*others) | body)["id"]
    for other in people[1:]:
        post(other, f"games/{game}/join")
    for one, inventor in zip(people, ("marconi", "curie", "tesla"), strict=False):
        order = {"phase": 1, "text": f"inventor {inventor}"}
        assert post(one, f"games/{game}/orders", order)["submitted"]
    # A bot that wanted one of those inventors has chosen again by now.
    worker.run()
    return Game.objects.get(pk=game)


def play_until(game, people, label, *, mail=False):
    """Everyone plays `auto` until the phase with this label. Mail on the way is slow to draw."""
    by_id, worker = {one.player.pk: one for one in people}, people[0].worker
    while (phase := game.phases.latest("number")).label != label:
        due = phase.hands.filter(awaited=True, seat__player__in=by_id, seat__bot="")
        one = by_id[due.values_list("seat__player", flat=True)[0]]
        one.api(
            "POST", f"games/{game.pk}/orders", {"phase": phase.number, "text": "auto"}, run=False
        )
        worker.run(but="" if mail else "mailroom.")
    worker.run()
    game.refresh_from_db()


@pytest.fixture
def game(ada, bea):
    return seat_up(ada, bea)


@pytest.fixture
def race(ada, bea, game):
    """The first Race, with three cards' dice in each pool, and cogs so that no turn ends itself."""
    for reward in ("dice", "dice", "dice", "cogs"):
        for one in (ada, bea):
            order = {"phase": game.phases.count(), "text": f"sell a {reward}"}
            one.api("POST", f"games/{game.pk}/orders", order, run=False)
        ada.worker.run(but="mailroom.")
    ada.worker.run()
    game.refresh_from_db()
    return game
