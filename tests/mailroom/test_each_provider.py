"""Mail in, news in and mail out for every provider that we list, against a stand-in API."""

import base64
import hmac
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

from mailroom import tokens
from mailroom.consent import bounce_status
from mailroom.inbound import inbox, request_body
from mailroom.models import IncomingMail, OutgoingMail
from mailroom.outbound import providers
from tests.mailroom.mails import ADA, issue, post, raw_mail

SECRET = "long:words"
AUTH = {"Authorization": f"Basic {base64.b64encode(SECRET.encode()).decode()}"}
SIGNED = {"timestamp": "1", "token": "t", "signature": hmac.new(b"k", b"1t", "sha256").hexdigest()}
FORM = "application/x-www-form-urlencoded"
BRACKETED = "<[a1b2c3==@microsoft.com]>"
HEADERS = {"From": f"Ada <{ADA}>", "Date": "Tue, 3 Mar 2026 18:00:00 +0000"}
WORDS = "attach b\nsay olé 100% a+b=c&d"
REACTION = "text/vnd.google.email-reaction+json"


class Api(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.server.files.get(self.path)
        self.send_response(404 if body is None else 200)
        self.end_headers()
        self.wfile.write(body or b"")

    def do_POST(self):
        self.server.calls.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.answer).encode())


@pytest.fixture
def api(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.calls, server.files = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def use(settings, worker, api):
    def use(provider):
        settings.RALLY_MAIL_PROVIDER = provider
        values = dict.fromkeys(providers.KNOWN[provider].needs, "k") | {"API_URL": api.url}
        own = {f"{provider.upper()}_{name}": value for name, value in values.items()}
        settings.ANYMAIL = {"WEBHOOK_SECRET": SECRET, **own}

    return use


@pytest.fixture
def call(use):
    def call(path, body, **extra):
        use(path.partition("/")[0])
        kind = FORM if isinstance(body, str) else "application/json"
        if isinstance(body, dict) and "timestamp" in body:
            return Client().post(f"/anymail/{path}/", body, headers=AUTH).status_code
        text = body if isinstance(body, str) else json.dumps(body)
        return Client().post(f"/anymail/{path}/", text, kind, headers=AUTH, **extra).status_code

    return call


def latin_1():
    kind = "text/plain; charset=iso-8859-1"
    return raw_mail(WORDS.encode("latin-1"), Content_Type=kind, Message_ID=BRACKETED)


def brevo(to, text=WORDS, **more):
    headers = HEADERS | {"Message-ID": BRACKETED, "Received": ["by a", "by b\r\n c"], "To": to}
    return {"Headers": headers, "RawTextBody": text, "RawHtmlBody": None, **more}


def mailjet(to, **more):
    headers = HEADERS | {"Message-ID": BRACKETED, "Content-Transfer-Encoding": "base64"}
    return {"Sender": ADA, "Recipient": to, "Headers": headers, "Text-part": WORDS, **more}


def mailgun(to, **more):
    headers = json.dumps([*HEADERS.items(), ("Message-Id", BRACKETED)])
    return {**SIGNED, "recipient": to, "message-headers": headers, "body-plain": WORDS, **more}


def postmark(to, **more):
    return {
        "FromFull": {"Email": ADA, "Name": 'Lovelace, "Ada"'},
        "OriginalRecipient": to,
        "Headers": [{"Name": "Message-ID", "Value": BRACKETED}],
        "TextBody": WORDS,
        **more,
    }


def resend(api, mail):
    api.files["/emails/receiving/1"] = json.dumps(mail).encode()
    return {"type": "email.received", "data": {"email_id": "1"}}


def resend_raw(to, api):
    api.files["/raw"] = latin_1()
    return resend(api, {"to": [to], "raw": {"download_url": f"{api.url}/raw"}})


def sparkpost(to, raw):
    content = {"email_rfc822": base64.b64encode(raw).decode(), "email_rfc822_is_base64": True}
    return {"msys": {"relay_message": {"content": content, "msg_from": ADA, "rcpt_to": to}}}


INBOUND = [
    ("brevo/inbound", lambda to, api: {"items": [brevo(to)]}),
    ("mailgun/inbound", lambda to, api: mailgun(to)),
    ("mailgun/inbound", lambda to, api: urlencode(mailgun(to))),
    (
        "mailgun/inbound_mime",
        lambda to, api: urlencode({**SIGNED, "recipient": to, "body-mime": latin_1()}),
    ),
    ("mailjet/inbound", lambda to, api: mailjet(to)),
    ("postmark/inbound", lambda to, api: postmark(to)),
    ("postmark/inbound", lambda to, api: postmark(to, RawEmail=latin_1().decode("latin-1"))),
    ("resend/inbound", resend_raw),
    (
        "resend/inbound",
        lambda to, api: resend(
            api, {"from": ADA, "to": [to], "text": WORDS, "message_id": BRACKETED}
        ),
    ),
    ("sparkpost/inbound", lambda to, api: [sparkpost(to, latin_1())]),
]


@pytest.mark.parametrize(("path", "payload"), INBOUND)
def test_an_awkward_reply_is_read_once(call, api, worker, replies, monkeypatch, path, payload):
    monkeypatch.setattr(request_body, "BLOCK", 5)
    body = payload(tokens.address(issue()), api)
    assert [call(path, body), call(path, body)] == [200, 200]
    worker.run()
    assert [(r.sender, r.text, r.message_id) for r in replies] == [(ADA, WORDS, BRACKETED)]


def test_mailguns_whole_mail_may_be_larger_than_djangos_forms(call):
    photo = raw_mail(("A" * 76 + "\r\n") * 50_000, Content_Type="image/jpeg").decode()
    form = {**SIGNED, "recipient": tokens.address(issue()), "body-mime": photo}
    assert (call("mailgun/inbound_mime", form), IncomingMail.objects.count()) == (200, 1)


@pytest.mark.parametrize("provider", ["brevo", "mailgun", "mailjet", "postmark"])
def test_a_reaction_is_known_where_it_comes_as_an_attachment(call, api, worker, provider):
    heard = []
    inbox.register("note", heard.append, reactions=True)
    to, api.files["/inbound/attachments/r"] = tokens.address(issue()), b"{}"
    files = [{"ContentType": REACTION, "DownloadToken": "r", "Content": "e30="}]
    files.append({"ContentType": "image/jpeg", "DownloadToken": "never fetched"})
    parts = [{"ContentRef": "Attachment1", "Headers": {"Content-Type": REACTION}}]
    body = {
        "brevo": {"items": [brevo(to, Attachments=files)]},
        "mailgun": mailgun(to, **{"attachment-1": SimpleUploadedFile("r", b"{}", REACTION)}),
        "mailjet": mailjet(to, Parts=parts, Attachment1="e30="),
        "postmark": postmark(to, Attachments=files),
    }[provider]
    assert call(f"{provider}/inbound", body) == 200
    worker.run()
    assert [reply.reaction for reply in heard] == [True]


def test_a_bad_mail_costs_the_rest_of_its_batch_nothing(call, worker, replies):
    to = tokens.address(issue())
    items = [
        None,
        {"Headers": 5},
        brevo(to, "half \ud83d"),
        brevo("sales@a.test"),
        brevo(to, "two"),
    ]
    assert call("brevo/inbound", {"items": items}) == 200
    items = [{"msys": {}}, {"msys": {"relay_message": {}}}, sparkpost(to, raw_mail("three"))]
    assert call("sparkpost/inbound", items) == 200
    worker.run()
    assert [reply.text for reply in replies] == ["half ?", "two", "three"]


def test_a_mail_that_cannot_be_stored_yet_is_asked_for_again_alone(call, monkeypatch):
    def fail_one(raw, **how):
        if b"first" in raw:
            raise OperationalError("database is locked")
        return receive(raw, **how)

    receive, to = inbox.receive, tokens.address(issue())
    batch = [sparkpost(to, raw_mail(text)) for text in ("first", "second")]
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "receive", fail_one)
        assert (call("sparkpost/inbound", batch), IncomingMail.objects.count()) == (500, 1)
    assert (call("sparkpost/inbound", batch), IncomingMail.objects.count()) == (200, 2)


def test_a_mail_that_cannot_be_fetched_yet_is_asked_for_again(call, caplog):
    assert call("resend/inbound", {"type": "email.received", "data": {"email_id": "9"}}) == 500
    assert "Check that the API key may read mail" in caplog.text


def test_sparkposts_test_of_an_address_is_answered(call):
    assert call("sparkpost/inbound", [{"msys": {}}]) == 200


def test_a_chunked_call_is_read(call):
    stream = io.BytesIO(json.dumps(postmark(tokens.address(issue()))).encode())
    chunked = {"CONTENT_LENGTH": "", "HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input": stream}
    assert (call("postmark/inbound", {}, **chunked), IncomingMail.objects.count()) == (200, 1)


@pytest.mark.parametrize(("padding", "status"), [(0, 302), (10_000_001, 413)])
def test_a_chunked_form_is_read_within_the_usual_limit(db, padding, status):
    stream = io.BytesIO(b"email=ada%40example.org" + b"&" * padding)
    chunked = {"CONTENT_LENGTH": "", "HTTP_TRANSFER_ENCODING": "chunked", "wsgi.input": stream}
    secret = "s" * 32
    chunked |= {"HTTP_COOKIE": f"csrftoken={secret}", "HTTP_X_CSRFTOKEN": secret}
    assert Client().post("/sign-in/", "x", FORM, **chunked).status_code == status


GONE = "550 5.1.1 No such user"
FAILED = {"event": "failed", "recipient": ADA, "delivery-status": {"message": GONE}}
SPARKPOST_BOUNCE = {"type": "bounce", "bounce_class": "10", "raw_rcpt_to": ADA, "raw_reason": GONE}


@pytest.mark.parametrize(
    ("provider", "body"),
    [
        ("brevo", {"event": "hard_bounce", "email": ADA, "reason": GONE}),
        ("mailgun", {"signature": SIGNED, "event-data": FAILED}),
        ("mailgun", {**SIGNED, "event": "bounced", "recipient": ADA, "error": GONE, "code": "550"}),
        ("mailjet", [{}, {"event": "bounce", "email": ADA, "error": "user unknown"}]),
        ("postmark", {"RecordType": "Bounce", "Type": "HardBounce", "Email": ADA}),
        ("resend", {"type": "email.bounced", "data": {"to": [ADA], "bounce": {"message": GONE}}}),
        ("sparkpost", [{"msys": {"x": {}}}, {"msys": {"message_event": SPARKPOST_BOUNCE}}]),
    ],
)
def test_a_bounce_is_recorded_even_after_a_bad_event(call, provider, body):
    assert call(f"{provider}/tracking", body) == 200
    assert bounce_status.of(ADA).kind == "bounce"


ACCEPTED = {
    "brevo": {"messageId": "<1@brevo.test>"},
    "mailgun": {"id": "<1@mailgun.test>", "message": "Queued. Thank you."},
    "mailjet": {"Messages": [{"Status": "success", "To": [{"Email": ADA, "MessageID": 1}]}]},
    "postmark": {"ErrorCode": 0, "Message": "OK", "MessageID": "1", "To": ADA},
    "resend": {"id": "1"},
    "sparkpost": {
        "results": {"id": "1", "total_accepted_recipients": 1, "total_rejected_recipients": 0}
    },
}
CHAT = "{{ a }} {% b %} [[var:c]] %recipient.d% 50%"


@pytest.mark.parametrize(
    ("provider", "asked", "never"),
    [
        ("brevo", [], ["{{", "{%"]),
        ("mailgun", ["'o:tracking-clicks': ['no']"], ["%recipient"]),
        ("mailjet", ["'TrackClicks': 'disabled'"], ["[[var"]),
        ("postmark", ["'TrackLinks': 'None'", CHAT], []),
        ("resend", [CHAT], []),
        ("sparkpost", ["'perform_substitutions': False", "'click_tracking': False", CHAT], []),
    ],
)
def test_mail_goes_out_as_it_is_written(settings, use, api, worker, provider, asked, never):
    use(provider)
    settings.RALLY_LOCAL_MAILBOX = False
    settings.EMAIL_BACKEND = f"anymail.backends.{provider}.EmailBackend"
    api.answer, token = ACCEPTED[provider], issue()
    post(facts={"reply_token": token, "topic": "games", "words": CHAT, "subject": CHAT})
    worker.run()
    (body,) = api.calls
    sent = str(parse_qs(body) if provider == "mailgun" else json.loads(body))
    assert OutgoingMail.objects.get().status == "sent"
    assert [words for words in [token, "X-Rally-Mail", *asked] if words not in sent] == []
    assert [words for words in never if words in sent] == []
    assert CHAT in sent.replace("\\u2060", "")


def test_every_listed_provider_is_tested():
    assert {path.partition("/")[0] for path, _ in INBOUND} == set(ACCEPTED) == set(providers.KNOWN)


def test_a_refusal_of_the_sender_is_no_bounce(call):
    event = {"event": "blocked", "email": ADA, "error": "sender blocked", "MessageID": 1}
    assert (call("mailjet/tracking", [event]), bounce_status.of(ADA)) == (200, None)
