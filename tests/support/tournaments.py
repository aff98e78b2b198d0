"""A tournament as a test sees it: through its organiser's pages, with tasks run after each act."""

from urllib.parse import urlencode

from django.utils import timezone
from lxml import html

from accounts import players
from games.models import Channel, Hand
from games.play import orders
from games.play.messages import Message
from games.queries.table import read_orders
from ratings import tasks as rating_tasks
from tournaments import entries, tasks
from tournaments.models import Table, Tournament


class TournamentDriver:
    def __init__(self, organiser, entrants=0, **settings):
        made = organiser.api("POST", "tournaments", {"name": "Spring Cup", **settings})
        assert made.status_code == 201, made.text
        self.organiser, self.worker = organiser, organiser.worker
        self.row = Tournament.objects.get(pk=made.json()["id"])
        self.url = self.row.get_absolute_url()
        self.players = [
            players.get_or_create_verified(f"p{n:03}@example.org", f"P{n:03}")
            for n in range(entrants)
        ]
        for player in self.players:
            entries.enter(self.row, player, timezone.now())

    def sweep(self):
        self.worker.run()
        tasks.sweep()
        rating_tasks.sweep()
        self.worker.run()

    def get(self, path=""):
        return self.organiser.browser.get(f"{self.url}dashboard/{path}").text

    def post(self, path, *, sure="yes", **fields):
        """`sure` answers any "are you sure?". With None, the question's page is returned."""
        browser, url = self.organiser.browser, f"{self.url}dashboard/{path}"
        page = browser.post(url, fields, follow=True)
        while sure and 'id="are-you-sure"' in page.text:
            form = html.fromstring(page.text).get_element_by_id("are-you-sure")
            (button,) = form.xpath(f".//button[@id='{sure}']")
            sent = urlencode([*form.form_values(), (button.get("name"), button.get("value"))])
            page = browser.post(url, sent, "application/x-www-form-urlencoded", follow=True)
        assert page.status_code == 200
        self.sweep()
        return page.text

    def said(self, path, **fields):
        """What the site answers to a form."""
        page = html.fromstring(self.post(path, **fields))
        return " ".join(page.xpath("//main/p[@role='status']/text()"))

    def start(self):
        self.post("act/", action="start")
        return self if self.row.self_starting else self.publish()

    def publish(self):
        self.post("seating/", action="publish", round=self.row.rounds.filter(status="draft")[0].pk)
        return self

    def tables(self, **which):
        tables = Table.objects.filter(round__tournament=self.row, **which)
        return list(tables.select_related("game", "round").order_by("pk"))

    def step(self, *, but=(), mail=True, **which):
        """Everyone who is awaited moves once; False if nobody was."""
        hands = Hand.objects.filter(awaited=True, seat__bot="", **which).exclude(
            seat__player__in=but
        )
        hands = list(hands.select_related("seat__game", "phase"))
        for hand in hands:
            reading, now = read_orders(hand.seat.game, "auto"), timezone.now()
            message = Message(
                reading=reading, channel=Channel.API, phase=hand.phase.number, arrived_at=now
            )
            assert orders.submit(hand.seat, message, now).submitted
        self.worker.run(but="" if mail else "mailroom.")
        return bool(hands)

    def play(self, **how):
        # Only a bot may be awaited just now, as when its player has lost an inventor and left.
        self.worker.run(but="mailroom.")
        while self.step(mail=False, **how):
            pass
        self.sweep()

    def shown(self):
        return self.organiser.api("GET", f"tournaments/{self.row.slug}").json()

    def standing(self, name):
        return next(row for row in self.shown()["standings"] if row["name"] == name)
