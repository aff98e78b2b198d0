"""One game's two people, who carry on through any fault as real ones would.

One uses the page or the API. The other knows only what the mails say. Each tries again until an
order is acknowledged, and never after, and no deadline is reached: a lost order or turn mail
stalls the game.
"""

import smtplib
import time
from collections import defaultdict
from contextlib import suppress
from http.client import HTTPException
from queue import Empty, SimpleQueue
from random import Random
from urllib.parse import urlencode

from tests.support.replying import answer
from tests.support.sites import Visitor

ON_WEB, BY_MAIL = 0, 1
STALL_SECONDS = 120
CSRF = "c" * 32
KINDS = (
    {"title": "steampunk-rally", "options": {"preset": "classic"}},
    {"title": "steampunk-rally", "options": {"preset": "everything"}},
    {"title": "steam-works"},
    {"title": "steampunk-rally", "options": {"preset": "expedition"}},
)


class Stalled(Exception):
    pass


class Table:
    def __init__(self, site, number, token, session, seed):
        self.site, self.token, self.session = site, token, session
        self.rng = Random(f"{seed}/{number}")
        self.address, self.mailbox = f"post{number}@example.org", SimpleQueue()
        self.channel = ("api", "page", "api")[number % 3]
        seats = [{"player": f"web{number}@example.org"}, {"player": self.address}]
        seats += [{"bot": "steady"}] * (number % 2)
        body = KINDS[number % len(KINDS)] | {"seats": seats, "deadline_hours": 24}
        status, game = site.api(token, "POST", "games", body)
        assert status == 201, game
        self.id, self.name = game["id"], game["name"]
        self.acknowledged = {}  # by phase and seat: the channel, and any lines that it confirmed
        self.turn_mails = defaultdict(set)  # Message-IDs, by phase
        self.replies, self.record, self.has_result = [], None, False
        self.said, self.phase, self.called_off = [], 0, False

    def play(self):
        self.moved_at = time.monotonic()
        while not (self.has_result and self.record):
            self._check_patience()
            with suppress(Empty):
                self._read(self.mailbox.get(timeout=0.5))
            self._look()

    def post_again(self):
        """Only replies that the game has moved on from, so that no lost one is made good."""
        for phase, reply in self.replies:
            if 0 < phase < self.phase:
                self._post(reply)

    def _orders(self, phase, seat):
        """A second `auto` would be refused anyway, but chat shows a message that counted twice."""
        if phase % 4:
            return "auto"
        self.said.append(f"phase {phase} seat {seat}")
        return f"say {self.said[-1]}\nauto"

    def _read(self, mail):
        kind, phase = mail["X-Rally-Kind"], int(mail["X-Rally-Phase"] or 0)
        self.has_result |= kind == "result"
        if kind == "turn":
            self.turn_mails[phase].add(mail["Message-ID"])
        if kind in ("invitation", "turn") and (phase, BY_MAIL) not in self.acknowledged:
            reply = answer(mail, self._orders(phase, BY_MAIL) if phase else "join")
            for _ in range(1 + (self.rng.random() < 0.1)):
                self._persist(self._post, reply)
            self.replies = [*self.replies[-4:], (phase, reply)]
            self._note(phase, BY_MAIL, "mail", [])

    def _look(self):
        game = self._api("GET", "")
        self.phase = game["phase"]
        if game["status"] == "finished":
            self.record = self._api("GET", "/record")
        elif game["waiting_on_me"] and (game["phase"], ON_WEB) not in self.acknowledged:
            text = self._orders(game["phase"], ON_WEB)
            form = {"phase": game["phase"], "revision": game["revision"], "text": text}
            if self.channel == "page":
                self._persist(self._click, form)
                lines = []
            else:
                key = {"Idempotency-Key": str(game["phase"])}
                lines = self._api("POST", "/orders", form, key)["applied"]
            self._note(game["phase"], ON_WEB, self.channel, lines)

    def _note(self, phase, seat, channel, lines):
        self.acknowledged[phase, seat], self.moved_at = (channel, lines), time.monotonic()

    def _api(self, method, path, *rest):
        def call():
            return _unless_down(*self.site.api(self.token, method, f"games/{self.id}{path}", *rest))

        return self._persist(call)

    def _click(self, form):
        cookies = f"sessionid={self.session}; csrftoken={CSRF}"
        headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "HX-Request": "true"}
        path, body = f"/g/{self.name}/orders/", urlencode(form).encode()
        page = Visitor(self.site.url).request("POST", path, body, headers)
        assert 'id="table"' in _unless_down(page.status, page.text)

    def _post(self, reply):
        try:
            with smtplib.SMTP("127.0.0.1", self.site.smtp_port, "client.localhost", 30) as smtp:
                smtp.send_message(reply)
        except (smtplib.SMTPRecipientsRefused, smtplib.SMTPDataError) as refusal:
            answers = getattr(refusal, "recipients", {"": refusal.args}).values()
            if any(code >= 500 for code, _ in answers):
                raise AssertionError(f"A reply was refused for good: {refusal}") from refusal
            raise

    def _persist(self, attempt, *args):
        while True:
            try:
                return attempt(*args)
            except (OSError, HTTPException):
                self._check_patience()
                time.sleep(0.3)

    def _check_patience(self):
        if self.called_off or time.monotonic() - self.moved_at > STALL_SECONDS:
            raise Stalled(f"{self.name} stalled after {list(self.acknowledged)[-2:]}.")


def _unless_down(status, body):
    if status >= 500:
        raise ConnectionError(status)
    assert status == 200, (status, body)
    return body
