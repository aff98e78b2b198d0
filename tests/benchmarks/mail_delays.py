"""How long a hanging recipient delays other mail, and a slow mail server delays reading.

    python -m tests.benchmarks.mail_delays hanging|slow

It runs the real mail worker and clock, with the real timeouts, against SMTP on loopback.
"""

import asyncio
import os
import sys
import time

import django
from aiosmtpd.controller import Controller

from mailroom.notes import verbatim
from tests.support.servers import free_port

HANGING, BACKLOG, SECONDS_A_MAIL = 5, 25, 5


class Server:
    def __init__(self, seconds_a_mail):
        self.seconds_a_mail, self.taken, self.connections = seconds_a_mail, [], set()

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.connections.add(session.peer)
        if address.startswith("hangs"):
            await asyncio.Event().wait()
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        await asyncio.sleep(self.seconds_a_mail)
        self.taken += envelope.rcpt_tos
        return "250 OK"


def start_site(server):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.core.management import call_command

    from operations.serving import background

    settings.RALLY_LOCAL_MAILBOX = False
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    Controller(server, "127.0.0.1", settings.EMAIL_PORT, server_hostname="test").start()
    call_command("migrate", verbosity=0)
    background.start_worker("mail")
    background.start_clock()


def post(addresses):
    from mailroom.inbound import intake
    from mailroom.outbound import outbox

    for to in addresses:
        facts = {"reason": verbatim("").fields(), "message_id": ""}
        outbox.post(kind=intake.KIND, cause=to, to=to, facts=facts)


def seconds_until(happened):
    start = time.monotonic()
    while not happened():
        time.sleep(0.02)
    return f"{time.monotonic() - start:.1f} s"


def hanging():
    start_site(server := Server(0))
    post([*(f"hangs{n}@example.com" for n in range(HANGING)), "ada@example.com"])
    print(f"A mail behind {HANGING} hanging recipients:", seconds_until(lambda: server.taken))


def slow():
    start_site(server := Server(SECONDS_A_MAIL))
    from mailroom.inbound import inbox
    from tests.mailroom.mails import issue, receive

    inbox.register("note", (read := []).append)
    post(f"player{n}@example.com" for n in range(BACKLOG))
    seconds_until(lambda: server.connections)
    receive(issue())
    print(f"A reply behind {BACKLOG} slow mails:", seconds_until(lambda: read))
    seconds_until(lambda: len(server.taken) == BACKLOG)
    print("Connections:", len(server.connections))


if __name__ == "__main__":
    {"hanging": hanging, "slow": slow}[sys.argv[1]]()
    from operations.serving import background

    background.stop()
