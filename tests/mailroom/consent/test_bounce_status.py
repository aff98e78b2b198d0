"""Bounces and complaints, however they reach the site."""

import smtplib
from datetime import timedelta

import pytest
from django.utils import timezone

from mailroom.consent import bounce_status, opt_outs
from mailroom.inbound import intake, receiver
from tests.mailroom.mails import ADA, bounce_of, delivered, issue, post, raw_mail, receive, report


@pytest.fixture
def sent(worker):
    post(facts={"words": "Your hand: 550 secret cards"})
    worker.run()
    return delivered()[0]


def come_back(raw):
    intake.accept(raw, recipients=["post@rally.localhost"], sender="")


def test_a_bounce_over_smtp_counts_against_whom_we_wrote_to(transactional_db, sent):
    running = receiver.start("127.0.0.1", 0)
    with smtplib.SMTP("127.0.0.1", running.port, local_hostname="test") as client:
        client.sendmail("", ["post@rally.localhost"], bounce_of(sent))
        with pytest.raises(smtplib.SMTPDataError, match="Reply to the latest mail"):
            client.sendmail(ADA, ["post@rally.localhost"], raw_mail())
    running.stop()
    found = bounce_status.of(ADA.upper())
    assert (found.kind, found.note) == ("bounce", "552 The mailbox is full")
    assert bounce_status.of("someone@example.com") is None


def test_a_bounce_is_matched_though_a_server_replaced_the_message_id(sent):
    sent.replace_header("Message-ID", "<1@relay.example.com>")
    come_back(bounce_of(sent))
    assert bounce_status.of(ADA).kind == "bounce"


def test_a_bounce_in_plain_words_is_read_but_not_the_mail_it_returns(sent):
    for words in ("Sorry.", "Said: 550 No such user"):
        assert bounce_status.of(ADA) is None
        come_back(raw_mail(f"{words}\n\n{sent}", From="Mailer-Daemon@example.com", Subject="no"))
    assert bounce_status.of(ADA).note == "550 No such user"


def test_delays_receipts_absence_notes_and_made_up_reports_are_no_trouble(sent):
    come_back(bounce_of(sent, action="delayed"))
    come_back(raw_mail(str(sent), From="postmaster@example.com", Subject="Warning: delayed"))
    come_back(report("disposition-notification", "Disposition: displayed", sent, sender=ADA))
    come_back(raw_mail(str(sent), Auto_Submitted="auto-replied"))
    stamp = sent["X-Rally-Mail"].encode()
    come_back(bounce_of(sent).replace(stamp, stamp[:-24] + b"0" * 24))
    assert bounce_status.of(ADA) is None


def test_a_complaint_stops_every_topic_and_outranks_later_bounces(sent):
    come_back(report("feedback-report", "Feedback-Type: abuse", sent, sender="fbl@example.com"))
    come_back(bounce_of(sent))
    assert bounce_status.of(ADA).kind == "complaint"
    assert all(opt_outs.is_stopped(ADA, topic) for topic in opt_outs.TOPICS)
    bounce_status.clear(ADA)
    assert bounce_status.of(ADA) is None


@pytest.mark.parametrize(
    ("answer", "is_bounce"),
    [
        ("550 5.1.1 No such user", True),
        ("450 Greylisted", False),
        ("554 5.7.1 Relay access denied", False),
        ("550 5.4.5 Daily user sending limit exceeded", False),
    ],
)
def test_only_a_refusal_of_the_recipient_is_a_bounce(worker, mail_server, answer, is_bounce):
    mail_server.refusals[ADA] = answer
    post()
    worker.run()
    assert (bounce_status.of(ADA) is not None) == is_bounce


def test_only_an_answer_to_a_later_mail_to_that_address_clears_a_bounce(
    worker, replies, time_machine
):
    def token_sent_to(address):
        token = issue(target := f"seat:{address}:{timezone.now()}")
        post(target, to=address, facts={"reply_token": token})
        worker.run()
        return token

    earlier = token_sent_to(ADA)
    bounce_status.record_bounce(ADA, "Full")
    receive(earlier)
    worker.run()
    assert bounce_status.of(ADA) is not None
    time_machine.move_to(timezone.now() + timedelta(days=1))
    receive(token_sent_to("mallory@example.com"))
    worker.run()
    assert bounce_status.of(ADA) is not None
    receive(token_sent_to(ADA))
    worker.run()
    assert bounce_status.of(ADA) is None
