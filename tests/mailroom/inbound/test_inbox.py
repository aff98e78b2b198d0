from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from mailroom import tokens
from mailroom.inbound import answer_limit, handling, inbox
from mailroom.models import Answer, IncomingMail, OutgoingMail
from mailroom.parsing import reader
from tests.mailroom.mails import ADA, issue, post, raw_mail, receive

pytestmark = pytest.mark.usefixtures("worker")


def texts(replies):
    return [reply.text for reply in replies]


def unread(target="seat:1"):
    return inbox.has_unread([target], before=timezone.now() + timedelta(seconds=1))


def test_a_handler_gets_the_persons_words_and_the_tokens_facts(worker, replies):
    token = issue(phase=3)
    (stored,) = receive(
        token,
        "attach b\n\n> sell c",
        From="=?utf-8?q?Zo=C3=AB?= <Zoe@Example.com>",
        Message_ID="<1@example.com>",
        Date="Tue, 3 Mar 2020 18:00:00 +0100",
    )
    worker.run()
    assert replies == [
        inbox.Reply(
            id=stored,
            token=token,
            target="seat:1",
            facts={"phase": 3},
            sender="zoe@example.com",
            sender_name="Zoë",
            text="attach b",
            message_id="<1@example.com>",
            received_at=IncomingMail.objects.get().received_at,
            written_at=datetime(2020, 3, 3, 17, tzinfo=UTC),
        )
    ]


@pytest.mark.parametrize(
    "date", [None, "soon", "1 Jan 2999 00:00 +0000", "31 Feb 2020 00:00", "31 Dec 9999 23:59 -1200"]
)
def test_a_missing_unreadable_or_future_date_becomes_the_arrival(worker, replies, date):
    receive(issue(), Date=date)
    worker.run()
    assert replies[0].written_at == replies[0].received_at


@pytest.mark.parametrize("form", ["reply+{}@rally.localhost", "{}@rally.localhost", "<a+{}@b.c>"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_token_is_found_bare_or_after_a_plus_in_any_case(form, case):
    token = issue()
    assert tokens.find(case(form.format(token))).token == token


def test_a_token_takes_many_replies_even_with_the_same_words(worker, replies):
    token = issue()
    receive(token, "undo", Message_ID="<1@example.com>")
    receive(token, "undo", Message_ID="<2@example.com>")
    worker.run()
    assert texts(replies) == ["undo", "undo"]


@pytest.mark.parametrize("message_id", ["<1@example.com>", None])
def test_a_mail_delivered_twice_by_different_routes_counts_once(worker, replies, message_id):
    token = issue()
    first = receive(token, Message_ID=message_id, Received="from one")
    worker.run()
    assert receive(token, Message_ID=message_id, Received="from another") == first
    worker.run()
    assert texts(replies) == ["attach b"]


def test_a_mail_to_several_addresses_counts_once_for_each_target(worker, replies):
    addresses = [tokens.address(issue(target)) for target in ("seat:1", "seat:1", "seat:2")]
    inbox.receive(raw_mail(), recipients=[*addresses, "bob@example.com"], sender=ADA)
    worker.run()
    assert [reply.target for reply in replies] == ["seat:1", "seat:2"]


def test_revoking_kills_only_that_targets_earlier_tokens():
    old, neighbour = issue("seat:1"), issue("seat:2")
    tokens.revoke(kind="note", target="seat:1")
    with pytest.raises(inbox.UnknownRecipient):
        receive(old)
    assert receive(neighbour)
    assert receive(issue("seat:1"))


def test_a_reply_whose_token_is_revoked_before_it_is_read_does_nothing(worker, replies):
    receive(issue())
    tokens.revoke(kind="note", target="seat:1")
    worker.run()
    assert (replies, unread()) == ([], False)


@pytest.mark.parametrize("how", [{"sender": ""}, {"sender": "<>"}, {"Precedence": "bulk"}])
def test_automatic_mail_reaches_no_handler(worker, replies, how):
    receive(issue(), **how)
    worker.run()
    assert (replies, unread()) == ([], False)


def test_two_workers_that_pick_up_one_mail_apply_it_once(worker, replies, monkeypatch):
    read = reader.read

    def read_while_another_worker_overtakes(raw, sent):
        monkeypatch.setattr(reader, "read", read)
        handling.read_due()
        return read(raw)

    monkeypatch.setattr(reader, "read", read_while_another_worker_overtakes)
    receive(issue())
    worker.run()
    assert texts(replies) == ["attach b"]


def test_a_handler_that_raises_leaves_no_trace_and_is_tried_again(worker, replies, sweep_after):
    def fail_halfway(reply):
        post()
        raise RuntimeError

    inbox.register("note", fail_halfway)
    receive(issue())
    worker.run()
    assert (OutgoingMail.objects.count(), unread()) == (0, True)
    inbox.register("note", replies.append)
    sweep_after(minutes=1)
    assert texts(replies) == ["attach b"]


def test_a_failing_mail_holds_up_only_its_target_and_only_until_set_aside(worker, sweep_after):
    handled = []

    def handle(reply):
        if reply.text == "poison":
            raise RuntimeError
        handled.append(reply.text)

    inbox.register("note", handle)
    receive(issue("seat:1"), "poison")
    receive(issue("seat:1"), "later")
    receive(issue("seat:2"), "elsewhere")
    worker.run()
    assert handled == ["elsewhere"]
    for _ in handling.RETRIES:
        sweep_after(minutes=5)
    assert (handled, unread()) == (["elsewhere", "later"], False)
    assert IncomingMail.objects.earliest("pk").status == "set_aside"


def test_the_sweep_reads_a_long_inbox_in_order_when_wake_ups_are_lost(worker, replies, sweep_after):
    token = issue()
    lines = [f"line {number}" for number in range(handling.BATCH + 5)]
    for line in lines:
        receive(token, line)
    worker.queue.clear()
    sweep_after(seconds=1)
    assert texts(replies) == lines


def test_only_earlier_mail_for_the_named_targets_counts_as_unread(worker, replies):
    earlier = timezone.now() - timedelta(seconds=1)
    receive(issue())
    assert (unread("seat:1"), unread("seat:2")) == (True, False)
    assert not inbox.has_unread(["seat:1"], before=earlier)
    worker.run()
    assert not unread()


def test_a_mails_content_is_not_kept_once_it_is_read(worker, replies):
    receive(issue())
    worker.run()
    assert bytes(IncomingMail.objects.get().raw) == b""


def test_answers_to_one_address_are_capped_for_an_hour(sweep_after):
    assert all(answer_limit.may_answer(ADA) for _ in range(answer_limit.ANSWERS_PER_HOUR))
    assert not answer_limit.may_answer(ADA.upper())
    assert answer_limit.may_answer("bob@example.com")
    sweep_after(minutes=61)
    assert answer_limit.may_answer(ADA)
    assert Answer.objects.count() == 1
