"""One connection for a batch, and nothing waits for a recipient that hangs."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from mailroom import network
from mailroom.consent import bounce_status
from mailroom.models import Outage, OutgoingMail
from mailroom.outbound import deliveries, outbox, providers, sending
from mailroom.outbound.connection import Connection
from tests.mailroom.mails import ADA, note, post

pytestmark = pytest.mark.usefixtures("worker")

HANGS = [f"hangs{number}@example.com" for number in range(5)]

READS_WHILE_SENDING = """
import threading
from mailroom.inbound import handling
from mailroom.inbound.mailbox import polling
from mailroom.outbound import sending
from operations.serving import background
from rally.celery import app

sends, reads, polls = (threading.Event() for _ in range(3))
sending.send_due = lambda *args: sends.set() or threading.Event().wait()
handling.read_due, polling.poll_if_due = reads.set, polls.set
background.start_worker("mail")
app.send_task("mailroom.send")
sends.wait(60)
app.send_task("mailroom.sweep")
print(sends.is_set(), reads.wait(60), polls.wait(60))
"""


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(deliveries, "STALLED_AFTER_SECONDS", {"rcpt": 0})


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(deliveries, "STALLED_AFTER_SECONDS", {})


def statuses():
    return list(OutgoingMail.objects.order_by("pk").values_list("status", flat=True))


def test_a_batch_shares_one_connection_whatever_is_refused(worker, mail_server, patient):
    mail_server.refusals |= {"3@example.com": "550 No such user", "4@example.com": "450 Later"}
    for number in range(deliveries.MAILS_PER_CONNECTION + 1):
        post(str(number), to=f"{number}@example.com")
    worker.run()
    assert (statuses().count("sent"), len(mail_server.connections)) == (24, 2)


def test_a_connection_that_the_server_has_ended_is_no_failure(worker, mail_server, patient):
    def compose(row):
        if row.cause == "two":
            mail_server.stop()
            mail_server.start()
        return note()

    outbox.register("note", compose)
    post("one")
    post("two")
    worker.run()
    assert (statuses(), Outage.objects.exists()) == (["sent", "sent"], False)


def test_mail_passes_recipients_that_hang_and_theirs_stays_in_order(mail_server, impatient):
    async def take(server, session, envelope):
        mail_server.hanging.clear()  # Only once some mail has got past them.
        order.append((*envelope.rcpt_tos, b"Subject: second" in envelope.content))
        return "250 OK"

    order, mail_server.handle_DATA = [], take
    mail_server.hanging |= set(HANGS)
    for to in HANGS:
        post(to, to=to)
    post("second", to=HANGS[0], facts={"subject": "second"})
    post()
    sending.send_due()
    assert order[0] == (ADA, False)
    assert [second for to, second in order if to == HANGS[0]] == [False, True]
    assert set(statuses()) == {"sent"}


def test_recipients_that_hang_are_no_outage_and_no_bounce(
    worker, mail_server, impatient, monkeypatch
):
    monkeypatch.setattr(network, "TIMEOUT_SECONDS", 1)
    mail_server.hanging |= set(HANGS)
    for to in HANGS:
        post(to, to=to)
    worker.run()
    assert not Outage.objects.exists()
    assert bounce_status.among(HANGS) == []
    assert all("no answer about the recipient" in row.note for row in OutgoingMail.objects.all())


def test_a_server_that_allows_one_connection_is_not_down(mail_server, impatient, monkeypatch):
    def open_one(connection):
        opened.append(connection)
        if connection is not opened[0]:
            raise ConnectionRefusedError
        really_open(connection)

    def open_no_more(self):
        really_narrow(self)
        mail_server.hanging.clear()

    opened = []
    really_open, really_narrow = Connection.open, deliveries.Deliveries.open_no_more
    monkeypatch.setattr(Connection, "open", open_one)
    monkeypatch.setattr(deliveries.Deliveries, "open_no_more", open_no_more)
    mail_server.hanging.add(HANGS[0])
    post("slow", to=HANGS[0])
    post()
    sending.send_due()
    assert (mail_server.recipients(), Outage.objects.exists()) == ([HANGS[0], ADA], False)


def test_the_mail_worker_reads_and_polls_while_it_sends(make_site):
    site = make_site()
    (site.folder / "script.py").write_text(READS_WHILE_SENDING)
    done = site.rally("shell", "-v0", "-c", "import runpy; runpy.run_path('script.py')")
    assert done.stdout.split() == ["True"] * 3, done.stderr


class Api(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        status, answer = self.server.answer
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


def mailjet(message, field):
    errors = [{"ErrorMessage": message, "ErrorRelatedTo": [field]}]
    return {"Messages": [{"Status": "error", "Errors": errors}]}


@pytest.mark.parametrize(
    ("provider", "answer", "outcome"),
    [
        ("mailjet", (400, mailjet('"a" is an invalid email address.', "To[0].Email")), "bounce"),
        ("mailjet", (400, mailjet('"a" is an invalid email address.', "From.Email")), "retry"),
        ("mailjet", (403, mailjet("Not an authorized sender", "From")), "outage"),
        ("mailgun", (400, {"message": "to parameter is not a valid address."}), "bounce"),
        ("mailgun", (400, {"message": "from parameter is not a valid address."}), "retry"),
        ("postmark", (422, {"ErrorCode": 400, "Message": "Sender signature not found"}), "outage"),
        ("sparkpost", (420, {"errors": [{"message": "Exceed Sending Limit (daily)"}]}), "outage"),
        ("resend", (429, {"message": "Slow down"}), "outage"),
    ],
)
def test_a_providers_refusal_is_a_bounce_only_if_about_the_recipient(
    worker, settings, monkeypatch, provider, answer, outcome
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.answer = answer
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        values = dict.fromkeys(providers.KNOWN[provider].needs, "key")
        values["API_URL"] = f"http://127.0.0.1:{server.server_port}"
        settings.ANYMAIL = {f"{provider.upper()}_{name}": v for name, v in values.items()}
        settings.RALLY_LOCAL_MAILBOX = False
        settings.EMAIL_BACKEND = f"anymail.backends.{provider}.EmailBackend"
        post()
        worker.run()
        server.shutdown()
    assert statuses() == ["set_aside" if outcome == "bounce" else "waiting"]
    assert (bounce_status.of(ADA) is not None) == (outcome == "bounce")
    assert Outage.objects.exists() == (outcome == "outage")
