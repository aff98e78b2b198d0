from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from mailroom.models import OutgoingMail
from mailroom.outbound import deliveries, outbox, retries, sending
from tests.mailroom.mails import ADA, delivered, note, post

pytestmark = pytest.mark.usefixtures("worker")


def statuses():
    return list(OutgoingMail.objects.order_by("pk").values_list("status", flat=True))


def test_a_repeated_cause_sends_one_mail_and_leaves_the_transaction_usable(worker):
    with transaction.atomic():
        post("turn", facts={"subject": "first"})
        post("turn", facts={"subject": "again"})
        post("other", facts={"subject": "other"})
    worker.run()
    post("turn")
    worker.run()
    assert [mail["Subject"] for mail in delivered()] == ["first", "other"]


def test_mail_posted_in_a_transaction_that_fails_is_never_sent(worker):
    with transaction.atomic():
        post()
        transaction.set_rollback(True)
    assert (list(worker.queue), statuses()) == ([], [])


def test_urgent_mail_overtakes_a_queue_longer_than_one_batch(worker):
    for number in range(deliveries.MAILS_PER_CONNECTION + 5):
        post(f"turn {number}")
    post("code", facts={"subject": "Your code"}, urgent=True)
    worker.queue.clear()
    sending.send_due()
    worker.run()
    assert delivered()[0]["Subject"] == "Your code"
    assert set(statuses()) == {"sent"}


def test_mail_posted_for_later_waits_for_the_sweep(worker, sweep_after):
    post(not_before=timezone.now() + timedelta(minutes=5))
    worker.run()
    assert statuses() == ["waiting"]
    sweep_after(minutes=6)
    assert statuses() == ["sent"]


def test_the_composer_runs_outside_any_transaction(worker):
    outbox.register("note", lambda row: note(subject=f"atomic: {connection.in_atomic_block}"))
    post()
    worker.run()
    assert delivered()[0]["Subject"] == "atomic: False"


@pytest.mark.parametrize(("letter", "status"), [(note(), "sent"), (None, "dropped")])
def test_facts_are_wiped_once_a_mail_is_sent_or_dropped(worker, letter, status):
    outbox.register("note", lambda row: letter)
    post(facts={"code": "123456"})
    worker.run()
    assert OutgoingMail.objects.values_list("status", "facts").get() == (status, {})


def test_a_second_worker_leaves_a_claimed_mail_alone(worker):
    def compose_while_another_worker_looks(row):
        sending.send_due()
        return note()

    outbox.register("note", compose_while_another_worker_looks)
    post()
    worker.run()
    assert len(delivered()) == 1


def test_a_worker_that_outlasts_its_lease_gives_way(worker, time_machine):
    def compose_slowly(row):
        if row.attempts == 1:
            time_machine.move_to(timezone.now() + sending.LEASE * 2)
            sending.send_due()
        return note()

    outbox.register("note", compose_slowly)
    post()
    worker.run()
    assert len(delivered()) == 1


def test_mail_claimed_by_a_killed_worker_is_sent_when_the_lease_ends(worker, sweep_after):
    def die(row):
        raise SystemExit

    outbox.register("note", die)
    post()
    with pytest.raises(SystemExit):
        worker.run()
    outbox.register("note", lambda row: note())
    sweep_after(minutes=1)
    assert statuses() == ["waiting"]
    sweep_after(minutes=10)
    assert statuses() == ["sent"]


def test_a_composer_that_keeps_raising_is_set_aside_and_holds_up_nothing(worker, sweep_after):
    post("bad", facts={"secret hand": 1})
    post("good")
    worker.run()
    assert statuses() == ["waiting", "sent"]
    for _ in range(retries.MAX_COMPOSER_FAILURES - 1):
        sweep_after(hours=1)
    assert statuses() == ["set_aside", "sent"]
    assert "secret hand" not in OutgoingMail.objects.get(cause="bad").note


def test_a_temporary_refusal_is_retried_after_ever_longer_waits(worker, mail_server, sweep_after):
    mail_server.refusals[ADA] = "450 Greylisted"
    post("one")
    post("two", to="bob@example.com")
    worker.run()
    sweep_after(seconds=40)
    mail_server.refusals.clear()
    sweep_after(seconds=40)
    assert mail_server.recipients() == ["bob@example.com"]
    sweep_after(seconds=40)
    assert mail_server.recipients() == ["bob@example.com", ADA]


def test_a_permanent_refusal_sets_the_mail_aside_with_the_reason(worker, mail_server):
    mail_server.refusals[ADA] = "550 No such user"
    post("one")
    post("two", to="bob@example.com")
    worker.run()
    assert statuses() == ["set_aside", "sent"]
    assert "550 No such user" in OutgoingMail.objects.get(cause="one").note


@pytest.mark.parametrize("answer", ["451 Busy", "554 Spam"])
def test_mail_is_not_marked_sent_unless_its_content_is_taken(worker, mail_server, answer):
    mail_server.data_answer = answer
    post()
    worker.run()
    assert statuses() == ["waiting"]


def test_mail_outlives_a_server_that_is_down_for_hours(worker, mail_server, sweep_after):
    mail_server.stop()
    post("one")
    post("two")
    worker.run()
    for _ in range(12):
        sweep_after(hours=1)
    mail_server.start()
    sweep_after(hours=1)
    assert mail_server.recipients() == [ADA, ADA]


def test_a_mail_deferred_for_days_is_set_aside(worker, mail_server):
    mail_server.refusals[ADA] = "452 Mailbox full"
    post()
    OutgoingMail.objects.update(failures=retries.MAX_FAILURES - 1)
    worker.run()
    assert statuses() == ["set_aside"]


def test_a_placeholder_address_is_dropped_over_smtp(worker, mail_server):
    post(to="owner@rally.INVALID")
    worker.run()
    assert (statuses(), mail_server.accepted) == (["dropped"], [])


def test_a_placeholder_address_gets_its_mail_in_the_local_mailbox(worker):
    post(to="owner@rally.invalid")
    worker.run()
    assert delivered()[0]["To"] == "owner@rally.invalid"


@pytest.mark.parametrize("to", ["", "nobody", f"{ADA}, bob@example.com", f"{ADA}\nBcc: b@b.com"])
def test_a_malformed_address_is_set_aside_at_once(worker, mail_server, to):
    post(to=to)
    worker.run()
    assert (statuses(), mail_server.accepted) == (["set_aside"], [])
