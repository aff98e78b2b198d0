"""The site's dashboard: what it measures, what it hides, and its retry buttons."""

import secrets
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engines.core.phrases import phrase
from games.models import Game, Hand, Heartbeat, Phase, Seat
from mailroom.models import IncomingMail, Outage, OutgoingMail, ReplyToken
from mailroom.notes import verbatim
from rally.celery import app
from tests.support import rows
from tests.support.rows import NOON, player, words
from tournaments.models import Tournament

TOKEN = "abcdefghijklmnopqrstuvwx"


@pytest.fixture
def staff(db, client):
    with time_machine.travel(NOON, tick=False):
        Heartbeat.objects.create(at=ago(seconds=20))
        client.force_login(player("Sam", is_staff=True))
        yield client


def ago(**span):
    return NOON - timedelta(**span)


def running(*hands, closed_at=None, **fields):
    game = rows.game(status="running", **fields)
    phase = Phase.objects.create(
        game=game,
        number=1,
        label_phrase=phrase("race", round=1),
        opened_at=ago(days=2),
        closed_at=closed_at,
    )
    for number, hand in enumerate(hands):
        seat = Seat.objects.create(game=game, number=number, bot=hand.pop("bot", ""))
        usual = {"must_act": True, "awaited": True, "asked_at": ago(days=2)}
        Hand.objects.create(phase=phase, seat=seat, **usual | hand)
    return game


def outgoing(status, **fields):
    return OutgoingMail.objects.create(
        kind="turn", cause=secrets.token_hex(), to="ada@example.org", status=status, **fields
    )


def incoming(status, **fields):
    token, _ = ReplyToken.objects.get_or_create(token=TOKEN)
    return IncomingMail.objects.create(
        fingerprint=secrets.token_hex(), token=token, status=status, **fields
    )


def one_of_each_failure():
    return {
        "game": running({"deadline": ago(hours=3)}, fault="KeyError in race.py, line 9"),
        "tournament": rows.tournament(name="<i>Cup</i>", fault="ValueError in rounds.py, line 2"),
        "outgoing": outgoing(
            "set_aside", finished_at=NOON, **verbatim("550 No such user").fields()
        ),
        "incoming": incoming(
            "set_aside", finished_at=NOON, **verbatim("Handling it raised OSError.").fields()
        ),
    }


def test_only_staff_see_the_dashboard_or_retry(db, client):
    game = running(fault="KeyError")
    assert "/sign-in/" in client.get("/staff/").url
    assert client.post("/staff/retry/game/", {"id": game.pk}).status_code == 401
    client.force_login(player("Ada"))
    assert "/staff/" not in client.get("/tables/").text
    assert client.get("/staff/").status_code == 403
    assert client.post("/staff/retry/game/", {"id": game.pk}).status_code == 403
    assert Game.objects.get().fault


def test_a_site_that_keeps_up_says_so(staff):
    running({"deadline": NOON + timedelta(hours=1)}, closed_at=ago(seconds=3))
    rows.game(status="open")
    outgoing("waiting", due_at=NOON + timedelta(hours=1))
    page = staff.get("/staff/")
    assert "All is well" in words(page)
    assert words(page, "games") == "Games Open 1 Running 1 Finished 0 Cancelled 0"
    assert "No game is past its deadline" in words(page, "late")
    assert "The clock ran 20 s ago. Tasks queued: bots" in words(page, "lag")
    assert "1 outgoing mail is held" in words(page, "mail")
    assert 'href="/staff/"' in staff.get("/tables/").text


def test_lag_is_the_wait_of_the_oldest_work_that_is_due(staff):
    running(closed_at=ago(minutes=9))
    running(closed_at=ago(minutes=1))
    running({"bot": "steady"}, closed_at=ago(days=1), fault="KeyError")
    running({"bot": "steady", "asked_at": ago(seconds=4)}, {"due_at": ago(hours=5)})
    outgoing("waiting", due_at=ago(days=3))
    incoming("unread", received_at=ago(seconds=30))
    page = staff.get("/staff/")
    assert (
        "Phases to resolve 2 Slow: 9 min Bots' turns 1 4 s Reminders and deadlines 1 Slow: 5 h "
        "Mail to send 1 Slow: 3 days Notifications to send 0 None Replies to read 1 30 s "
        "Games to rate 0 None"
    ) in words(page, "lag")
    assert "Falling behind: phases to resolve, reminders and deadlines, mail to send" in words(page)


def test_late_phases_come_most_overdue_first(staff):
    running({"deadline": ago(hours=2)}, {"deadline": ago(days=9), "awaited": False}, name="otter")
    running({"deadline": ago(hours=3)}, {"deadline": ago(hours=7)}, name="stoat")
    assert "stoat R1 race 2 7 h otter R1 race 1 2 h" in words(staff.get("/staff/"), "late")


def test_mail_is_counted_over_a_day_and_a_week(staff):
    for hours in (1, 23, 25, 169):
        outgoing("sent", finished_at=ago(hours=hours))
    incoming("read", finished_at=ago(days=2))
    incoming("ignored", finished_at=ago(hours=2))
    shown = words(staff.get("/staff/"), "mail")
    assert "Sent 2 3 Dropped" in shown
    assert "Read 0 1 Ignored 1 1 Set aside 0 0" in shown


def test_a_stopped_clock_broker_and_mail_server_are_each_named(staff, monkeypatch):
    def refuse():
        raise ConnectionError

    monkeypatch.setattr(app, "connection_for_write", refuse)
    Heartbeat.objects.update(at=ago(minutes=30))
    Outage.objects.create(**verbatim("The server refused the login.").fields())
    shown = words(staff.get("/staff/"))
    assert "The clock last ran 30 min ago" in shown
    assert "The broker does not answer" in shown
    assert "mail and deadlines wait. The server refused the login." in shown
    assert "All is well" not in shown


def test_a_retry_puts_back_one_failure_and_retry_all_the_rest(staff):
    first, _ = one_of_each_failure(), one_of_each_failure()
    assert "<i>Cup</i> ValueError in rounds.py" in words(staff.get("/staff/"), "failures")

    def put_back():
        return [
            Game.objects.filter(fault="").count(),
            Tournament.objects.filter(fault="").count(),
            OutgoingMail.objects.filter(status="waiting").count(),
            IncomingMail.objects.filter(status="unread").count(),
        ]

    for kind, row in first.items():
        url = f"/staff/retry/{kind}/"
        assert staff.get(url, {"id": row.pk}).status_code == 405
        assert "1 put back" in words(staff.post(url, {"id": row.pk}, follow=True))
        for stale in (row.pk, "", "x"):
            assert "no longer set aside" in words(staff.post(url, {"id": stale}, follow=True))
    assert put_back() == [1, 1, 1, 1]
    for kind in first:
        staff.post(f"/staff/retry/{kind}/", {"id": "all"})
    assert put_back() == [2, 2, 2, 2]
    assert staff.post("/staff/retry/players/", {"id": "all"}).status_code == 404


def test_the_dashboard_shows_no_secret_body_address_or_token(staff):
    running({"deadline": ago(hours=1), "cards": ["zeppelin"]}, seed="5eed5eed", fault="KeyError")
    note = f"550 <reply+{TOKEN}@example.org> or {TOKEN.upper()} is refused by ada@example.org"
    outgoing("set_aside", facts={"code": "hunter2"}, **verbatim(note).fields())
    incoming("set_aside", raw=b"play faraday", return_path="ada@example.org")
    page = staff.get("/staff/").text.lower()
    assert "is refused by" in page
    for secret in ("zeppelin", "5eed5eed", "hunter2", "faraday", TOKEN, "@example.org"):
        assert secret not in page


def test_the_number_of_queries_does_not_grow_with_the_site(staff):
    staff.get("/staff/")  # A first visit renews the session.
    counts = []
    for more in (1, 12):
        for _ in range(more):
            one_of_each_failure()
        with CaptureQueriesContext(connection) as made:
            page = staff.get("/staff/")
        counts.append(len(made))
    assert counts[0] == counts[1]
    assert "Games 13 newest 10 shown" in words(page, "failures")
