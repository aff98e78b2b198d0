"""Replies that were filed away, and the host's copies of our mail, on a real Dovecot."""

from datetime import timedelta

import pytest
from django.utils import timezone
from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientError

from mailroom import tokens
from mailroom.inbound import bounce_reports, inbox
from mailroom.inbound.mailbox import imap, sent_copies
from mailroom.inbound.mailbox.imap_folders import Folders
from mailroom.models import IncomingMail, LocalMail, OutgoingMail, PolledMailbox
from tests.mailroom.inbound.mailbox.polled import note, reply, texts
from tests.mailroom.mails import ADA, bounce_of, delivered, issue, post, raw_mail

pytestmark = pytest.mark.usefixtures("polled")


@pytest.fixture
def sent(worker):
    def sent(subject, to=ADA):
        post(subject, to, facts={"subject": subject})
        worker.run()
        return bytes(LocalMail.objects.latest("pk").raw)

    return sent


@pytest.fixture
def gmail(monkeypatch):
    """Dovecot with Gmail's capability, and with labels taken from a mail's keywords."""
    fetch = IMAPClient.fetch

    def fetch_with_labels(client, uids, items):
        found = fetch(client, uids, [item for item in items if item != "X-GM-LABELS"])
        for each in found.values():
            keywords = [flag for flag in each.get(b"FLAGS", ()) if flag.isalpha()]
            each[b"X-GM-LABELS"] = [b"\\" + keyword for keyword in keywords]
        return found

    monkeypatch.setattr(imap.Session, "is_gmail", True)
    monkeypatch.setattr(IMAPClient, "fetch", fetch_with_labels)


@pytest.mark.parametrize("folder", ["Archive", "Trash", "All Mail", "Games.Rally"])
def test_a_reply_filed_away_before_the_poll_is_read(mailbox, poll, replies, folder):
    poll()
    mailbox.deliver(reply(issue()), flags="\\Seen")
    mailbox.move_all("INBOX", folder)
    poll()
    assert texts(replies) == ["attach b"]


def test_a_reply_filed_away_as_it_is_fetched_is_read(mailbox, poll, replies, monkeypatch):
    mailbox.deliver(raw_mail("Lunch?"), folder="Archive")
    mailbox.deliver(reply(issue()))
    peek = imap.Session.peek

    def too_late(session, uid, **options):
        monkeypatch.setattr(imap.Session, "peek", peek)
        mailbox.move_all("INBOX", "Archive")
        return b""

    monkeypatch.setattr(imap.Session, "peek", too_late)
    poll()
    assert texts(replies) == ["attach b"]


def test_mail_filed_away_after_it_was_read_counts_once(mailbox, poll, replies, sent, monkeypatch):
    sent("Your move")
    mailbox.deliver(reply(issue()))
    mailbox.deliver(bounce_of(delivered()[0]))
    poll()
    tokens.revoke(kind="note", target="seat:1")
    monkeypatch.setattr(bounce_reports, "record", pytest.fail)
    mailbox.move_all("INBOX", "Archive")
    poll()
    assert (len(replies), OutgoingMail.objects.count(), note()) == (1, 1, "")


def test_an_old_reply_is_not_obeyed_again_once_its_record_is_gone(mailbox, poll, replies):
    token = issue()
    mailbox.deliver(reply(token, "old"), at=timezone.now() - timedelta(days=20))
    mailbox.deliver(reply(token, "new"))
    mailbox.deliver(raw_mail("Lunch?"), folder="Archive")
    poll()
    IncomingMail.objects.all().delete()
    mailbox.move_all("INBOX", "Archive")
    poll()
    assert texts(replies) == ["old", "new"]


def test_a_clock_that_jumps_ahead_hides_no_reply(mailbox, poll, sweep_after, replies):
    token, now = issue(), timezone.now()
    mailbox.deliver(reply(token, "first"), at=now)
    poll()
    sweep_after(days=40)
    mailbox.deliver(reply(token, "second"), folder="Archive", flags="\\Seen", at=now)
    poll()
    assert texts(replies) == ["first", "second"]


def test_the_owners_draft_of_a_reply_is_no_order(mailbox, poll, replies):
    token = issue()
    mailbox.deliver(reply(token, "one"), folder="Drafts")
    mailbox.deliver(reply(token, "two"), folder="Trash", flags="\\Draft")
    poll()
    assert replies == []


def test_gmails_drafts_are_no_orders_but_its_deleted_mail_is(gmail, mailbox, poll, replies):
    token = issue()
    mailbox.deliver(reply(token, "draft"), folder="All Mail", flags="Draft")
    mailbox.deliver(reply(token, "discarded"), folder="Trash")
    mailbox.deliver(reply(token, "archived"), folder="All Mail")
    mailbox.deliver(reply(token, "deleted", Delivered_To=mailbox.address), folder="Trash")
    poll()
    assert sorted(texts(replies)) == ["archived", "deleted"]


def test_gmail_is_read_through_all_mail_and_not_label_by_label():
    names = {"INBOX": b"", "Work": b"", "Sent": b"", "[Gmail]": b"\\Noselect"}
    names |= {f"[Gmail]/{role}": f"\\{role}".encode() for role in ("All", "Junk", "Sent", "Trash")}
    listed = [([flag], b"/", name) for name, flag in names.items()]
    folders = Folders.of(listed, first="INBOX", is_gmail=True)
    assert folders.replies == ["INBOX", "[Gmail]/All", "[Gmail]/Junk", "[Gmail]/Trash"]
    assert folders.sent == ["[Gmail]/Sent", "[Gmail]/All"]


@pytest.mark.parametrize("folder", ["Gesendet", "Sent Items"])
def test_our_copies_leave_the_sent_folder_and_nothing_else_does(mailbox, poll, sent, folder):
    ours = sent("Your hand")
    others = {
        "Lunch": raw_mail(Subject="Lunch"),
        "Forwarded": raw_mail(ours, Subject="Forwarded", Content_Type="message/rfc822"),
        "Another site": raw_mail(Subject="Another site", X_Rally_Mail=f"rally.1.{'0' * 24}"),
        "Redirected": b"Resent-From: me@host.test\r\n" + sent("Redirected"),
        "To the owner": sent("To the owner", mailbox.address.replace("@", "+me@")),
    }
    for raw in [ours, *others.values()]:
        mailbox.deliver(raw, folder=folder)
    mailbox.deliver(raw_mail(Subject="Struck out"), folder=folder, flags="\\Deleted")
    mailbox.deliver(ours, folder="Kept")
    poll()
    assert mailbox.subjects(folder) == [*others, "Struck out"]
    assert mailbox.subjects("Kept") == ["Your hand"]


def test_without_uid_expunge_the_owners_struck_out_mail_stays(mailbox, poll, sent, monkeypatch):
    monkeypatch.setattr(IMAPClient, "has_capability", lambda client, name: False)
    mailbox.deliver(raw_mail(Subject="Struck out"), folder="Sent", flags="\\Deleted")
    mailbox.deliver(sent("Your hand"), folder="Sent")
    poll()
    assert "Struck out" in mailbox.subjects("Sent")


def test_on_gmail_our_copies_go_through_the_trash(gmail, mailbox, poll, sent, monkeypatch):
    delete, deleted = imap.Session.delete, []

    def watched(session, uids):
        deleted.append(mailbox.subjects("Trash"))
        delete(session, uids)

    monkeypatch.setattr(imap.Session, "delete", watched)
    mailbox.deliver(raw_mail(Subject="Junk"), folder="Trash")
    mailbox.deliver(sent("Your hand"), folder="Gesendet")
    mailbox.deliver(sent("Your code"), folder="All Mail")
    mailbox.deliver(sent("To an alias"), folder="All Mail", flags="Inbox")
    poll()
    assert deleted == [["Junk", "Your hand", "Your code"]]
    left = [mailbox.subjects(folder) for folder in ("Gesendet", "All Mail", "Trash")]
    assert left == [[], ["To an alias"], ["Junk"]]


def test_copies_that_cannot_be_deleted_yet_hold_up_no_deadline(mailbox, poll, sent, monkeypatch):
    def refuse(session, uids):
        raise IMAPClientError("read-only")

    monkeypatch.setattr(sent_copies, "BATCH", 1)
    for subject in ("One", "Two"):
        mailbox.deliver(sent(subject), folder="Sent")
    start = timezone.now()
    with monkeypatch.context() as patch:
        patch.setattr(imap.Session, "delete", refuse)
        poll()
    assert (inbox.has_looked_since(start), PolledMailbox.objects.get().failures) == (True, 0)
    poll()
    poll()
    assert mailbox.subjects("Sent") == []
