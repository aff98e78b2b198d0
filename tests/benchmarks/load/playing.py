"""The rows that are measured on games in play. Each pair is one wait of every game.

So no page is asked for twice, and every order is a real turn in a new position.
"""

import html
import json
import re
from functools import partial
from statistics import quantiles
from time import perf_counter, sleep
from urllib.parse import urlencode

import psycopg
import redis
from django.utils import timezone

from mailroom.models import OutgoingMail
from tests.benchmarks.load import client, floors, stock
from tests.benchmarks.load.client import rate, request
from tests.benchmarks.load.figures import Row
from tests.support.servers import PATIENCE, wait_for

POLLS = 3
# PostgreSQL passes a notification on when its transaction commits.
ANNOUNCE = """
CREATE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN NOTIFY opened; RETURN NULL; END';
CREATE TRIGGER announce AFTER INSERT ON games_phase EXECUTE FUNCTION announce();
LISTEN opened;
"""


class Playing:
    def __init__(self, site, people, games):
        self.people, self.games = people, games
        port = int(site.env["RALLY_PORT"])
        self.connections = [client.Connection(port) for _ in range(client.CLIENTS)]
        self.redis = redis.Redis.from_url(site.env["REDIS_URL"])
        self.database = psycopg.connect(site.env["DATABASE_URL"], autocommit=True)
        self.database.execute(ANNOUNCE)
        self.start_again()

    def start_again(self):
        self.poll = Row("A poll with no news", "a second", least=0.8)
        self.page = Row("A mid-game race page", "a second", least=0.25)
        self.order = Row("An order", "a second", least=0.3)
        self.click = Row("An order from the page, with the table redrawn", "a second")
        self.phase = Row("Last order to next phase, p95", "ms", most=4.5)
        self.rows = [self.poll, self.page, self.order, self.click, self.phase]

    def close(self):
        self.database.execute("DROP FUNCTION announce CASCADE")
        for opened in (*self.connections, self.database):
            opened.close()

    def one_wait(self):
        tables = [turns for game in self.games if (turns := stock.turns(game))]
        self._look([hand.seat for turns in tables for hand, _ in turns])
        # The floor of a write asks for no sign-in, though an order does.
        early = [turn for turns in tables for turn in turns[1:-1]]
        writes = [request(f"/floor/write/{n % len(tables)}", {}, b"") for n in range(len(early))]
        self._compare(self.order, writes, [self._by_api(*turn) for turn in early], 200)
        clicks = [self._by_page(*turns[0]) for turns in tables if len(turns) > 1]
        self._compare(self.click, writes, clicks, 200)
        self._close([self._by_api(*turns[-1]) for turns in tables])

    def _look(self, seats):
        def visit(seat, path):
            return request(path, self.people[seat.player].browser)

        bare = [visit(seat, f"/floor/select/{n % len(self.games)}") for n, seat in enumerate(seats)]
        pages = [visit(seat, seat.game.get_absolute_url()) for seat in seats]
        self._compare(self.page, bare * POLLS, pages, 200)
        polls = [
            visit(seat, html.unescape(_poller(self.connections[0].ask(page))))
            for seat, page in zip(seats, pages, strict=True)
        ]
        self._compare(self.poll, bare * POLLS, polls * POLLS, 204)

    def _compare(self, row, floor, work, status):
        at = partial(rate, self.connections)
        row.measure(partial(at, floor, 204), partial(at, work, status))

    def _by_api(self, hand, message):
        body = {"phase": message.phase, "revision": 0, "text": _text(message)}
        headers = self.people[hand.seat.player].program | {"Content-Type": "application/json"}
        path = f"/api/v1/games/{hand.seat.game_id}/orders"
        return request(path, headers, json.dumps(body).encode())

    def _by_page(self, hand, message):
        body = urlencode({"phase": message.phase, "revision": 0, "text": _text(message)})
        form = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        path = f"{hand.seat.game.get_absolute_url()}orders/"
        return request(path, self.people[hand.seat.player].browser | form, body.encode())

    def _close(self, last_orders):
        floor, work = [], []
        for number, order in enumerate(last_orders):
            bare = request(f"/floor/wake/{number}", {}, b"")
            floor.append(self._time(bare, 204, lambda: self.redis.blpop(floors.ANSWERS, PATIENCE)))
            work.append(self._time(order, 200, self._next_phase))
        self.phase.pairs.append((_p95(floor), _p95(work)))

    def _time(self, raw, status, arrival):
        wait_for(_no_mail_is_due, "the outbox to empty")
        sleep(0.01)
        began = perf_counter()
        self.connections[0].send(raw)
        assert arrival()
        took = perf_counter() - began
        self.connections[0].answer(status)
        return took * 1000

    def _next_phase(self):
        return list(self.database.notifies(timeout=PATIENCE, stop_after=1))


def _no_mail_is_due():
    due = OutgoingMail.objects.filter(status="waiting", due_at__lte=timezone.now())
    return not due.exists()


def _poller(page):
    return re.search(r'id="poller"\s+hx-get="([^"]+)', page.decode())[1]


def _text(message):
    return "\n".join(message.reading.transcript)


def _p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]
