"""Polling a real Dovecot."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from mailroom import tokens
from mailroom.consent import bounce_status
from mailroom.inbound import inbox
from mailroom.inbound.mailbox import imap, polling
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.models import IncomingMail, OutgoingMail, PolledMailbox
from mailroom.parsing import mime
from tests.mailroom.inbound.mailbox.polled import note, reply, texts
from tests.mailroom.mails import ADA, bounce_of, delivered, issue, post, raw_mail
from tests.support.servers import free_port

pytestmark = pytest.mark.usefixtures("polled")


def test_a_reply_is_handled_once_and_marked_read(mailbox, poll, replies):
    mailbox.deliver(reply(issue()))
    poll()
    poll()
    assert (texts(replies), mailbox.read_flags()) == (["attach b"], [True])


def test_a_reply_counts_though_opened_first_sent_to_spam_or_blind_copied(mailbox, poll, replies):
    token = issue()
    mailbox.deliver(reply(token, "opened"), flags="\\Seen")
    mailbox.deliver(reply(token, "spam"), folder="Spam")
    mailbox.deliver(raw_mail("blind", To="bob@example.com", Delivered_To=tokens.address(token)))
    poll()
    assert sorted(texts(replies)) == ["blind", "opened", "spam"]


def test_the_owners_own_mail_is_not_stored_marked_or_answered(mailbox, poll):
    token = issue()
    for raw in [
        raw_mail("Lunch?", To=mailbox.address),
        raw_mail("Your order", To=mailbox.address.replace("@", "+shop@")),
        raw_mail("Not a token of ours", To=tokens.address("a" * 24)),
        raw_mail("Their own turn mail", To=mailbox.address, Reply_To=tokens.address(token)),
        raw_mail("550 No such user", From="MAILER-DAEMON@example.com", To=mailbox.address),
    ]:
        mailbox.deliver(raw)
    poll()
    assert mailbox.read_flags() == [False] * 5
    assert (IncomingMail.objects.count(), OutgoingMail.objects.count(), note()) == (0, 0, "")


def test_a_reply_counts_from_when_it_reached_the_mailbox(mailbox, poll, replies):
    last_night = timezone.now().replace(microsecond=0) - timedelta(hours=9)
    mailbox.deliver(reply(issue()), at=last_night)
    poll()
    assert replies[0].received_at == last_night


def test_mail_stays_unread_for_as_long_as_it_cannot_be_stored(mailbox, poll, replies, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError("database is locked")

    mailbox.deliver(reply(issue()))
    start = timezone.now()
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "receive", fail)
        for _ in range(polling.MAX_TRIES + 1):
            poll()
    assert (mailbox.read_flags(), inbox.has_looked_since(start)) == ([False], False)
    poll()
    assert texts(replies) == ["attach b"]


def test_one_bad_mail_is_given_up_and_its_writer_told(mailbox, poll, replies, monkeypatch):
    peek, fetched = imap.Session.peek, []

    def choke_on_the_first(session, uid, **options):
        fetched.append(uid)
        if uid == 1:
            raise OSError("connection reset")
        return peek(session, uid, **options)

    monkeypatch.setattr(imap.Session, "peek", choke_on_the_first)
    mailbox.deliver(reply(issue(), "bad"))
    mailbox.deliver(reply(issue(), "good"))
    for _ in range(polling.MAX_TRIES + 2):
        poll()
    assert fetched == [1] * polling.MAX_TRIES + [2]
    assert texts(replies) == ["good"]
    assert "Send it again" in delivered()[0].get_body(["plain"]).get_content()


def test_a_person_is_told_of_an_outsize_mail_or_a_dead_address(mailbox, poll, monkeypatch):
    monkeypatch.setattr(mime, "MAX_BYTES", 1_000)
    dead = issue("seat:2")
    tokens.revoke(kind="note", target="seat:2")
    mailbox.deliver(reply(issue(), "photo\r\n" * 200))
    mailbox.deliver(reply(dead))
    mailbox.deliver(reply(dead, "Away", From="bob@example.com", Auto_Submitted="auto-replied"))
    poll()
    outsize, unknown = delivered()
    assert outsize["To"] == unknown["To"] == ADA
    assert "without attachments" in outsize.get_body(["plain"]).get_content()
    assert "no longer in use" in unknown.get_body(["plain"]).get_content()


def test_a_bounce_of_our_mail_is_recorded_and_marked_read(mailbox, poll, worker):
    post()
    worker.run()
    mailbox.deliver(bounce_of(delivered()[0]))
    poll()
    assert (bounce_status.of(ADA).kind, mailbox.read_flags()) == ("bounce", [True])


def test_a_renumbered_mailbox_is_read_again_and_nothing_counts_twice(mailbox, poll, replies):
    token = issue()
    mailbox.deliver(reply(token, "first"))
    poll()
    PolledMailbox.objects.update(bookmarks={"INBOX": {"numbering": 1, "uid": 99}})
    mailbox.deliver(reply(token, "second"))
    poll()
    assert texts(replies) == ["first", "second"]


def test_it_has_looked_only_once_a_later_poll_left_nothing_behind(mailbox, poll, monkeypatch):
    monkeypatch.setattr(polling, "BATCH", 1)
    poll()
    deadline = timezone.now()
    assert not inbox.has_looked_since(deadline)
    mailbox.deliver(raw_mail("Lunch?"))
    mailbox.deliver(reply(issue()))
    poll()
    assert not inbox.has_looked_since(deadline)
    polling.poll_if_due()
    assert inbox.has_looked_since(deadline)
    assert IncomingMail.objects.count() == 1


def test_a_first_poll_does_not_go_through_years_of_old_mail(mailbox, poll, replies):
    mailbox.deliver(reply(issue(), "old"), at=timezone.now() - 2 * polling.FIRST_LOOK)
    poll()
    mailbox.deliver(reply(issue(), "new"))
    poll()
    assert texts(replies) == ["new"]


def test_with_no_mailbox_there_is_nothing_to_wait_for(settings):
    settings.RALLY_IMAP = None
    assert inbox.has_looked_since(timezone.now())


def test_a_sweep_between_polls_leaves_the_server_alone(mailbox, poll, sweep_after, replies):
    poll()
    mailbox.deliver(reply(issue()))
    sweep_after(seconds=1)
    assert replies == []


@pytest.mark.parametrize("scheme", ["imaps", "imap+tls"])
def test_a_certificate_must_be_trusted(settings, mailbox, poll, replies, monkeypatch, scheme):
    settings.RALLY_IMAP = ImapAccount.from_url(mailbox.url(scheme))
    mailbox.deliver(reply(issue()))
    poll()
    assert "certificate that cannot be trusted" in note()
    monkeypatch.setenv("SSL_CERT_FILE", str(mailbox.server.certificate))
    poll()
    assert (texts(replies), note()) == (["attach b"], "")


def test_a_certificate_must_name_the_host(settings, mailbox, poll, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(mailbox.server.certificate))
    url = mailbox.url("imaps").replace("127.0.0.1", "localhost")
    settings.RALLY_IMAP = ImapAccount.from_url(url)
    poll()
    assert "Hostname mismatch" in note()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (lambda box: box.url(password="hunter2"), "refused the login"),
        (lambda box: f"{box.url()}/Games", "no folder 'Games'"),
        (lambda box: f"imap://me:hunter2@127.0.0.1:{free_port()}", "refused the connection"),
        (lambda box: box.url().replace("imap:", "imaps:"), "does not speak TLS"),
    ],
)
def test_a_failed_poll_names_its_cause(settings, mailbox, poll, caplog, url, cause):
    settings.RALLY_IMAP = ImapAccount.from_url(url(mailbox))
    start = timezone.now()
    poll()
    assert cause in note()
    assert "hunter2" not in note() + caplog.text
    assert not inbox.has_looked_since(start)
