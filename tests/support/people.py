"""Players of the site in this process, and games to start from. A pytest plugin."""

import email
import email.policy
import json

import pytest
from django.test import Client

from accounts import players
from accounts.auth import api_tokens
from games import stored
from games.engines import registry
from games.engines.core import snapshots
from games.engines.steam_works.rules.state import Device
from games.models import Game
from mailroom.inbound import inbox
from mailroom.models import LocalMail
from tests.support.replying import answer


class Person:
    """A player with a browser, an API token and a mailbox. Tasks run after each thing they do."""

    def __init__(self, name, worker, *, account=True):
        self.email, self.worker = f"{name.lower()}@example.org", worker
        self.browser = Client()
        if account:
            self.player = players.get_or_create_verified(self.email, name)
            self.token = api_tokens.issue(self.player)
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

    def newest_mails(self, kind=None):
        return self._mails(kind, "-pk")

    def mail(self, kind=None):
        latest = next(self.newest_mails(kind), None)
        assert latest is not None, f"{self.email} has no {kind or 'such'} mail."
        return latest

    def reply(self, text, to=None, *, run=True, **how):
        """Answer a mail, by default the latest, and give the latest mail afterwards."""
        reply = answer(to or self.mail(), text, **how)
        inbox.receive(reply.as_bytes(), recipients=[reply["To"]], sender=self.email)
        if run:
            self.worker.run()
        return self.mail()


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


def express_game(host, *others, **options):
    """An express race at its first turn, which is setting up."""
    game = host.host(*others, options={"express": "on", **options}, public=True)
    for other in others:
        if not isinstance(other, str):
            other.api("POST", f"games/{game.pk}/join")
    game.refresh_from_db()
    return game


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


def sit(host, *others, **body):
    """With two devices of the host's: 1a gives money, and 2a draws blind."""
    made = host.api("POST", "games", host.table_with(*others) | {"title": "steam-works"} | body)
    for other in others:
        if not isinstance(other, str):
            other.api("POST", f"games/{made.json()['id']}/join", run=False)
    game = Game.objects.get(pk=made.json()["id"])
    phase, workshop = game.phases.get(), stored.engine(game).content.workshop
    state = stored.engine(game).setup(game.options, len(others) + 1, "the same deal each time")
    for tiles in (("clockwork", "monetiser"), ("electrical", "turbine")):
        state.works.devices.append(Device(0, workshop.builds(tiles).all[0]))
    phase.state = snapshots.dump(registry.find(game.title), state)
    phase.save()
    host.worker.run()
    return game
