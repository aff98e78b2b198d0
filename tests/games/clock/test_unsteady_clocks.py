"""Hosts that sleep, and system clocks that are set. Time starts on Monday at noon."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import limits
from games import tasks
from games.models import Channel, Game, Hand, Order
from games.play import phases
from mailroom import tasks as mail_tasks
from mailroom.inbound import inbox
from operations import heartbeats
from operations.models import ServiceHeartbeat
from operations.serving import clock as site_clock
from rally.celery import SWEEPS, app
from tests.support import positions
from tests.support.calendar import MONDAY

pytestmark = pytest.mark.usefixtures("calendar")


def stand_ins():
    return Order.objects.filter(channel=Channel.DEADLINE)


def stay_up(calendar, minutes):
    """Unlike `calendar.wait`, this leaves the heartbeat to the site."""
    for _ in range(0, minutes + 1, 10):
        calendar.tick()
        calendar.skip(minutes=10)
    calendar.skip(minutes=-10)


@pytest.mark.parametrize(
    ("wakes_at", "minutes", "most_days"),
    [(20.5, 180, 11), (9, 120, 15), (21.5, 240, 11), (23, 180, 15)],
)
def test_a_missed_turn_is_played_on_a_laptop_that_is_up_each_day(
    calendar, ada, game, wakes_at, minutes, most_days
):
    calendar.tick()
    for day in range(1, most_days + 1):
        wakes = MONDAY + timedelta(days=day, hours=wakes_at - 12)
        calendar.skip(seconds=(wakes - timezone.now()).total_seconds())
        stay_up(calendar, minutes)
        if stand_ins():
            break
    assert (stand_ins().count(), len(ada.mails("reminder"))) == (2, 1)
    assert day * minutes >= 24 * 60


@pytest.mark.parametrize(("sleeps_again", "day"), [(0, 3), (48, 5)])
def test_a_phase_that_was_being_opened_as_the_host_slept_gets_its_time(
    calendar, ada, bea, game, sleeps_again, day
):
    calendar.tick()
    for one in (ada, bea):
        one.order(game, "auto")
    phases.resolve(game.pk, MONDAY)
    # Its hands are not there for the clock to find, until the worker wakes and commits them.
    opened = Hand.objects.filter(awaited=True).values_list("pk", flat=True)
    late = Hand.objects.filter(pk__in=list(opened))
    late.update(awaited=False)
    calendar.skip(hours=30)
    calendar.tick()
    late.update(awaited=True)
    calendar.skip(hours=sleeps_again)
    calendar.tick()
    calendar.tick()
    assert (ada.sees(game)["deadline"], ada.mails("reminder")) == (f"2027-03-0{day}T18:00:00Z", [])


def test_a_jump_ahead_and_back_changes_nothing(calendar, ada, bea, game):
    unfilled, deadline = ada.host(bea), ada.sees(game)["deadline"]
    calendar.tick()
    calendar.skip(days=30)
    calendar.tick()
    calendar.tick()
    calendar.skip(days=-30, seconds=20)
    calendar.tick()
    assert Game.objects.get(pk=unfilled.pk).status == "open"
    assert ada.sees(game)["deadline"] == deadline.replace(":00:00Z", ":01:00Z")
    calendar.skip(hours=48)
    calendar.tick()
    assert (ada.sees(game)["deadline"], stand_ins().count()) == ("2027-03-04T12:01:00Z", 0)


def test_a_turn_that_began_during_a_jump_is_mailed_and_runs_out_as_usual(calendar, ada, bea, game):
    calendar.tick()
    calendar.skip(days=30)
    tasks.clock()
    for one in (ada, bea):
        one.order(game, "auto")
    mailed = len(ada.mails("turn"))
    calendar.skip(days=-30)
    calendar.tick()
    assert ada.sees(game)["deadline"] == "2027-03-02T12:00:00Z"
    calendar.wait(hours=25, minutes=5)
    assert (len(ada.mails("turn")) > mailed, stand_ins().count()) == (True, 2)


def test_after_a_step_back_waiting_mail_goes_and_deadlines_stand(calendar, ada, bea, game):
    deadline, mailed = ada.sees(game)["deadline"], len(ada.mails())
    calendar.tick()
    ada.reply("status", run=False)
    calendar.skip(hours=-1)
    tasks.clock()
    mail_tasks.read()
    calendar.tick()
    assert (len(ada.mails()), ada.sees(game)["deadline"]) == (mailed + 1, deadline)


def test_a_reply_after_a_step_back_is_not_taken_for_an_older_one(calendar, ada, game):
    positions.rally(game, 1)
    ada.order(game, "attach b")
    calendar.skip(hours=-1)
    ada.reply("sell a cogs")
    assert positions.steps(game)[0] == "sell ice chest cogs"


def test_an_unfilled_game_is_called_off_once_the_time_has_settled_and_mail_is_read(
    calendar, ada, bea, monkeypatch
):
    game = ada.host(bea)
    calendar.tick()
    calendar.skip(days=15)
    with monkeypatch.context() as unread:
        unread.setattr(inbox, "has_looked_since", lambda when: False)
        stay_up(calendar, 40)
    assert Game.objects.get(pk=game.pk).status == "open"
    calendar.tick()
    assert Game.objects.get(pk=game.pk).status == "cancelled"


@pytest.mark.django_db
def test_a_step_back_leaves_no_sign_of_life_and_no_rate_limit_standing(calendar):
    ServiceHeartbeat.objects.create(part=heartbeats.CLOCK, at=timezone.now())
    assert [limits.allow("key", limit=1, per=timedelta(minutes=1)) for _ in "ab"] == [True, False]
    calendar.skip(hours=-1)
    assert heartbeats.seen_since(timezone.now() - timedelta(minutes=2)) == set()
    assert limits.allow("key", limit=1, per=timedelta(minutes=1))


def test_sweeps_go_on_through_a_step_and_events_wait_out_a_jump(calendar, monkeypatch):
    passed = [0.0]
    monkeypatch.setattr(site_clock, "seconds_passed", lambda: passed[0])
    clock = site_clock.Clock(app)
    calendar.skip(hours=-1)
    assert clock.due() == list(SWEEPS)
    calendar.skip(days=30)
    assert set(SWEEPS) - set(clock.due()) == {"tournaments.sweep", "ratings.sweep"}
    passed[0] += site_clock.JUMP_SECONDS
    assert set(clock.due()) >= set(SWEEPS)
