"""A stand-in for a mail provider: its calls to our webhooks, and its API."""

import base64
import json
from http.server import BaseHTTPRequestHandler

from django.test import Client

from tests.mailroom.mails import ADA

SECRET = "long:words"
DATE = "Tue, 3 Mar 2026 18:00:00 +0000"


def call(path, body, *, secret=SECRET, form=False):
    headers = {"Authorization": f"Basic {base64.b64encode(secret.encode()).decode()}"}
    how = {} if form else {"content_type": "application/json"}
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    return client.post(f"/anymail/{path}/", body, headers=headers if secret else {}, **how)


def postmark_mail(to, message_id="<1@example.com>", **more):
    return {
        "FromFull": {"Email": ADA, "Name": "Ada"},
        "OriginalRecipient": to,
        "Subject": "Re: Round 1",
        "Date": DATE,
        "Headers": [{"Name": "Message-ID", "Value": message_id}],
        "TextBody": "attach b\nsay olé\n\n> sell c",
        **more,
    }


class Api(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.calls.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        status, answer = self.server.answer
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())
