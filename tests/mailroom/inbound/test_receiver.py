import asyncio
import smtplib
import socket
import tracemalloc
from email.message import EmailMessage
from email.utils import parseaddr

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from mailroom import tokens
from mailroom.inbound import inbox, receiver
from mailroom.models import IncomingMail
from mailroom.parsing import mime
from tests.mailroom.mails import ADA, issue, post, raw_mail


def test_a_reply_to_a_sent_mail_reaches_its_handler(worker, mail_server, smtp, replies):
    post(facts={"reply_token": issue(), "words": "For example:\nsell c"})
    worker.run()
    (turn,) = mail_server.accepted
    quote = turn.get_body(["plain"]).get_content()
    smtp.sendmail(ADA, [turn["Reply-To"].upper()], raw_mail(f"{quote}\r\nattach b"))
    assert IncomingMail.objects.get().status == "unread"
    worker.run()
    assert [reply.text for reply in replies] == ["attach b"]


def test_unknown_and_revoked_addresses_are_refused_before_the_mail_is_sent(smtp):
    revoked = issue()
    tokens.revoke(kind="note", target="seat:1")
    smtp.ehlo()
    smtp.mail(ADA)
    for address in (tokens.address(revoked), tokens.address("a" * 24), "bob@example.com"):
        code, words = smtp.rcpt(address)
        assert code == 550
        assert b"Reply to the latest mail" in words


def test_a_failure_to_store_asks_the_sender_to_try_again(smtp, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError("database is locked")

    monkeypatch.setattr(inbox, "receive", fail)
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        smtp.sendmail(ADA, [tokens.address(issue())], raw_mail())
    assert refusal.value.smtp_code == 451


def test_a_bounce_is_accepted_and_ignored(worker, smtp, replies):
    smtp.sendmail("", [tokens.address(issue())], raw_mail())
    worker.run()
    assert (IncomingMail.objects.get().status, replies) == ("ignored", [])


def test_a_reply_with_a_phone_photo_is_read(worker, smtp, replies):
    mail = EmailMessage()
    mail["From"], mail["To"] = ADA, tokens.address(issue())
    mail.set_content("attach b")
    mail.add_attachment(bytes(6_000_000), maintype="image", subtype="jpeg", filename="cat.jpg")
    smtp.send_message(mail)
    worker.run()
    assert replies[0].text == "attach b"


def test_a_line_longer_than_the_standard_allows_is_taken(worker, smtp, replies):
    html = f"<div style='{'color:red;' * 500}'>attach b</div>"
    smtp.sendmail(ADA, [tokens.address(issue())], raw_mail(html, Content_Type="text/html"))
    worker.run()
    assert replies[0].text == "attach b"


def test_a_mail_past_the_limits_is_refused_for_good_with_the_reason(smtp):
    parts = "--b\r\n\r\nx\r\n" * (mime.MAX_PARTS + 1)
    raw = raw_mail(parts, Content_Type="multipart/mixed; boundary=b")
    with pytest.raises(smtplib.SMTPDataError, match=r"552.*more than 200 parts"):
        smtp.sendmail(ADA, [tokens.address(issue())], raw)
    assert not IncomingMail.objects.exists()


def test_a_port_is_busy_until_its_receiver_stops():
    first = receiver.start("127.0.0.1", 0)
    with pytest.raises(OSError, match="in use"):
        receiver.start("127.0.0.1", first.port)
    first.stop()
    second = receiver.start("127.0.0.1", first.port)
    second.stop()
    assert second.port == first.port


def test_the_command_names_the_setting_to_change_when_its_port_is_busy(settings):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        settings.RALLY_SMTP_PORT = busy.getsockname()[1]
        with pytest.raises(CommandError, match="RALLY_SMTP_PORT"):
            call_command("receive_mail")


@pytest.mark.parametrize("size", [1, 2, 3, 7, 1000])
def test_a_mail_is_read_to_its_dot_wherever_the_network_cuts_it(size):
    sent = b"..one\r\n\r\n..\r\ntwo.\r\n\n.\nthree\r\n.\r\n"

    async def read():
        stream = asyncio.StreamReader()
        reading = asyncio.create_task(receiver._read_data(stream))
        for start in range(0, len(sent), size):
            stream.feed_data(sent[start : start + size])
            await asyncio.sleep(0)
        return await reading

    assert asyncio.run(read()) == b".one\r\n\r\n.\r\ntwo.\r\n\n.\nthree\r\n"


def test_a_command_sent_with_the_end_of_a_mail_is_answered(smtp):
    smtp.ehlo()
    smtp.mail(ADA)
    smtp.rcpt(tokens.address(issue()))
    smtp.docmd("DATA")
    smtp.send(raw_mail() + b"\r\n.\r\nNOOP\r\n")
    assert [smtp.getreply()[0] for _ in range(2)] == [250, 250]


def test_a_mail_of_short_lines_takes_little_more_memory_than_its_size(smtp, settings):
    smtp.ehlo()
    smtp.mail(ADA)
    smtp.rcpt(parseaddr(settings.RALLY_FROM_EMAIL)[1])
    smtp.docmd("DATA")
    raw = raw_mail(b"a\r\n" * 1_000_000) + b".\r\n"
    tracemalloc.start()
    try:
        smtp.send(raw)
        assert smtp.getreply()[0] == 550
        assert tracemalloc.get_traced_memory()[1] < 4 * len(raw)
    finally:
        tracemalloc.stop()


def test_the_next_mail_is_taken_after_one_that_did_not_declare_its_size(smtp, monkeypatch):
    monkeypatch.setattr(mime, "MAX_BYTES", 1_000)
    to = tokens.address(issue())
    smtp.ehlo()
    smtp.mail(ADA)
    smtp.rcpt(to)
    assert smtp.data(raw_mail("photo\r\n" * 100_000))[0] == 552
    smtp.sendmail(ADA, [to], raw_mail())
    assert IncomingMail.objects.count() == 1
