"""Mail that fails through the site's fault is no bounce, and is never counted as given."""

from types import SimpleNamespace

import pytest
from django.utils import timezone

from mailroom import readdressing
from mailroom.consent import bounce_status
from mailroom.inbound import intake
from mailroom.models import Outage, OutgoingMail, Trouble
from mailroom.notes import Kind, Note
from mailroom.outbound import outbox, retries, returned_mail
from tests.mailroom.mails import ADA, bounce_of, post, raw_mail, report

pytestmark = pytest.mark.usefixtures("worker")

BEN = "ben@example.com"
OVER_LIMIT = "You have reached a limit for sending mail. Your message was not sent."


@pytest.fixture(autouse=True)
def few_tries(monkeypatch):
    monkeypatch.setattr(retries, "MAX_FAILURES", 6)


def row(cause="one"):
    return OutgoingMail.objects.get(cause=cause)


def come_back(raw):
    intake.accept(raw, recipients=["post@rally.localhost"], sender="")


def gmails_notice(mail):
    """Not a standard report: it only answers the mail."""
    daemon = "Mail Delivery Subsystem <mailer-daemon@googlemail.com>"
    return raw_mail(OVER_LIMIT, From=daemon, In_Reply_To=mail["Message-ID"])


def refused_later(mail, answer):
    fields = f"Action: failed\r\nStatus: 5.0.0\r\nDiagnostic-Code: smtp; {answer}\r\n"
    return report("delivery-status", f"Reporting-MTA: dns; mx\r\n\r\n{fields}", mail)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ("550 5.4.6 Unusual sending activity", "have the block lifted"),
        ("553 Relaying disallowed", "Check the login"),
        ("550 5.4.5 Daily user sending limit exceeded", "RALLY_MAIL_PER_DAY"),
        ("554 5.7.1 Spam", "SPF"),
        ("550 No", "ask its host"),
        ("451 Local error", "several addresses"),
    ],
)
@pytest.mark.parametrize("step", ["RCPT", "DATA"])
def test_a_blocked_site_blames_nobody_and_gives_up_no_mail(
    mail_server, sweep_after, answer, advice, step
):
    if step == "RCPT":
        mail_server.refusals = {ADA: answer, BEN: answer}
    else:
        mail_server.data_answer = answer
    post("one")
    post("two", to=BEN)
    for _ in range(16):
        sweep_after(hours=12)
    assert answer in Outage.objects.get().note
    assert advice in Outage.objects.get().note
    assert (outbox.finished_at("one"), outbox.is_given_up("one")) == (None, False)
    mail_server.refusals, mail_server.data_answer = {}, "250 OK"
    sweep_after(minutes=15)
    assert sorted(mail_server.recipients()) == [ADA, BEN]
    assert not Outage.objects.exists()
    assert not Trouble.objects.exists()


@pytest.mark.parametrize(
    ("answer", "other_mail"), [("554 Spam", False), ("554 Spam", True), ("553 Relay denied", True)]
)
def test_a_mail_that_alone_cannot_leave_is_given_up_but_never_counts_as_given(
    mail_server, sweep_after, answer, other_mail
):
    mail_server.refusals[ADA] = answer
    post()
    for number in range(7):
        sweep_after(hours=12)
        if other_mail:
            post(f"other {number}", to=BEN)
            sweep_after(minutes=3)
    assert (row().status, outbox.is_given_up("one")) == ("set_aside", True)
    assert (outbox.finished_at("one"), bounce_status.of(ADA)) == (None, None)
    assert not Outage.objects.exists()


def test_a_composers_error_leaves_the_host_three_days(sweep_after):
    post(facts={"unknown": 1})
    for _ in range(retries.MAX_COMPOSER_FAILURES):
        sweep_after(hours=1)
    assert (row().status, outbox.finished_at("one")) == ("set_aside", None)
    assert not outbox.is_given_up("one")
    sweep_after(days=3)
    assert (outbox.finished_at("one"), outbox.is_given_up("one")) == (None, True)


@pytest.mark.parametrize(
    "notice", [gmails_notice, lambda mail: refused_later(mail, f"550 {OVER_LIMIT}")]
)
def test_mail_that_returns_over_the_limit_is_owed_again_once_a_probe_stays_away(
    mail_server, sweep_after, notice
):
    causes = ["one", "two", "three"]
    for cause in causes:
        post(cause, to=f"{cause}@example.com", facts={"subject": cause})
    sweep_after(seconds=1)
    for mail in mail_server.accepted * 2:
        come_back(notice(mail))
    mail_server.accepted.clear()
    assert [outbox.finished_at(cause) for cause in causes] == [None] * 3
    assert OVER_LIMIT in Outage.objects.get().note
    sweep_after(minutes=14)
    assert mail_server.accepted == []
    sweep_after(minutes=2)
    come_back(notice(mail_server.accepted.pop()))
    sweep_after(minutes=29)
    assert mail_server.accepted == []
    sweep_after(minutes=2)
    assert (len(mail_server.accepted), Outage.objects.exists()) == (1, True)
    sweep_after(minutes=7)
    assert sorted(mail["Subject"] for mail in mail_server.accepted) == sorted(causes)
    assert not Outage.objects.exists()
    assert not Trouble.objects.exists()


def test_a_report_that_overtakes_the_servers_answer_still_counts(mail_server, worker, monkeypatch):
    def report_first(message):
        come_back(gmails_notice(mail_server.accepted[0]))
        return ""

    monkeypatch.setattr("mailroom.outbound.transport.provider_message_id", report_first)
    post()
    worker.run()
    assert (row().status, Outage.objects.get().probed_at) == ("waiting", None)


def test_one_address_cannot_keep_the_outbox_paused_with_its_reports(mail_server, sweep_after):
    post()
    sweep_after(seconds=1)
    come_back(gmails_notice(mail_server.accepted[-1]))
    post("two", to=BEN)
    sweep_after(minutes=16)
    sweep_after(minutes=7)
    assert mail_server.recipients() == [ADA, BEN, ADA]
    come_back(gmails_notice(mail_server.accepted[-1]))
    assert not Outage.objects.exists()


def test_mail_that_returns_as_spam_pauses_nothing_and_is_tried_a_few_times(
    mail_server, sweep_after
):
    post()
    for _ in range(len(returned_mail.WAITS) + 1):
        sweep_after(hours=16)
        come_back(refused_later(mail_server.accepted.pop(), "550 5.7.1 Spam"))
        assert (outbox.finished_at("one"), Outage.objects.exists()) == (None, False)
    assert (outbox.is_given_up("one"), bounce_status.of(ADA)) == (True, None)


def test_mail_that_another_carried_is_owed_again_with_it(mail_server, worker):
    outbox.register("carried", lambda row: None)
    post()
    outbox.post(kind="carried", cause="two", to=ADA, facts={returned_mail.CARRIED_BY: row().pk})
    worker.run()
    assert outbox.finished_at("two") is not None
    come_back(gmails_notice(mail_server.accepted[0]))
    assert (row("two").status, outbox.finished_at("two")) == ("waiting", None)


def test_mail_is_not_sent_again_to_an_address_that_was_given_up(mail_server, worker):
    post(facts={"words": "Your hand"})
    worker.run()
    readdressing.stop_writing_to(ADA, Note(Kind.ADDRESS_REMOVED))
    come_back(gmails_notice(mail_server.accepted[0]))
    assert (row().status, row().facts) == ("sent", {})


def test_a_late_bounce_is_still_the_recipients(mail_server, worker):
    post(facts={"subject": "sending limit", "words": OVER_LIMIT})
    worker.run()
    come_back(bounce_of(mail_server.accepted[0]))
    assert (row().status, bounce_status.of(ADA).kind) == ("sent", "bounce")


def test_the_returned_mails_own_words_are_no_diagnosis(mail_server, worker):
    post(facts={"subject": "sending limit", "words": OVER_LIMIT})
    worker.run()
    come_back(raw_mail(f"Sorry.\n\n{mail_server.accepted[0]}", From="mailer-daemon@example.com"))
    assert ("no reason given" in row().note, Outage.objects.exists()) == (True, False)


def test_facts_are_kept_only_while_a_mail_may_return_and_a_codes_not_at_all(
    mail_server, sweep_after
):
    post("code", facts={"words": "123456"}, urgent=True)
    post("one", facts={"words": "Your move."})
    sweep_after(seconds=1)
    assert (row("code").facts, row().facts) == ({}, {"words": "Your move."})
    come_back(gmails_notice(mail_server.accepted[0]))
    assert (row("code").status, Outage.objects.exists()) == ("dropped", True)
    sweep_after(days=6)
    come_back(gmails_notice(mail_server.accepted[1]))
    assert (row().status, row().facts) == ("sent", {})


@pytest.mark.parametrize(
    ("reject_reason", "words", "status"),
    [
        ("bounced", "550 Gone", "sent"),
        ("blocked", "550 5.1.1 No such user", "sent"),
        ("bounced", "550 5.7.1 Refused as spam", "waiting"),
        ("blocked", None, "waiting"),
    ],
)
def test_a_providers_news_is_judged_in_the_same_way(reject_reason, words, status):
    post()
    sent = {"status": "sent", "finished_at": timezone.now()}
    OutgoingMail.objects.update(**sent, returnable=True, provider_id="1@provider")
    news = {"reject_reason": reject_reason, "mta_response": words, "description": None}
    returned_mail.record_event(ADA, SimpleNamespace(message_id="<1@provider>", **news))
    assert (row().status, bounce_status.of(ADA) is not None) == (status, status == "sent")
