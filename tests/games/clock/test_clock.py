"""Reminders, missed deadlines and outages. Time starts on Monday at noon; nights are 22 to 7."""

from datetime import timedelta
from email.utils import parsedate_to_datetime

import pytest
from django.utils import timezone

from accounts import preferences
from games import tasks
from games.models import Game, Hand, Order
from mailroom.inbound import inbox
from mailroom.notes import verbatim
from mailroom.outbound import transport
from tests.support.calendar import MONDAY
from tests.support.people import seat_up
from tests.support.replying import text_of

pytestmark = pytest.mark.usefixtures("calendar")


def sent(mails):
    return [f"{parsedate_to_datetime(mail['Date']):%a %H:%M}" for mail in mails]


def stand_ins():
    return Order.objects.filter(channel="deadline")


def test_a_miss_goes_reminder_then_grace_then_a_stand_in_and_the_player_is_told(
    calendar, ada, bea, game
):
    assert ada.mail()["Subject"] == f"{game} R1 pick 1: your move by Tue 12:00 UTC"
    bea.order(game, "auto")
    calendar.wait(hours=24, minutes=59)
    assert sent(ada.mails("reminder")) == ["Tue 08:00"]
    assert (bea.mails("reminder"), stand_ins().count()) == ([], 0)
    assert ada.mail()["References"].split()[0] == ada.mail("turn")["References"].split()[0]
    calendar.wait(minutes=2)
    told = text_of(ada.mail())
    assert ada.mail()["Subject"] == f"{game} R1 pick 2: your move by Wed 13:00 UTC"
    assert f'A BOT PLAYED\n* "{stand_ins().get().steps[0]}"' in told
    assert "Ada missed R1 pick 1" in text_of(bea.mail())


def test_a_reply_to_the_reminder_within_the_grace_stands(calendar, ada, game):
    calendar.wait(hours=24, minutes=30)
    assert "your turn is in" in ada.reply("stash d", to=ada.mail("reminder"))["Subject"]


def test_the_stand_in_goes_on_from_the_steps_already_made(calendar, ada, race):
    ada.order(race, "bulb electricity")
    calendar.wait(hours=25)
    steps = stand_ins().get(hand__seat__number=0).steps
    assert (steps[0], steps[-1]) == ("bulb electricity", "done")


def test_a_reminder_due_in_quiet_hours_goes_before_them(calendar, ada, bea):
    preferences.set_zone(ada.player, "New York")
    game = seat_up(ada, bea)
    assert ada.mail()["Subject"] == f"{game} R1 pick 1: your move by Tue 07:00 EST"
    calendar.wait(hours=24)
    assert sent(ada.mails("reminder")) == ["Tue 01:00"]  # 20:00 in New York


def test_nobody_misses_a_turn_that_began_and_ended_while_they_slept(calendar, ada, bea):
    calendar.wait(hours=11)
    game = seat_up(ada, bea, deadline_hours=2)
    calendar.wait(hours=9, minutes=59)
    assert (sent(ada.mails("reminder")), stand_ins().count()) == (["Tue 07:00"], 0)
    assert ada.mail()["Subject"] == f"{game} R1 pick 1: your move by Tue 09:00 UTC"
    calendar.wait(minutes=2)
    assert stand_ins().count() == 2


def test_a_changed_preference_moves_a_reminder_that_has_not_gone(calendar, ada, game):
    ada.reply("remind 2\nquiet off")
    calendar.wait(hours=23)
    ada.reply("remind 1")
    calendar.wait(minutes=90)
    assert sent(ada.mails("reminder")) == ["Tue 10:00"]


def test_two_clocks_send_one_reminder(calendar, ada, game):
    calendar.wait(hours=20)
    Hand.objects.update(reminder="", due_at=timezone.now())
    calendar.tick()
    assert len(ada.mails("reminder")) == 1


def test_an_undo_earns_no_time(calendar, ada, bea, game):
    ada.order(game, "stash d")
    bea.reply("vacation 5 days")
    calendar.wait(hours=22, minutes=55)
    assert not ada.order(game, "undo").json()["submitted"]
    calendar.wait(hours=2, minutes=6)
    assert (stand_ins().get().hand.seat.number, sent(ada.mails("reminder"))) == (0, ["Tue 10:55"])
    assert ada.order(game, "undo").json()["verdict"] == "sealed"


def test_a_turn_stays_in_when_there_is_no_room_left_for_a_reminder(calendar, ada, game):
    ada.order(game, "stash d")
    calendar.wait(hours=23, minutes=5)
    assert ada.order(game, "undo").json()["verdict"] == "sealed"
    assert ada.order(game, "sell a cogs").json()["submitted"]


def test_an_outage_puts_no_deadline_in_a_weekend_off(calendar, ada, bea):
    calendar.wait(days=3, hours=6)
    game = seat_up(ada, bea, skip_weekends=True)
    calendar.wait(hours=4)
    calendar.skip(hours=10)
    calendar.tick()
    assert ada.sees(game)["deadline"] == "2027-03-08T04:00:00Z"


def test_a_game_with_no_deadlines_ends_when_everyone_has_vanished(calendar, ada, bea):
    seat_up(ada, bea, deadline_hours=None)
    calendar.wait(days=59)
    assert not ada.mails("reminder")
    calendar.wait(days=13)
    assert (Game.objects.get().status, len(ada.mails("reminder"))) == ("finished", 3)


def test_a_turn_does_not_expire_over_a_reply_that_may_lie_unread(
    calendar, ada, bea, game, monkeypatch
):
    monkeypatch.setattr(inbox, "has_looked_since", lambda when: False)
    calendar.wait(hours=25, minutes=5)
    assert not stand_ins()
    monkeypatch.setattr(inbox, "has_looked_since", lambda when: when <= timezone.now())
    ada.reply("stash d", run=False)
    calendar.skip(minutes=2)
    tasks.clock()
    assert [order.hand.seat.number for order in stand_ins()] == [1]


def test_after_an_outage_deadlines_move_by_its_length_and_play_goes_on(calendar, ada, game):
    calendar.wait(hours=1)
    calendar.skip(hours=48)
    calendar.tick()
    assert ada.sees(game)["deadline"] == "2027-03-04T12:00:00Z"
    calendar.wait_until(MONDAY + timedelta(hours=72, minutes=59))
    assert (sent(ada.mails("reminder")), stand_ins().count()) == (["Thu 08:00"], 0)
    calendar.wait(minutes=2)
    assert stand_ins().count() == 2


def test_an_outage_after_the_reminder_repeats_nothing_and_leaves_waking_hours(calendar, ada, game):
    calendar.wait(hours=23, minutes=30)
    calendar.skip(hours=12)
    calendar.tick()
    calendar.wait(hours=8, minutes=59)  # The hour and a half that was left, from 07:00.
    assert (len(ada.mails("reminder")), stand_ins().count()) == (1, 0)
    calendar.wait(minutes=2)
    assert stand_ins().count() == 2


def test_with_the_mail_server_down_what_matters_arrives_later_and_costs_no_time(
    calendar, ada, bea, game, monkeypatch
):
    def refuse(*args, **kwargs):
        raise transport.ServerUnavailable(verbatim("It is down."))

    other, before = seat_up(ada, bea), (len(ada.mails()), len(bea.mails()))
    with monkeypatch.context() as down:
        down.setattr(transport, "deliver", refuse)
        for one in (ada, bea, ada, bea, ada):
            one.order(game, "auto")
        for one in (ada, bea):
            one.order(other, "auto")
        calendar.wait(hours=3)
    calendar.wait(minutes=20)
    news = [
        {mail["Subject"].partition(":")[0] for mail in one.mails()[count:]}
        for one, count in zip((ada, bea), before, strict=True)
    ]
    assert news == [{f"{other} R1 pick 2"}, {f"{other} R1 pick 2", f"{game} R1 pick 3"}]
    calendar.wait_until(MONDAY + timedelta(hours=27, minutes=59))
    assert not stand_ins()
    calendar.wait(minutes=25)
    assert stand_ins().count() == 3


def test_a_game_with_no_deadlines_waits_until_a_nudge_after_a_week(calendar, ada, bea):
    game = seat_up(ada, bea, deadline_hours=None)
    assert bea.mail()["Subject"].endswith("your move")
    ada.reply("auto\nnudge")
    calendar.wait(days=8)
    assert (bea.sees(game)["deadline"], bea.mails("reminder")) == (None, [])
    assert "three more days" in text_of(ada.reply("nudge"))
    calendar.wait(days=3, hours=2)
    assert (len(bea.mails("reminder")), stand_ins().count()) == (1, 1)


def test_a_nudge_goes_once_a_day_and_not_at_night(calendar, ada, bea, game):
    calendar.wait(hours=11)
    assert "You nudged Bea" in text_of(ada.reply("Nudge!"))
    assert "not again yet" in text_of(ada.reply("nudge"))
    calendar.wait(hours=9)
    assert sent(bea.mails("nudge")) == ["Tue 07:00"]
    assert "Ada nudges you" in text_of(bea.mail("nudge"))


def test_an_open_game_that_never_fills_expires(calendar, ada, bea):
    game = ada.host(bea)
    calendar.wait(days=13)
    assert Game.objects.get().status == "open"
    calendar.wait(days=1, minutes=1)
    assert (Game.objects.get().status, ada.mail()["Subject"]) == (
        "cancelled",
        f"{game}: called off",
    )
    assert "called off" in text_of(bea.reply("join"))


def test_the_form_sets_a_daily_pace_and_says_how_long_it_will_take(ada):
    preferences.set_zone(ada.player, "Paris")
    form = {"friends": "bea@example.org", "open_seats": 0, "bots": 0, "bot": "steady"}
    form |= {"track": "swiss-alps", "pace": "daily", "daily_at": "19:30", "skip_weekends": "on"}
    assert "weeks" in ada.browser.get("/new/length/", form).text
    assert " days" in ada.browser.get("/new/length/", form | {"pace": "2"}).text
    lobby = ada.browser.post("/new/", form, follow=True).text
    assert "One turn a day, by 19:30 Paris time, weekends off" in lobby
