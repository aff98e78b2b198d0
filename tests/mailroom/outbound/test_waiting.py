"""Mail that waits: for its composer, for the server to come back, or for the daily allowance."""

from datetime import timedelta

import pytest
from django.utils import timezone

from mailroom.models import Outage, OutgoingMail
from mailroom.outbound import allowance, deliveries, outage, outbox
from tests.mailroom.mails import ADA, delivered, note, post

pytestmark = pytest.mark.usefixtures("worker")


def subjects(mails):
    return [mail["Subject"] for mail in mails]


def post_each(*causes, topic="games", **options):
    for cause in causes:
        post(cause, facts={"subject": cause, "topic": topic}, **options)


def test_a_mail_has_finished_once_sent_dropped_or_bounced(worker, mail_server):
    mail_server.refusals |= {"gone@example.com": "550 5.1.1 Gone", "slow@example.com": "450 Later"}
    outbox.register("note", lambda row: None if row.cause == "stale" else note())
    post("sent")
    post("stale")
    post("refused", to="gone@example.com")
    post("deferred", to="slow@example.com")
    start = timezone.now()
    worker.run()
    assert all(outbox.finished_at(cause) >= start for cause in ("sent", "stale", "refused"))
    assert outbox.finished_at("deferred") is outbox.finished_at("never posted") is None


def test_a_postponed_mail_is_composed_again_at_its_time(worker, sweep_after):
    morning = timezone.now() + timedelta(hours=8)

    def compose(row):
        if timezone.now() < morning:
            raise outbox.Postpone(morning)
        return note(**row.facts)

    outbox.register("note", compose)
    post_each("turn")
    worker.run()
    sweep_after(hours=7)
    assert (delivered(), outbox.finished_at("turn")) == ([], None)
    sweep_after(hours=1)
    assert subjects(delivered()) == ["turn"]


def test_only_the_latest_mail_that_is_not_yet_due_can_be_withdrawn(sweep_after):
    post_each("receipt:1:a", "receipt:1:b", not_before=timezone.now() + timedelta(minutes=1))
    post_each("receipt:2:a")
    assert outbox.withdraw("note", ("ben@example.com", "receipt:1:")) == [None]
    assert outbox.withdraw("turn", (ADA, "receipt:1:")) == [None]
    taken, due_already = outbox.withdraw("note", (ADA, "receipt:1:"), (ADA, "receipt:2:"))
    assert (taken["subject"], due_already) == ("receipt:1:b", None)
    sweep_after(minutes=2)
    assert subjects(delivered()) == ["receipt:2:a", "receipt:1:a"]
    assert outbox.withdraw("note", (ADA, "receipt:1:")) == [None]
    assert outbox.finished_at("receipt:1:b") is not None


def test_after_an_outage_one_sweep_sends_in_order_all_that_still_matters(mail_server, sweep_after):
    causes = [f"turn {number}" for number in range(deliveries.MAILS_PER_CONNECTION + 5)]
    mail_server.stop()
    post_each(*causes)
    for _ in range(7):
        sweep_after(days=1)
    assert "refused the connection" in Outage.objects.get().note
    assert sum(row.attempts for row in OutgoingMail.objects.all()) == 7
    outbox.register("note", lambda row: None if row.cause == "turn 0" else note(**row.facts))
    mail_server.start()
    sweep_after(seconds=outage.LONGEST_PAUSE.total_seconds())
    assert subjects(mail_server.accepted) == causes[1:]
    assert not Outage.objects.exists()


@pytest.mark.parametrize("answer", ["451 Try later", "421 Closing"])
def test_a_retry_that_gets_through_ends_the_others_waits(mail_server, sweep_after, answer):
    mail_server.data_answer = answer
    post_each("old")
    for _ in range(6):
        sweep_after(minutes=15)
    post_each("new")
    post_each("later", not_before=timezone.now() + timedelta(hours=1))
    sweep_after(minutes=3)
    mail_server.data_answer = "250 OK"
    sweep_after(minutes=3)
    assert subjects(mail_server.accepted) == ["new", "old"]


def test_a_mail_that_always_upsets_the_server_holds_up_no_other(mail_server, sweep_after):
    mail_server.refusals["odd@example.com"] = "421 Closing"
    post("odd", to="odd@example.com")
    post("fine")
    sweep_after(seconds=0)
    sweep_after(seconds=10)
    assert mail_server.recipients() == [ADA]


def test_the_allowance_keeps_room_for_turns_and_codes_and_drops_nothing(settings, sweep_after):
    def sent():
        return [sum(kind in subject for subject in subjects(delivered())) for kind in "ITC"]

    settings.RALLY_MAIL_PER_DAY = 20
    outbox.register("invitation", lambda row: note(subject=row.cause, topic="invitations"))
    for number in range(17):
        outbox.post(kind="invitation", cause=f"I{number}", to=ADA, facts={})
    post_each(*(f"T{number}" for number in range(6)))
    sweep_after(seconds=0)
    assert sent() == [15, 4, 0]
    post_each("C1", "C2", topic="", urgent=True)
    sweep_after(hours=23)
    assert sent() == [15, 4, 1]
    assert outbox.finished_at("T5") is None
    sweep_after(hours=2)
    assert sent() == [17, 6, 2]


@pytest.mark.parametrize("kind", allowance.INVITATION_KINDS)
def test_an_invitation_that_must_wait_is_not_composed(settings, sweep_after, kind):
    settings.RALLY_MAIL_PER_DAY = 4
    composed = []
    outbox.register(kind, lambda row: composed.append(row.cause) or note(topic="invitations"))
    for cause in "abcde":
        outbox.post(kind=kind, cause=cause, to=ADA, facts={})
    sweep_after(seconds=0)
    assert composed == ["a", "b", "c"]
