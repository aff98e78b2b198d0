"""Every mail and the page give a turn the same deadline, or say why it has moved."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import MovedBy, Order
from games.play import refereeing
from mailroom.notes import verbatim
from mailroom.outbound import transport
from tests.support.people import seat_up
from tests.support.replying import html_of, text_of

pytestmark = pytest.mark.usefixtures("calendar")


def due(mail):
    return mail["Subject"].partition(" by ")[2]


def reasons(mail):
    given = [reason for reason in MovedBy if reason.label in text_of(mail)]
    assert given == [reason for reason in MovedBy if reason.label in html_of(mail)]
    return given


def on_the_page(one, game, deadline):
    return f"Your move by {deadline}" in one.browser.get(game.get_absolute_url()).text


def stood_in():
    return Order.objects.filter(channel="deadline").exists()


@pytest.mark.parametrize(("hours", "warning"), [(1, 4), (3, 4), (11, 1), (24, 1), (24, 4)])
def test_a_reminder_that_leaves_on_time_gives_the_turn_mails_deadline(
    calendar, ada, bea, hours, warning
):
    ada.player.remind_hours = warning
    ada.player.save()
    game = seat_up(ada, bea, deadline_hours=hours)
    calendar.wait(hours=hours, minutes=-1)
    turn, reminder = ada.mail("turn"), ada.mail("reminder")
    assert due(reminder) == due(turn) == due(ada.reply("games"))
    assert on_the_page(ada, game, due(turn))
    assert (reasons(reminder), stood_in()) == ([], False)


def test_a_deadline_that_passed_in_the_night_moves_for_everything_and_says_why(calendar, ada, bea):
    calendar.wait(hours=11)
    game = seat_up(ada, bea, deadline_hours=2)
    calendar.wait(hours=8, minutes=30)
    reminder = ada.mail("reminder")
    assert (due(reminder), reasons(reminder)) == ("Tue 09:00 UTC", [MovedBy.QUIET_HOURS])
    assert on_the_page(ada, game, "Tue 09:00")
    assert ada.sees(game)["deadline"] == "2027-03-02T09:00:00Z"
    digest = ada.reply("games")
    assert (due(digest), reasons(digest)) == ("Tue 09:00 UTC", [MovedBy.QUIET_HOURS])


def test_a_moved_deadline_outlasts_a_change_of_preferences(calendar, ada, bea):
    calendar.wait(hours=11)
    game = seat_up(ada, bea, deadline_hours=2)
    calendar.wait(hours=8, minutes=30)
    ada.reply("remind 2")
    calendar.wait(minutes=89)
    assert on_the_page(ada, game, "Tue 09:00")
    assert (len(ada.mails("reminder")), stood_in()) == (1, False)


def test_a_reminder_that_left_late_moves_the_deadline_and_the_clock_keeps_to_it(
    calendar, ada, game, monkeypatch
):
    def defer(message):
        raise transport.Deferred(verbatim("451 try later"))

    with monkeypatch.context() as patch:
        patch.setattr(transport, "deliver", defer)
        calendar.wait(hours=25)
    calendar.wait(minutes=16)
    (reminder,) = ada.mails("reminder")
    assert reasons(reminder) == [MovedBy.LATE_REMINDER]
    assert on_the_page(ada, game, due(reminder))
    deadline = game.seats.get(player=ada.player).hands.get(awaited=True).deadline
    calendar.wait_until(deadline - timedelta(minutes=1))
    assert not stood_in()
    calendar.wait(minutes=20)
    assert stood_in()


@pytest.mark.parametrize(
    ("mine", "theirs", "reason"),
    [
        (["vacation 2 days"], [], MovedBy.VACATION),
        (["vacation 2 days", "back"], [], MovedBy.RETURN),
        (["pause 2 days"], ["pause"], MovedBy.PAUSE),
        (["pause 2 days"], ["pause", "resume"], MovedBy.RESUMING),
    ],
)
def test_a_stopped_clock_is_given_as_the_reason(calendar, ada, bea, game, mine, theirs, reason):
    turn = ada.mail()
    for one, lines in ((ada, mine), (bea, theirs)):
        for line in lines:
            calendar.wait(minutes=30)
            one.reply(line)
    while not ada.mails("reminder"):
        calendar.wait(hours=1)
    reminder = ada.mail("reminder")
    assert due(reminder) != due(turn)
    assert reasons(reminder) == [reason]
    assert on_the_page(ada, game, due(reminder))


def test_another_players_vacation_moves_nothing_of_mine(calendar, ada, bea, game):
    bea.reply("vacation 2 days")
    calendar.wait(hours=21)
    assert (due(ada.mail("reminder")), reasons(ada.mail("reminder"))) == ("Tue 12:00 UTC", [])


def test_an_outage_is_given_as_the_reason_for_that_turn_alone(calendar, ada, bea, game):
    calendar.wait(hours=1)
    calendar.skip(hours=3)
    calendar.tick()
    calendar.wait(hours=20)
    reminder = ada.mail("reminder")
    assert (due(reminder), reasons(reminder)) == ("Tue 15:00 UTC", [MovedBy.OUTAGE])
    for one in (ada, bea):
        one.order(game, "auto")
    assert reasons(ada.mail("turn")) == []


def test_an_organisers_extension_adds_to_a_deadline_that_had_moved(calendar, ada, bea):
    calendar.wait(hours=11)
    game = seat_up(ada, bea, deadline_hours=2)
    calendar.wait(hours=8, minutes=30)
    refereeing.extend(game, timedelta(hours=1), timezone.now())
    status = ada.reply("status")
    assert "by Tue 10:00" in text_of(status)
    assert reasons(status) == [MovedBy.ORGANISER]
