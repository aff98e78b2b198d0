"""A mailbox host on loopback: a real Dovecot, and an SMTP server that delivers into it."""

import grp
import imaplib
import itertools
import os
import pwd
import re
import shutil
import ssl
import subprocess
import tempfile
from email import message_from_bytes, policy
from pathlib import Path
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from mailroom.inbound.mailbox.imap_account import ImapAccount
from tests.support.servers import PATIENCE, free_port, is_listening, wait_for

PASSWORD = "p@ss/w:rd+1"
_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
auth_failure_delay = 0
ssl_cert = <{folder}/cert.pem
ssl_key = <{folder}/key.pem
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
namespace inbox {{
  inbox = yes
  mailbox Spam {{
    auto = create
    special_use = \\Junk
  }}
  mailbox Gesendet {{
    special_use = \\Sent
  }}
  mailbox Trash {{
    special_use = \\Trash
  }}
  mailbox "All Mail" {{
    special_use = \\All
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


def find_dovecot():
    program = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
    if not program or not shutil.which("openssl"):
        pytest.skip("Dovecot is not installed (Debian's dovecot-imapd and openssl)")
    version = subprocess.check_output([program, "--version"], text=True)
    if not version.startswith("2.3."):
        pytest.skip(f"The tests configure Dovecot 2.3, and this is {version.split()[0]}")
    return program


class Dovecot:
    """Every user has a mailbox, and the same password. `certificate` is for 127.0.0.1 alone."""

    def __init__(self):
        program = find_dovecot()
        self.port, self.tls_port = free_port(), free_port()
        self._numbers = itertools.count()
        # Not pytest's folder, which only its own user may enter: Dovecot keeps no mail as root.
        self._folder = Path(tempfile.mkdtemp(prefix="rally-dovecot-"))
        self.certificate, self.key = self._folder / "cert.pem", self._folder / "key.pem"
        owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        how = {"cwd": self._folder}
        if os.geteuid() == 0:
            os.chown(self._folder, owner.pw_uid, owner.pw_gid)
            how |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        make_certificate = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
        )
        subprocess.run(make_certificate.split(), check=True, capture_output=True, **how)
        config = self._folder / "dovecot.conf"
        config.write_text(
            _CONFIG.format(
                folder=self._folder,
                user=owner.pw_name,
                group=grp.getgrgid(owner.pw_gid).gr_name,
                password=PASSWORD,
                port=self.port,
                tls_port=self.tls_port,
            )
        )
        config.chmod(0o644)
        self._process = subprocess.Popen([program, "-F", "-c", config], **how)
        wait_for(self._answers, "Dovecot to start")

    def new_mailbox(self):
        return Mailbox(self, f"games{next(self._numbers)}@host.test")

    def remove(self):
        self._process.terminate()
        self._process.wait(PATIENCE)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _answers(self):
        assert self._process.poll() is None, "Dovecot stopped as it started."
        return is_listening(self.tls_port)


class Mailbox:
    """A mailbox as its owner's mail client sees it."""

    def __init__(self, server, address):
        self.server = server
        self.address = address

    def url(self, scheme="imap", *, password=PASSWORD):
        port = self.server.tls_port if scheme == "imaps" else self.server.port
        login = f"{quote(self.address, safe='')}:{quote(password, safe='')}"
        return f"{scheme}://{login}@127.0.0.1:{port}"

    def client(self):
        client = imaplib.IMAP4("127.0.0.1", self.server.port, timeout=PATIENCE)
        client.login(self.address, PASSWORD)
        return client

    def deliver(self, raw, *, folder="INBOX", flags=None, at=None):
        with self.client() as client:
            client.create(f'"{folder}"')
            assert client.append(f'"{folder}"', flags, at, raw)[0] == "OK"

    def move_all(self, source, folder):
        with self.client() as client:
            client.create(f'"{folder}"')
            client.select(f'"{source}"')
            assert client.uid("MOVE", "1:*", f'"{folder}"')[0] == "OK"

    def subjects(self, folder):
        with self.client() as client:
            client.select(f'"{folder}"', readonly=True)
            found = client.uid("FETCH", "1:*", "BODY.PEEK[HEADER]")[1]
        return [message_from_bytes(each[1])["Subject"] for each in found if isinstance(each, tuple)]

    def read_flags(self, folder="INBOX"):
        """For each mail, oldest first, whether it is marked read."""
        with self.client() as client:
            client.select(folder, readonly=True)
            return [b"\\Seen" in line for line in client.fetch("1:*", "FLAGS")[1] if line]


class Submission:
    """The mailbox's SMTP server, with STARTTLS and a login. Mail for others stays in `outside`."""

    def __init__(self, mailbox):
        self.port = free_port()
        self.mailbox = mailbox
        self.password = PASSWORD
        self.plus_addresses = "delivered"  # Or "refused", or "lost".
        self.outside = []
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(mailbox.server.certificate, mailbox.server.key)
        self._server = Controller(
            self,
            "127.0.0.1",
            self.port,
            server_hostname="host.test",
            ready_timeout=PATIENCE,
            tls_context=context,
            require_starttls=True,
            auth_required=True,
            authenticator=self._authenticate,
        )
        self._server.start()

    def stop(self):
        self._server.stop()

    def _authenticate(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == self.password, handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):
        if "+" in address and self.plus_addresses == "refused":
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if re.sub(r"\+.*@", "@", envelope.rcpt_tos[0]) != self.mailbox.address:
            self.outside.append(message_from_bytes(envelope.content, policy=policy.default))
        elif self.plus_addresses == "delivered":
            self.mailbox.deliver(envelope.content)
        return "250 OK"


@pytest.fixture(scope="session")
def dovecot():
    server = Dovecot()
    yield server
    server.remove()


@pytest.fixture
def mailbox(dovecot):
    return dovecot.new_mailbox()


@pytest.fixture
def submission(mailbox):
    server = Submission(mailbox)
    yield server
    server.stop()


@pytest.fixture
def polled(settings, mailbox, worker):
    settings.RALLY_IMAP = ImapAccount.from_url(mailbox.url())
    settings.RALLY_REPLY_ADDRESS = mailbox.address
