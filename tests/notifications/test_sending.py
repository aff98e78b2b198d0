"""The outbox's promises hold for every destination."""

import threading
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts import players
from notifications import clock_steps, destinations, kinds, sending
from notifications.categories import Category
from notifications.failures import Gone, Rejected, Stopped, TryLater
from notifications.messages import Line, Message
from notifications.models import Delivery, Notification
from notifications.outbound import flights, results
from notifications.recording import Owed, record
from tests.support.replying import text_of
from tests.support.servers import PATIENCE

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture(autouse=True)
def stale(monkeypatch):
    """Registers a kind whose title is its cause. It is dropped if its cause is in this set."""
    causes = set()

    def word(note):
        return None if note.cause in causes else Message(Line("{cause}", cause=note.cause))

    monkeypatch.setitem(kinds._kinds, "note", kinds.Kind(word, Category.NOTICE))
    return causes


def owe(player, *causes):
    record(*(Owed(kind="note", cause=cause, player=player) for cause in causes))


def titles(pager):
    return [str(message.title) for message in pager.messages]


def test_a_cause_reaches_each_destination_once_and_a_rollback_reaches_none(ada, pager, worker):
    phone, room = pager(ada.player), pager(ada.player)
    for _ in range(2):
        owe(ada.player, "one", "two")
        worker.run()
    with transaction.atomic():
        owe(ada.player, "three")
        transaction.set_rollback(True)
    sending.send_due()
    assert titles(phone) == titles(room) == ["one", "two"]
    assert Notification.objects.count() == 2


def test_a_player_with_no_destination_costs_one_query_and_no_row(ada, django_assert_num_queries):
    with django_assert_num_queries(1):
        owe(ada.player, "one", "two")


def test_what_is_stale_muted_or_removed_by_the_time_of_sending_is_dropped(ada, pager, stale):
    phone, muted, removed = (pager(ada.player) for _ in range(3))
    owe(ada.player, "one", "two")
    stale.add("one")
    destinations.choose(muted.destination, [Category.TURN])
    destinations.remove(destinations.own(ada.player).filter(pk=removed.destination.pk))
    sending.send_due()
    assert [titles(each) for each in (phone, muted, removed)] == [["two"], [], []]
    assert not Delivery.objects.filter(status="waiting")


def test_failures_back_off_obey_retry_after_and_keep_the_order(calendar, ada, pager):
    phone = pager(ada.player)
    phone.script += [TryLater("timeout")] * 2 + [TryLater("busy", after=timedelta(minutes=20))]
    owe(ada.player, "one", "two")
    sending.send_due()
    for seconds, tries in [(29, 1), (1, 2), (59, 2), (1, 3), (1199, 3), (1, 5)]:
        calendar.skip(seconds=seconds)
        sending.send_due()
        assert phone.tries == tries
    assert titles(phone) == ["one", "two"]
    assert (phone.row().failures, phone.row().trouble) == (0, "")


def test_a_rejected_message_holds_up_no_later_one(ada, pager):
    phone = pager(ada.player)
    phone.script.append(Rejected("refused", status=413))
    owe(ada.player, "one", "two")
    sending.send_due()
    assert titles(phone) == ["two"]


def test_a_killed_workers_delivery_goes_when_its_lease_ends(calendar, ada, pager):
    phone = pager(ada.player)
    owe(ada.player, "one")
    first = sending._claim(Delivery.objects.get().pk, 0)
    sending.send_due()
    assert not phone.tries
    calendar.wait(seconds=sending.LEASE.total_seconds())
    assert titles(phone) == ["one"]
    # If the first worker was only asleep, it cannot undo that.
    results.record(first, phone.destination, TryLater("timeout"))
    assert Delivery.objects.get().status == "sent"


def test_a_kill_between_sending_and_marking_repeats_the_message_with_its_id(
    calendar, ada, pager, monkeypatch
):
    phone = pager(ada.player)
    owe(ada.player, "one")
    with monkeypatch.context() as killed:
        killed.setattr(results, "record", lambda *args: None)
        sending.send_due()
    calendar.wait(minutes=3)
    first, second = phone.messages
    assert first.id == second.id != ""


@pytest.mark.parametrize("failure", [Stopped("refused", status=403), Gone("gone")])
def test_a_refusal_stops_the_destination_and_its_owner_is_told_once(ada, pager, worker, failure):
    phone, room = pager(ada.player), pager(ada.player, label="The club")
    room.always = failure
    address = room.destination.address
    for causes in (["one", "two"], ["three"]):
        owe(ada.player, *causes)
        worker.run()
    assert (room.tries, room.row().trouble) == (1, str(failure))
    assert bool(room.row().address) != isinstance(failure, Gone)
    assert phone.kinds.count("stopped") == 1
    (mail,) = ada.mails("account")
    assert f"The club.\n{failure}" in text_of(mail).replace("\r", "")
    assert address not in mail.as_string()


def test_days_of_failures_stop_it_and_a_test_that_arrives_starts_it_again(
    calendar, ada, pager, worker, monkeypatch
):
    monkeypatch.setattr(results, "FIRST_RETRY", timedelta(hours=12))
    monkeypatch.setattr(results, "LONGEST_RETRY", timedelta(hours=12))
    ada.player.quiet_from = None
    ada.player.save()
    phone = pager(ada.player)
    phone.always = TryLater("server-error", status=503)
    owe(ada.player, "one")
    calendar.wait(days=2)
    assert not phone.row().stopped_at
    calendar.wait(days=2)
    failed = destinations.send_test(phone.destination)
    worker.run()
    failed.refresh_from_db()
    assert (failed.status, failed.trouble) == ("failed", "It answered with an error (503).")
    assert phone.row().stopped_at
    phone.always = None
    destinations.send_test(phone.destination)
    worker.run()
    owe(ada.player, "two")
    worker.run()
    assert phone.kinds == ["test", "note"]


def test_an_owner_over_the_limit_waits_and_nobody_else_does(calendar, ada, bea, pager, monkeypatch):
    monkeypatch.setattr(sending, "REQUESTS_AN_HOUR", 2)
    hers, other = pager(ada.player), pager(bea.player)
    owe(ada.player, "one", "two", "three")
    owe(bea.player, "four")
    sending.send_due()
    assert (titles(hers), titles(other)) == (["one", "two"], ["four"])
    calendar.wait(hours=1)
    assert titles(hers) == ["one", "two", "three"]


@pytest.mark.parametrize("hanging", ["channel", "host", "owner", "known to fail"])
def test_destinations_that_hang_starve_no_other(ada, pager, monkeypatch, hanging):
    for share, most in {"CHANNEL": 3, "HOST": 2, "OWNER": 2, "CHANNEL_FAILING": 1}.items():
        monkeypatch.setattr(flights, f"PER_{share}", most)
    freed, waits = threading.Event(), []
    for n in range(6):
        owner = players.get_or_create_verified(f"{n * (hanging != 'owner')}@example.org")
        host = {"host": "slow.example", "known to fail": "pager.example"}.get(hanging, f"{n}.test")
        slow = pager(owner, "other" if hanging == "channel" else "pager", host)
        slow.always = lambda: waits.append(freed.wait(PATIENCE))
        slow.destination.failures = int(hanging == "known to fail")
        slow.destination.save()
        owe(owner, f"slow {n}")
    pager(ada.player).always = freed.set
    owe(ada.player, "last in the queue")
    sending.send_due()
    assert len(waits) >= 6
    assert all(waits)


def test_a_channel_that_never_returns_is_abandoned(ada, pager, monkeypatch):
    monkeypatch.setattr(flights, "ABANDON_SECONDS", 0)
    phone, freed = pager(ada.player), threading.Event()
    phone.always = freed.wait
    owe(ada.player, "one")
    sending.send_due()
    freed.set()
    assert phone.row().trouble == "It did not answer in time."


def test_a_channels_own_fault_is_logged_without_its_text(ada, pager, caplog):
    phone = pager(ada.player)
    phone.always = ValueError(phone.destination.address)
    owe(ada.player, "one")
    sending.send_due()
    assert "ValueError" in caplog.text
    assert "secret-" not in caplog.text


def test_a_notification_that_cannot_be_worded_is_given_up_and_holds_up_nothing(
    calendar, ada, pager, monkeypatch
):
    monkeypatch.setattr(sending, "FAULTS_FOR", timedelta(minutes=3))
    monkeypatch.setitem(kinds._kinds, "broken", kinds.Kind(lambda note: 1 / 0, None))
    phone = pager(ada.player)
    record(Owed(kind="broken", cause="broken", player=ada.player))
    owe(ada.player, "one")
    calendar.wait(minutes=5)
    assert (titles(phone), phone.row().failures) == (["one"], 0)
    assert Delivery.objects.get(notification="broken").status == "failed"


def test_a_rehearsal_copy_sends_nothing(ada, pager, settings):
    settings.RALLY_REHEARSAL, phone = True, pager(ada.player)
    owe(ada.player, "one")
    test = destinations.send_test(phone.destination)
    sending.send_due()
    test.refresh_from_db()
    assert (phone.tries, "rehearsal" in test.trouble) == (0, True)


def test_a_retry_is_not_lost_when_the_system_clock_is_set_back(calendar, ada, pager):
    phone = pager(ada.player)
    phone.script.append(TryLater("timeout"))
    owe(ada.player, "one")
    sending.send_due()
    calendar.skip(days=-30)
    clock_steps.catch_up(timezone.now())
    sending.send_due()
    assert titles(phone) == ["one"]
