"""What it costs to refuse a 9 MB mail of short lines with no token.

    python -m tests.benchmarks.refusing_mail

Starts a site for each way in, and reads its processes' CPU time and peak memory from /proc.
"""

import base64
import hmac
import json
import os
import smtplib
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

import requests

from tests.support.mail_host import Dovecot
from tests.support.servers import free_port, is_listening, wait_for

TO = "post@play.test"
SECRET = ("a" * 16, "b" * 16)
TEXT = "a\r\n" * 3_000_000
HEADERS = {"From": "ada@example.com", "To": TO}
SIGNED = {"timestamp": "1", "token": "t", "signature": hmac.new(b"k", b"1t", "sha256").hexdigest()}


def mail(text):
    return "".join(f"{name}: {value}\r\n" for name, value in HEADERS.items()) + "\r\n" + text


def sparkpost(text):
    encoded = base64.b64encode(mail(text).encode()).decode()
    content = {"email_rfc822": encoded, "email_rfc822_is_base64": True}
    return [{"msys": {"relay_message": {"content": content, "protocol": "smtp", "rcpt_to": TO}}}]


CALLS = {
    "postmark": lambda text: {"FromFull": {"Email": "ada@example.com"}, "TextBody": text},
    "mailjet": lambda text: {"Headers": HEADERS, "Text-part": text},
    "brevo": lambda text: {"items": [{"Headers": HEADERS, "RawTextBody": text}]},
    "sparkpost": sparkpost,
    "mailgun": lambda text: urlencode({"body-mime": mail(text), **SIGNED}),
}


def usage(pid):
    """CPU seconds and peak MB of a process and its children."""
    folder = Path(f"/proc/{pid}")
    ticks = sum(map(int, (folder / "stat").read_text().split()[13:15]))
    status = dict(line.split(":") for line in (folder / "status").read_text().splitlines())
    peak = int(status["VmHWM"].split()[0]) / 1000
    children = (folder / f"task/{pid}/children").read_text().split()
    own = (ticks / os.sysconf("SC_CLK_TCK"), peak)
    return [sum(each) for each in zip(own, *map(usage, children), strict=True)]


def measure(way, mailbox):
    port, smtp_port = free_port(), free_port()

    def send(text):
        if way == "smtp":
            with smtplib.SMTP("127.0.0.1", smtp_port, "test") as client:
                client.ehlo(), client.mail(HEADERS["From"]), client.rcpt(TO)
                return client.data(mail(text))[0]
        if way == "imap":
            mailbox.deliver(mail(text).encode())
            return time.sleep(12)
        body = CALLS[way](text)
        kind = "application/" + ("x-www-form-urlencoded" if way == "mailgun" else "json")
        return requests.post(
            f"http://127.0.0.1:{port}/anymail/{way}/inbound/",
            body if way == "mailgun" else json.dumps(body),
            headers={"Content-Type": kind},
            auth=SECRET,
            timeout=120,
        ).status_code

    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {
            "RALLY_DATA_DIR": folder,
            "RALLY_PORT": str(port),
            "RALLY_SMTP_PORT": str(smtp_port),
            "RALLY_REPLY_DOMAIN": "play.test",
            "EMAIL_URL": f"smtp://127.0.0.1:{free_port()}",
        }
        if way == "imap":
            env |= {"IMAP_URL": mailbox.url(), "RALLY_IMAP_SECONDS": "5"}
        elif way in CALLS:
            needs = ("API_KEY", "SECRET_KEY", "SERVER_TOKEN", "WEBHOOK_SIGNING_KEY")
            env |= {f"ANYMAIL_{way.upper()}_{need}": "k" for need in needs}
            env |= {"RALLY_MAIL_PROVIDER": way, "ANYMAIL_WEBHOOK_SECRET": ":".join(SECRET)}
        command = [sys.executable, "manage.py", "serve"]
        with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as site:
            try:
                wait_for(lambda: is_listening(port) and is_listening(smtp_port), "the site")
                send("a")
                before, answer, after = usage(site.pid), send(TEXT), usage(site.pid)
            finally:
                site.terminate()
    seconds, megabytes = after[0] - before[0], after[1] - before[1]
    print(f"{way:10} {seconds:5.2f} s {megabytes:5.0f} MB over idle, answer {answer}", flush=True)


if __name__ == "__main__":
    server = Dovecot()
    try:
        for each in sys.argv[1:] or ["smtp", "imap", *CALLS]:
            measure(each, server.new_mailbox())
    finally:
        server.remove()
