"""Shares of the mail allowance, and what players get as it runs low."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.models import Order
from mailroom.models import OutgoingMail
from mailroom.notes import verbatim
from mailroom.outbound import allowance, transport
from tests.support.envelopes import spend
from tests.support.people import seat_up
from tests.support.replying import text_of


@pytest.fixture(autouse=True)
def gmail(calendar, settings):
    settings.RALLY_MAIL_PER_DAY = 400


def sent(**which):
    return OutgoingMail.objects.filter(status="sent", **which).count()


def ask_for_code(worker, email, visitor="127.0.0.1"):
    page = Client(REMOTE_ADDR=visitor).post(reverse("account_login"), {"email": email}, follow=True)
    worker.run()
    return page


def next_turn_in(games, *people):
    for game in games:
        for one in people:
            one.order(game, "auto")


def missed():
    return Order.objects.filter(channel="deadline").exists()


def test_a_clean_turn_gets_no_receipt_once_half_is_used_but_a_refusal_does(ada, bea, game):
    spend(200)
    turn = ada.mail()
    assert "Could not read" in text_of(ada.reply("frobnicate z9", to=turn))
    before = len(ada.mails())
    ada.reply("sell a cogs", to=turn)
    assert len(ada.mails()) == before
    bea.order(game, "auto")
    assert "Mail is rationed" in text_of(ada.mail("turn"))


def test_one_players_busy_day_costs_only_that_player_their_receipts(ada, bea):
    seat_up(ada, bea, "steady")
    spend(50, to=ada.email)
    assert allowance.is_low_for(ada.email)
    assert "your turn is in" in bea.reply("sell a cogs")["Subject"]


def test_turns_wait_for_a_gap_and_come_in_one_mail_that_plays_them_all(calendar, ada, bea):
    games = [seat_up(ada, bea) for _ in range(3)]
    spend(300)
    before = len(ada.mails())
    next_turn_in(games, ada, bea)
    assert len(ada.mails()) == before
    calendar.wait(hours=3)
    (mail,) = ada.mails()[before:]
    assert mail["Subject"].startswith("Your move in 3 games")
    ada.reply("\n".join(f"game {game.name}\nsell a cogs" for game in games))
    assert Order.objects.filter(channel="mail").exclude(submitted_at=None).count() == 3
    assert len(ada.mails()) == before + 1


def test_a_folded_mail_that_fails_loses_no_turn(calendar, ada, bea, monkeypatch):
    def defer(*args, **kwargs):
        raise transport.Deferred(verbatim("451 Later"))

    first, second = seat_up(ada, bea), seat_up(ada, bea)
    spend(300)
    next_turn_in([first, second], ada, bea)
    before = len(ada.mails())
    with monkeypatch.context() as broken:
        broken.setattr(transport, "deliver", defer)
        calendar.wait(hours=1)
    assert len(ada.mails()) == before
    ada.order(first, "auto")
    calendar.wait(hours=2)
    (mail,) = ada.mails()[before:]
    assert second.name in mail["Subject"]


def test_a_folded_mail_tells_of_a_turn_that_a_bot_played(calendar, ada, bea):
    for _ in range(2):
        bea.order(seat_up(ada, bea), "auto")
    while not missed():
        spend(max(0, 300 - allowance.budgets()[0].sent().count()))
        calendar.wait(minutes=30)
    calendar.wait(hours=6)
    assert "".join(map(text_of, ada.mails())).count("SO A BOT PLAYED") == 2


@pytest.mark.parametrize("whose", ["site", "player"])
def test_a_turn_whose_mail_waited_keeps_all_its_time(calendar, ada, bea, whose):
    game = seat_up(ada, bea)
    spend(400) if whose == "site" else spend(100, to=ada.email)
    before = len(ada.mails())
    next_turn_in([game], ada, bea)
    bea.order(game, "auto")
    hand = game.phases.latest("number").hands.get(awaited=True)
    while len(ada.mails()) == before:
        calendar.skip(minutes=9)
        calendar.tick()
    assert timezone.now() - hand.asked_at > timedelta(hours=5)
    calendar.wait(seconds=(hand.deadline - hand.asked_at).total_seconds())
    assert not missed()
    calendar.wait(hours=12)
    assert missed()


def test_an_hourly_limit_holds_mail_for_the_hour(calendar, settings, ada):
    settings.RALLY_MAIL_PER_DAY, settings.RALLY_MAIL_PER_HOUR = 0, 20
    spend(20)
    ada.host("steady")
    assert not ada.mails()
    calendar.skip(minutes=61)
    calendar.tick()
    assert ada.mails()


def test_one_players_invitations_leave_room_for_others(settings, person, ada, bea):
    settings.RALLY_MAIL_PER_DAY = 140
    guests = [person(f"Guest{number}") for number in range(6)]
    for _ in range(4):
        ada.host(*guests)
    assert sent(kind="invitation") == 21
    bea.host(guests[0])
    assert sent(kind="invitation") == 22


def test_invitations_do_not_use_their_readers_share(ada, bea):
    spend(49, to=bea.email)
    ada.host(bea)
    assert bea.mails()
    assert not allowance.is_low_for(bea.email)


def test_one_players_games_cannot_spend_the_allowance(settings, ada):
    settings.RALLY_MAIL_PER_DAY = 80
    for _ in range(25):
        ada.host("steady")
    assert sent() <= allowance.SMALLEST_SHARE


def test_an_events_mail_has_a_share_of_its_own():
    row = OutgoingMail(kind="event-invitation", cause="event-invitation:1", to="new@x.org")
    spend(99, kind=row.kind)
    assert not allowance.waits_until(row)
    spend(1, kind=row.kind)
    assert allowance.waits_until(row)


def test_codes_for_strangers_leave_room_for_players_and_tell_nothing(settings, worker, ada):
    settings.RALLY_MAIL_PER_DAY = 100
    for number in range(21):
        last = ask_for_code(worker, f"new{number}@x.org", f"192.0.2.{number}")
    assert sent() == allowance.SMALLEST_SHARE
    assert ask_for_code(worker, ada.email).redirect_chain == last.redirect_chain
    assert ada.mails()


@pytest.mark.parametrize("limit", ["RALLY_MAIL_PER_DAY", "RALLY_MAIL_PER_HOUR"])
def test_one_visitor_leaves_codes_for_other_newcomers(settings, worker, limit):
    setattr(settings, limit, 100)
    answers = [ask_for_code(worker, f"new{number}@x.org").status_code for number in range(14)]
    assert answers == [200] * 13 + [429]
    wait = "about 24 hours" if limit.endswith("DAY") else "60 minutes"
    assert wait in ask_for_code(worker, "more@x.org").text
    ask_for_code(worker, "other@x.org", "192.0.2.1")
    assert sent(to="other@x.org") == 1
