"""Anymail's own parsers and clients, against payloads and an API that the tests make."""

import base64
import hmac
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError

from mailroom import tokens
from mailroom.consent import bounce_status, opt_outs
from mailroom.inbound import inbox, webhooks
from mailroom.models import IncomingMail, OutgoingMail
from mailroom.outbound import providers
from tests.mailroom.mails import ADA, issue, post, raw_mail
from tests.mailroom.provider import DATE, call, postmark_mail

pytestmark = pytest.mark.usefixtures("use")

PHOTO = bytes(range(256)) * 16_000


def mailgun_mail(to, key=b"key"):
    return {
        "timestamp": "1",
        "token": "t",
        "signature": hmac.new(key, b"1t", "sha256").hexdigest(),
        "sender": ADA,
        "recipient": to,
        "message-headers": json.dumps([["From", ADA], ["Date", DATE]]),
        "body-plain": "attach b\nsay olé",
        "attachment-count": "1",
        "attachment-1": SimpleUploadedFile("photo.jpg", PHOTO, "image/jpeg"),
    }


def raw_text():
    return raw_mail("attach b\r\nsay olé", Content_Type="text/plain; charset=utf-8").decode()


def sparkpost_mail(to):
    content = {"email_rfc822": raw_text(), "email_rfc822_is_base64": False}
    relayed = {"content": content, "protocol": "smtp", "msg_from": ADA, "rcpt_to": to}
    return [{"msys": {"relay_message": relayed}}]


def postmark_photo(to):
    photo = {"ContentType": "image/jpeg", "Content": base64.b64encode(PHOTO).decode()}
    return postmark_mail(to, Attachments=[photo])


@pytest.mark.parametrize(
    ("provider", "payload"),
    [
        ("postmark", postmark_photo),
        ("postmark", lambda to: postmark_mail(to, RawEmail=raw_text())),
        ("mailgun", mailgun_mail),
        ("sparkpost", sparkpost_mail),
    ],
)
def test_a_reply_counts_once_however_often_it_is_posted(use, worker, replies, provider, payload):
    use(provider)
    to = tokens.address(issue())
    for _ in range(2):
        answer = call(f"{provider}/inbound", payload(to), form=provider == "mailgun")
        assert answer.status_code == 200
    worker.run()
    assert [(reply.sender, reply.text) for reply in replies] == [(ADA, "attach b\nsay olé")]


def test_a_retry_with_a_new_message_id_counts_once():
    to = tokens.address(issue())
    call("postmark/inbound", postmark_mail(to, "<1@provider.test>"))
    call("postmark/inbound", postmark_mail(to, "<2@provider.test>"))
    assert IncomingMail.objects.count() == 1


def test_only_the_provider_in_use_with_its_secret_and_signature_is_heard(use):
    to = tokens.address(issue())
    assert call("postmark/inbound", postmark_mail(to), secret="").status_code == 401
    assert call("postmark/inbound", postmark_mail(to), secret="long:guess").status_code == 401
    assert call("sparkpost/inbound", sparkpost_mail(to)).status_code == 404
    use("mailgun")
    assert call("mailgun/inbound", mailgun_mail(to, b"wrong"), form=True).status_code == 400
    assert not IncomingMail.objects.exists()


def test_a_site_with_no_provider_has_no_webhook(settings):
    settings.RALLY_MAIL_PROVIDER = ""
    assert call("postmark/inbound", {}).status_code == 404


@pytest.mark.parametrize("provider", providers.KNOWN)
@pytest.mark.parametrize("kind", ["inbound", "tracking"])
def test_each_provider_answers_a_garbled_call_with_the_next_step(use, provider, kind):
    use(provider)
    answer = call(f"{provider}/{kind}", "{")
    assert (answer.status_code, "Check the webhook" in answer.text) == (400, True)


def test_an_outsize_call_is_refused(monkeypatch):
    monkeypatch.setattr(webhooks, "MAX_BYTES", 100)
    assert call("postmark/inbound", postmark_mail("")).status_code == 413


def test_mail_for_nobody_is_acknowledged_and_not_answered():
    assert call("postmark/inbound", postmark_mail("sales@example.org")).status_code == 200
    assert (IncomingMail.objects.count(), OutgoingMail.objects.count()) == (0, 0)


def test_a_failure_to_store_makes_the_provider_call_again(monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError("database is locked")

    monkeypatch.setattr(inbox, "receive", fail)
    assert call("postmark/inbound", postmark_mail(tokens.address(issue()))).status_code == 500


@pytest.mark.parametrize(
    ("record", "kind", "stopped"),
    [
        ({"RecordType": "Bounce", "Type": "HardBounce", "Details": "550 Gone"}, "bounce", False),
        ({"RecordType": "Bounce", "Type": "Transient"}, None, False),
        ({"RecordType": "SpamComplaint", "Type": "SpamComplaint"}, "complaint", True),
        ({"RecordType": "SubscriptionChange", "SuppressSending": True}, None, True),
        ({"RecordType": "Delivery"}, None, False),
    ],
)
def test_tracking_records_bounces_complaints_and_opt_outs(record, kind, stopped):
    assert call("postmark/tracking", {**record, "Email": ADA}).status_code == 200
    assert getattr(bounce_status.of(ADA), "kind", None) == kind
    assert opt_outs.is_stopped(ADA, "games") == stopped


INACTIVE = f"Found inactive addresses: {ADA}. Inactive recipients have bounced."


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ((200, {"Message": "OK", "MessageID": "1", "To": ADA}), "sent"),
        ((422, {"ErrorCode": 406, "Message": INACTIVE}), "set_aside"),
        ((422, {"ErrorCode": 400, "Message": "Sender signature not found"}), "waiting"),
        ((401, {"Message": "Bad token"}), "waiting"),
        ((503, {}), "waiting"),
    ],
)
def test_mail_goes_out_through_a_provider(api, worker, answer, status):
    api.answer = answer
    token = issue()
    post(facts={"reply_token": token, "topic": "games"})
    worker.run()
    (mail,) = api.calls
    assert mail["ReplyTo"] == tokens.address(token)
    assert "List-Unsubscribe-Post" in [header["Name"] for header in mail["Headers"]]
    assert OutgoingMail.objects.get().status == status
    assert (bounce_status.of(ADA) is not None) == (status == "set_aside")
