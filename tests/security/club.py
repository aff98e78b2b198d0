"""A site with something of everything on it, and a way to visit it that leaves no trace."""

import hashlib
import itertools
import json
import re
from copy import deepcopy
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import urlencode

from allauth.account.models import EmailAddress
from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from accounts import players
from accounts.auth import private_links
from accounts.models import ApiToken, Player
from games.models import Game, Note, Order, Pack, Remark, Seat
from mailroom.consent import unsubscribing
from mailroom.models import LocalMail, ReplyToken
from notifications.push import vapid
from tests.moderation.steps import act, make_staff, report
from tests.security.routes.visits import HOST, ORGANISER, PLAYER, SEATED, SPECTATOR, STRANGER
from tests.support.packs import edited, upload
from tests.support.people import play_until, seat_up
from tests.support.tournaments import TournamentDriver
from tournaments import entries
from tournaments.models import Assignment, Organiser, Tournament

STAFF = "staff"  # A superuser, who makes only the visits in `STAFF_VISITS`.

_WRITE = re.compile(r'(?:INSERT .*?INTO|UPDATE|DELETE FROM) "(\w+)"')
_LOOKING = {"seen_at", "away_since", "news_read_to", "chat_read_to"}
_BOOKKEEPING = {"django_session", "accounts_ratewindow", *_LOOKING}


class Answer(NamedTuple):
    status: int
    text: str  # with the headers
    changed: list[str]  # tables
    harmed_host: bool


class Club:
    def __init__(self, person, monkeypatch):
        # The same deal each time, so that the cards which count as secret are the same.
        seeds = (hashlib.sha256(bytes([n])).hexdigest() for n in itertools.cycle(range(256)))
        monkeypatch.setattr(
            "games.lobby.creation.secrets", SimpleNamespace(token_hex=lambda _: next(seeds))
        )
        monkeypatch.setattr("games.engines.steampunk_rally.rules.resolution.ROUND_CAP", 1)
        monkeypatch.setattr("games.engines.steampunk_rally.pack.trial.check", lambda *args: None)
        cast = {HOST: "Ada", PLAYER: "Bea", SPECTATOR: "Sam", ORGANISER: "Olga"}
        self.people = {role: person(name) for role, name in cast.items()}
        self.names, self.secrets = {}, {}
        self._set_tables(*map(self.people.get, (HOST, PLAYER, SPECTATOR)))
        self._hold_events(*map(self.people.get, (HOST, PLAYER, ORGANISER)))
        self._list_accounts()
        staff = make_staff(person("Sue"), is_superuser=True)
        self._report(self.people[HOST], self.people[PLAYER], staff)
        self._browsers = {STRANGER: Client()} | {r: one.browser for r, one in self.people.items()}
        self._browsers[STAFF] = staff.browser
        for browser in self._browsers.values():
            browser.get("/")  # It shows the messages that are waiting.
        self._cookies = {role: browser.cookies for role, browser in self._browsers.items()}
        self._models = {m._meta.db_table: m for m in apps.get_models(include_auto_created=True)}
        self._before = {table: self._rows(table) for table in self._models}
        self._hosts_before = self._hosts_rows()

    def _set_tables(self, ada, bea, sam):
        upload(ada, edited(ada, "Zeppelin Kettle"), name="Quince Box")
        pack = Pack.objects.get()
        private, listed = seat_up(ada, bea, pack=pack.pk), seat_up(ada, bea, public=True)
        finished = seat_up(ada, "random")
        play_until(finished, [ada], "finished")
        seats = [{"player": ada.email}, {}, {}, {"player": "invited@example.org"}]
        lobby, open_table = ada.host(seats=seats, public=False), ada.host(seats=seats)
        hands = [set(one.sees(private)["observation"]["own"]["hand"]) for one in (ada, bea)]
        help_text = Path(settings.TEMPLATES[0]["DIRS"][0], "steampunk_rally/help.txt").read_text()
        in_view = f"{hands[1]} {ada.sees(private)['observation']['racers']} {help_text}".lower()
        # A short name could turn up in a random token.
        self.hand = [card for card in hands[0] if card not in in_view and len(card) > 6]
        assert self.hand
        ada.order(private, "say Quince talk\nsell b cogs")
        for role, game in ((HOST, private), (HOST, listed), (PLAYER, listed), (SPECTATOR, listed)):
            self.people[role].browser.post(f"/g/{game}/note/", {"note": f"Quince {role}"})
            self.secrets[f"Quince {role}"] = [role]
        self.secrets |= dict.fromkeys([private.name, "Quince talk"], SEATED)
        self.secrets |= dict.fromkeys([finished.seed, "invited@example.org", lobby.key], (HOST,))
        self.secrets |= {seat.key: [HOST] for seat in Seat.objects.exclude(invited="")}
        # A game's link shows its pack to whoever holds it, and so does a seat.
        self.secrets |= dict.fromkeys(["Quince Box", "Zeppelin Kettle"], SEATED)
        self.names |= {"private": private, "listed": listed, "finished": finished, "pack": pack.pk}
        self.names |= {"lobby": lobby, "open": open_table, "private_id": private.pk}
        self.names |= {"lobby_key": lobby.key, "private_key": private.key}

    def _hold_events(self, ada, bea, olga):
        terms = {"format": "league", "table_size": 2, "round_count": 2, "has_final": False}
        event, other = (
            TournamentDriver(ada, 3, **terms),
            TournamentDriver(olga, 4, name="Other Cup", **terms),
        )
        entries.enter(event.row, bea.player, timezone.now())
        one, two = event.row.entrants.all()[:2]
        event.post("entrants/", action="apart", entrant=[one.pk, two.pk], why="Quince feud")
        event.post("import/", text="listed@example.org Lee", confirm="1")
        event.start()
        other.post("act/", action="start")
        entries.message_organisers(event.row, bea.player, "Quince complaint", timezone.now())
        event.sweep()
        self.secrets |= {"Quince complaint": SEATED, "Quince feud": [HOST]}
        self.secrets["listed@example.org"] = [HOST]
        draft = event.row.rounds.get(status="draft")
        self.names |= {
            "event": event.row.slug,
            "table": event.tables(round__number=1)[0].pk,
            "entrant": one.pk,
            "invitee": event.row.entrants.get(status="invited").pk,
            "call": event.row.messages.get().pk,
            "pair": event.row.kept_apart.get().pk,
            "post": event.row.organisers.get().pk,
            "draft": draft.pk,
            "chair": Assignment.objects.filter(round=draft)[0].pk,
            "other": other.row.slug,
            "other_draft": other.row.rounds.filter(status="draft")[0].pk,
            "next_week": timezone.now().date() + timedelta(days=7),
        }

    def _list_accounts(self):
        ada = self.people[HOST]
        players.add_address(ada.player, "spare@example.org")
        way_out = unsubscribing.links_for("reader@example.org", "games").url.split("/")[-2]
        self.secrets[vapid.private_key().splitlines()[2]] = []
        self.secrets["spare@example.org"] = [HOST]
        for role, one in self.people.items():
            self.secrets |= {one.email: [role], private_links.link(one.player)[-32:]: [role]}
            self.secrets[one.token] = []
        never = [
            *Game.objects.exclude(status="finished").values_list("seed", flat=True),
            *ReplyToken.objects.values_list("token", flat=True),
            *ApiToken.objects.values_list("digest", flat=True),
        ]
        self.secrets |= dict.fromkeys(never, ())
        self.names |= {
            "host_id": ada.player.pk,
            "host_address": ada.email,
            "spare_address": "spare@example.org",
            "organiser_address": self.people[ORGANISER].email,
            "token_id": ada.player.api_tokens.get().pk,
            "mail": LocalMail.objects.filter(to=ada.email).latest("pk").pk,
            "reply_token": ReplyToken.objects.filter(target__startswith="seat:")[0].token,
            "way_out": way_out,
        }

    def _report(self, ada, bea, sue):
        remark = Remark.objects.get(text="Quince talk")
        report(bea, "chat", remark, "Quince grievance")
        act(sue, "rename", ada.player, name="Ada", why="Quince warning")
        act(sue, "unlock-name", ada.player, why="")
        self.secrets |= {"Quince grievance": [PLAYER], "Quince warning": [HOST]}
        name = self.names["private"].name
        self.for_staff = {"Quince talk", "Quince grievance", "Quince warning", name}
        self.names |= {
            "remark": remark.pk,
            "report": bea.player.reports_made.earliest("pk").pk,
            "notice": ada.player.staff_notices.earliest("pk").pk,
            "event_id": Tournament.objects.get(slug=self.names["event"]).pk,
        }

    def fill(self, visit):
        fields = {
            k: v.format(**self.names) if isinstance(v, str) else v for k, v in visit.fields.items()
        }
        return visit._replace(path=visit.path.format(**self.names), fields=fields)

    def ask(self, role, method, path, fields=None, *, csrf=False):
        """One request, rolled back. With `csrf`, it is checked for the token that it lacks."""
        browser, written, headers = self._browsers[role], set(), {}
        browser.cookies, browser.handler.enforce_csrf_checks = deepcopy(self._cookies[role]), csrf
        body, kind = urlencode(fields or {}), "application/x-www-form-urlencoded"
        if path.startswith("/api/"):
            body, kind = json.dumps(fields) if fields else "", "application/json"
            if role != STRANGER:
                headers["Authorization"] = f"Bearer {self.people[role].token}"

        def watch(execute, sql, params, many, context):
            written.update(_WRITE.findall(sql))
            # SQLite would take these, and PostgreSQL does not.
            texts = [p for p in params or () if isinstance(p, str)]
            assert not any("\0" in text or "\\u0000" in text for text in texts), f"NUL in {sql}"
            return execute(sql, params, many, context)

        with transaction.atomic():
            with connection.execute_wrapper(watch):
                page = browser.generic(method, path, body, kind, headers=headers)
            changed = [t for t in written - _BOOKKEEPING if self._rows(t) != self._before[t]]
            harmed = bool(changed) and role != HOST and self._hosts_rows() != self._hosts_before
            transaction.set_rollback(True)
        text = f"{page.headers} {page.content.decode(errors='replace')}"
        return Answer(page.status_code, text, sorted(changed), harmed)

    def _rows(self, table):
        model = self._models[table]
        return _values(model._base_manager.all())

    def _hosts_rows(self):
        """What is hers alone, and so beyond anyone else's rightful acts."""
        ada = self.people[HOST].player
        hers = [
            Player.objects.filter(pk=ada.pk),
            EmailAddress.objects.filter(user=ada),
            Pack.objects.filter(owner=ada),
            Order.objects.filter(hand__seat__player=ada),
            *(model.objects.filter(player=ada) for model in (ApiToken, Seat, Note, Organiser)),
        ]
        return [_values(rows) for rows in hers]


def _values(rows):
    fields = [f.attname for f in rows.model._meta.concrete_fields if f.name not in _BOOKKEEPING]
    return list(rows.order_by("pk").values_list(*fields))
