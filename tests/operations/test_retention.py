from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from accounts.models import RateWindow
from games.announcements import Announcement, Kind
from games.models import Game, Hand, Remark
from games.notices import notify
from mailroom import tokens
from mailroom.inbound import answer_limit, inbox
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.models import IncomingMail, LocalMail, OutgoingMail, PolledMailbox, ReplyToken
from operations import tasks
from operations.retention import cleanup
from operations.serving import clock as site_clock
from rally.celery import TIDY, app
from rally.config import mail_settings
from tests.support.people import Person, seat_up
from tests.support.replying import answer
from tournaments import notices
from tournaments.models import Tournament

MAIL = (OutgoingMail, IncomingMail, LocalMail)


@pytest.fixture
def tidy_after(worker, time_machine):
    def tidy(days):
        time_machine.move_to(timezone.now() + timedelta(days=days))
        worker.queue.clear()
        tasks.tidy()
        worker.run()

    return tidy


def counts():
    return [model.objects.count() for model in MAIL]


def sent(cause, **fields):
    fields = {"status": "sent", "finished_at": timezone.now(), **fields}
    return OutgoingMail.objects.create(cause=cause, **fields)


def received(status="read", token=None):
    token = token or tokens.issue(kind="probe", target="probe:1", facts={})
    row = ReplyToken.objects.get(token=token)
    return IncomingMail.objects.create(
        fingerprint=tokens.make(),
        token=row,
        target=row.target,
        status=status,
        finished_at=timezone.now(),
    )


@pytest.mark.slow(reason="whole games")
def test_a_games_mail_stays_while_it_runs_and_goes_after(worker, tidy_after):
    ada, bea = Person("Ada", worker), Person("Bea", worker)
    game = seat_up(ada, bea, mail=True)
    chat = answer(ada.mail("turn"), "say hello")
    inbox.receive(chat.as_bytes(), recipients=[chat["To"]], sender=ada.email)
    hand, now = Hand.objects.filter(awaited=True, seat__player=ada.player).get(), timezone.now()
    notify.reminder(hand, ada.player, now)
    notify.nudge(hand, ada.player, bea.player, now)
    notify.notice(ada.player, game, "expired", Announcement(Kind.EXPIRED, game=game.name, days=14))
    worker.run()
    facts = {"player": ada.player.pk, "games": {}}
    received(token=tokens.issue(kind="player", target=f"player:{ada.player.pk}", facts=facts))
    OutgoingMail.objects.filter(status="waiting").update(status="sent", finished_at=now)
    before, good_tokens = counts(), ReplyToken.objects.count()
    assert all(before)

    tidy_after(days=400)
    assert counts() == before
    inbox.receive(chat.as_bytes(), recipients=[chat["To"]], sender=ada.email)
    worker.run()
    assert Remark.objects.filter(text="hello").count() == 1

    Game.objects.update(status="finished")
    tidy_after(days=0)
    assert counts() == [0, 0, 0]
    assert ReplyToken.objects.count() == good_tokens


def test_an_events_mail_stays_while_it_runs(worker, tidy_after):
    ada = Person("Ada", worker).player
    sizes = dict.fromkeys(["table_size", "round_count", "deadline_hours", "round_days"], 4)
    event = Tournament.objects.create(
        points=[], tiebreaks=[], capacity=8, starts_at=timezone.now(), **sizes
    )
    notices.to_player(event, ada, "check-in", {"kind": "check-in", "arguments": {}})
    notices.summary(event.organisers.create(player=ada), "week:1", weekly=True)
    notices.invite([event.entrants.create(invited="bea@example.org")], ada)
    OutgoingMail.objects.update(status="sent", finished_at=timezone.now())
    received(token=tokens.issue(kind="event", target=f"event:{event.pk}", facts={}))
    tidy_after(days=100)
    assert counts() == [3, 1, 0]
    Tournament.objects.update(status="finished")
    tidy_after(days=0)
    assert counts() == [0, 0, 0]


def test_only_mail_that_is_done_with_and_old_goes(tidy_after):
    for status in OutgoingMail.Status.values:
        sent(f"code:{status}", status=status)
    sent("some-later-kind:1")
    for status in IncomingMail.Status.values:
        received(status)
    tidy_after(days=89)
    assert counts() == [5, 4, 0]
    tidy_after(days=2)
    causes = set(OutgoingMail.objects.values_list("cause", flat=True))
    assert causes == {"code:waiting", "code:set_aside", "some-later-kind:1"}
    assert {mail.status for mail in IncomingMail.objects.all()} == {"unread", "set_aside"}


def test_the_notice_that_answers_are_paused_goes_too(worker, tidy_after):
    while answer_limit.may_answer("ada@example.com"):
        pass
    worker.run()
    assert OutgoingMail.objects.get().status == "sent"
    tidy_after(days=91)
    assert not OutgoingMail.objects.exists()


def test_a_token_goes_only_when_long_revoked_and_no_mail_needs_it(tidy_after):
    good, held, dead, needed = (
        tokens.issue(kind=kind, target=target, facts={})
        for kind, target in [("seat", "a"), ("held", "a"), ("seat", "b"), ("seat", "b")]
    )
    received("set_aside", needed)
    tokens.revoke(kind="seat", target="b")
    tidy_after(days=89)
    assert ReplyToken.objects.filter(token=dead).exists()
    tidy_after(days=2)
    assert set(ReplyToken.objects.values_list("token", flat=True)) == {good, held, needed}


def test_what_a_mailbox_may_yield_again_is_still_known(settings, tidy_after):
    settings.RALLY_KEEP_MAIL_DAYS = 7
    settings.RALLY_IMAP = ImapAccount("host", 993, "tls", "me", "password")
    received()
    PolledMailbox.objects.create(name=settings.RALLY_IMAP.name, looked_at=timezone.now())
    tidy_after(days=100)
    assert IncomingMail.objects.exists()
    PolledMailbox.objects.update(looked_at=timezone.now())
    tidy_after(days=0)
    assert not IncomingMail.objects.exists()


def test_sessions_and_counters_expire_even_if_mail_is_kept(settings, tidy_after):
    settings.RALLY_KEEP_MAIL_DAYS = 0
    sent("code:1")
    for days in (1, 999):
        end = timezone.now() + timedelta(days=days)
        Session.objects.create(session_key=days, expire_date=end)
        RateWindow.objects.create(key=days, count=1, closes=end)
    tidy_after(days=500)
    assert [Session.objects.get().pk, RateWindow.objects.get().pk] == ["999", "999"]
    assert counts() == [1, 0, 0]


def test_a_batch_is_bounded_and_kept_rows_hold_up_none(db, monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH", 3)
    for number in range(14):
        sent(f"code:{number}", status="set_aside" if number < 7 else "sent")
    place, left, later = cleanup.Cursor(), 14, timezone.now() + timedelta(days=91)
    while place := cleanup.tidy(place, later):
        assert left - (left := OutgoingMail.objects.count()) <= 3
    assert left == 7


def test_the_clock_wakes_it_on_the_mail_queue(monkeypatch):
    monkeypatch.setattr(site_clock, "FIRST_TIDY_SECONDS", 0)
    clock = site_clock.Clock(app)
    assert (TIDY in clock.due(), TIDY in clock.due()) == (True, False)
    assert app.amqp.router.route({}, TIDY)["queue"].name == "mail"


def test_too_short_a_time_is_refused(monkeypatch):
    monkeypatch.setenv("RALLY_KEEP_MAIL_DAYS", "1")
    with pytest.raises(ImproperlyConfigured, match="7 or more"):
        mail_settings.keep_days()
