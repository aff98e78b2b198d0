"""Each trouble with mail is told to players, visitors, staff, monitors and the doctor."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import players
from mailroom import status
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.models import Outage, OutgoingMail, PolledMailbox
from mailroom.notes import verbatim
from mailroom.outbound import allowance
from operations import heartbeats
from operations.doctor import mail, workers
from operations.doctor.findings import Verdict
from tests.support.envelopes import spend

ACCOUNT = ImapAccount.from_url("imap://games%40example.org:secret@127.0.0.1:1")
DETAIL = "Unusual activity"


def block():
    Outage.objects.create(**verbatim(f"550 5.4.6 {DETAIL} from games@example.org").fields())


def kill_login():
    PolledMailbox.objects.create(name=ACCOUNT.name, failures=1, **verbatim(DETAIL).fields())


def hang_poll():
    PolledMailbox.objects.create(name=ACCOUNT.name, looked_at=timezone.now() - timedelta(hours=1))


# What causes it, and what the monitor, a player, a visitor and staff are told.
TROUBLES = {
    "blocked": (block, "mail out: blocked", "cannot send mail", "cannot send mail", DETAIL),
    "dead login": (kill_login, "mail in: mailbox", "cannot read", "cannot read", DETAIL),
    "hung poll": (hang_poll, "mail in: mailbox", "cannot read", "cannot read", "No poll has"),
    "low": (lambda: spend(50), "allowance: low", "running low", "running low", "50 of 100"),
    "spent": (lambda: spend(100), "allowance: spent", "all the mail", "all the codes", "is spent"),
}


@pytest.fixture(autouse=True)
def site(db, settings, monkeypatch):
    settings.RALLY_LOCAL_MAILBOX, settings.RALLY_IMAP = False, ACCOUNT
    settings.RALLY_MAIL_PER_DAY = 100
    monkeypatch.setattr(heartbeats, "_next_write", {})
    monkeypatch.setattr(mail, "_test_mail", lambda *args, **kwargs: [])
    for part in heartbeats.PARTS:
        heartbeats.record(part)
    status._cached_for_period.cache_clear()
    yield
    status._cached_for_period.cache_clear()


def browser(name, *, staff=False):
    player = players.get_or_create_verified(f"{name}@example.org", name)
    player.is_staff = staff
    player.save()
    client = Client()
    client.force_login(player)
    return client


@pytest.mark.parametrize("trouble", TROUBLES)
def test_everyone_is_told_and_only_staff_see_the_detail(client, trouble):
    cause, to_monitor, to_player, to_visitor, to_staff = TROUBLES[trouble]
    assert client.get("/healthz/all").status_code == 200
    cause()
    health = client.get("/healthz/all")
    assert health.status_code == (200 if trouble == "low" else 503)
    home, sign_in = browser("ada").get("/"), client.get(reverse("account_login"))
    for told, page in ((to_monitor, health), (to_player, home), (to_visitor, sign_in)):
        assert told in page.text
        assert DETAIL not in page.text
    dashboard = browser("owner", staff=True).get("/staff/").text
    assert to_staff in dashboard
    assert "games@example.org" not in dashboard
    (finding,) = (f for f in mail.examine(1, worker_runs=True) if f.verdict is not Verdict.OK)
    assert to_staff in f"{finding.text} {finding.advice}"
    assert finding.verdict is (Verdict.NOTE if trouble == "low" else Verdict.FAILED)


@pytest.mark.parametrize("trouble", ["blocked", "spent"])
def test_the_doctor_asks_for_no_worker_when_mail_is_held(trouble):
    long_ago = timezone.now() - timedelta(hours=1)
    OutgoingMail.objects.create(kind="turn", cause="turn:1", to="a@x.org", due_at=long_ago)
    assert "add a worker" in next(workers.backlog()).advice
    TROUBLES[trouble][0]()
    assert "worker" not in next(workers.backlog()).advice


def test_only_its_owner_hears_that_a_share_is_low(client):
    spend(13, to="ada@example.org")
    assert "Your share" in browser("ada").get("/").text
    assert "running low" not in browser("bea").get("/").text
    assert client.get("/healthz/all").status_code == 200


def test_the_sign_in_page_says_when_new_addresses_must_wait(client):
    for number in range(allowance.SMALLEST_SHARE):
        cause = allowance.charge_to(f"code:{number}", "strangers")
        OutgoingMail.objects.create(cause=cause, status="sent", finished_at=timezone.now())
    assert "Codes for new addresses are used up" in client.get(reverse("account_login")).text
    assert "spent for sign-in codes" in client.get("/healthz/all").text


def test_a_mailbox_that_is_no_longer_used_raises_no_alarm(client):
    PolledMailbox.objects.create(name="an earlier one", failures=9, **verbatim(DETAIL).fields())
    assert client.get("/healthz/all").status_code == 200


def test_pages_share_one_look_for_half_a_minute(django_assert_num_queries):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert not status.cached().sending_note
        block()
        with django_assert_num_queries(0):
            status.cached()
        clock.shift(status.CACHE_SECONDS)
        assert status.cached().sending_note


def test_mail_that_only_went_to_the_mailbox_page_spends_no_allowance(settings, worker):
    settings.RALLY_LOCAL_MAILBOX = True
    Client().post(reverse("account_login"), {"email": "ada@example.org"})
    worker.run()
    assert allowance.budgets()[0].sent().count() == 1
    settings.RALLY_LOCAL_MAILBOX = False
    assert allowance.budgets()[0].sent().count() == 0


def test_the_code_page_does_not_say_that_a_held_code_was_mailed(client):
    block()
    page = client.post(reverse("account_login"), {"email": "ada@example.org"}, follow=True).text
    assert ("We mailed it" in page, "may not have left" in page) == (False, True)
