"""No player loses a turn or a seat for a reminder that the site could not send."""

from datetime import timedelta

import pytest

from games.clock import misses
from games.models import Order
from mailroom.notes import verbatim
from mailroom.outbound import outage, outbox, retries, transport

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture(autouse=True)
def long_waits(monkeypatch):
    """Days pass in a few steps."""
    hours = timedelta(hours=6)
    monkeypatch.setattr(misses, "_RECHECK_AFTER", hours)
    monkeypatch.setattr(outage, "FIRST_PROBE", timedelta(seconds=1))
    monkeypatch.setattr(retries, "FIRST_RETRY", hours)
    monkeypatch.setattr(retries, "LONGEST_RETRY", hours)
    monkeypatch.setattr(retries, "MAX_FAILURES", 12)


def stand_ins():
    return Order.objects.filter(channel="deadline").count()


def test_no_turn_is_played_while_the_sites_mail_is_blocked(calendar, ada, bea, game, monkeypatch):
    def refuse(message):
        raise transport.ServerRefusing(verbatim("550 5.4.6 Unusual sending activity"))

    with monkeypatch.context() as blocked:
        blocked.setattr(transport, "deliver", refuse)
        calendar.wait(days=9)
    calendar.wait(hours=1)
    assert stand_ins() == 0
    calendar.wait(hours=20)
    assert (len(ada.mails("reminder")), stand_ins()) == (1, 2)


def test_a_reminder_that_can_never_leave_delays_the_table_three_days_and_is_no_miss(
    calendar, ada, bea, game, monkeypatch
):
    bea.order(game, "auto")
    monkeypatch.setitem(outbox._composers, "reminder", lambda row: 1 / 0)
    calendar.wait(days=3, hours=19)
    assert stand_ins() == 0
    calendar.wait(hours=8)
    assert (stand_ins(), game.seats.get(player=ada.player).misses_in_a_row) == (1, 0)
