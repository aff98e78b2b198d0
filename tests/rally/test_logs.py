import io
import logging
import secrets
import sys
from urllib.parse import quote

import pytest
from django.db import OperationalError

from accounts import players
from accounts.auth import api_tokens, codes, owner, private_links
from games.models import new_key
from mailroom import tokens
from mailroom.consent import unsubscribing
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.outbound import outbox, sending
from rally import logs

# Run as a real process, since pytest takes over Python's hooks.
EVERY_ROAD = """
import logging, os, threading, warnings
from django.core.wsgi import get_wsgi_application
from granian.log import LogLevels, configure_logging, logger
from rally.celery import app
configure_logging(LogLevels.error)
get_wsgi_application()
secret = os.environ["A_TOKEN"]
def fail(road):
    raise ValueError(f"{road} {secret}")
logger.error("by-granian %s", secret)
warnings.warn(f"by-warning {secret}")
logging.error("%d", secret)
thread = threading.Thread(target=fail, args=["by-thread"]); thread.start(); thread.join()
app.task(name="fail")(fail).apply(["by-celery"])
type("Doomed", (), {"__del__": lambda self: fail("by-finaliser")})()
fail("by-exit")
"""


@pytest.fixture
def log(monkeypatch):
    """What the site's own handler writes."""
    (handler,) = [h for h in logging.getLogger().handlers if isinstance(h, logs.Handler)]
    monkeypatch.setattr(handler, "stream", stream := io.StringIO())
    return stream


@pytest.fixture
def every_secret(db):
    """Each as it travels, and the part that must not be seen."""
    player = players.get_or_create_verified("ada@example.org")
    reply, key, code = tokens.make(), new_key(), codes.generate()
    api, way_out = api_tokens.issue(player), unsubscribing.links_for(player.email, "games")
    owners, private, seed = owner.link(), private_links.link(player), secrets.token_hex(32)
    return [
        (tokens.address(reply), reply),
        (tokens.address(reply).title(), reply),
        (tokens.address(reply).upper(), reply),
        (f"/join/{key}/", key),
        (code, code),
        (code.lower().replace("-", ""), code.replace("-", "")),
        (api, api[6:]),
        (way_out.url, way_out.url[-25:-1]),
        (owners, owners[-43:]),
        (owners.partition("key=")[2], owners[-43:]),
        (private, private[-32:]),
        (seed, seed),
    ]


def test_no_secret_is_logged_however_it_is_quoted(every_secret, log):
    for whole, secret in every_secret:
        for text in (whole, quote(whole, safe=""), repr({"raw": f"To: {whole}\r\n".encode()})):
            try:
                raise RuntimeError("outer") from ValueError(text)
            except RuntimeError:
                logging.getLogger("any.library").exception("Saw %s", text)
        assert secret.lower() not in log.getvalue().lower()
    assert log.getvalue().count("ValueError: ") == 3 * len(every_secret)


@pytest.mark.parametrize(
    "text",
    [
        "redis://:hunter2@host:6379/0",
        "smtp+tls://me@example.org:hunter2@host",
        "https://hunter2:hunter2@play.example.org/anymail/mailgun/inbound/",
        "postgres://host/rally?sslmode=require&password=hunter2",
        "Authorization: Basic hunter2AbCdEfGhIjKl==",
        "DETAIL:  Failing row contains (1, hunter2...).",
    ],
)
def test_passwords_are_hidden(text):
    assert "hunter2" not in logs.scrub(text)


def test_the_sites_own_secrets_are_hidden_whatever_their_shape(settings):
    settings.SECRET_KEY, settings.EMAIL_HOST_PASSWORD = "A key, spaced", "Smtp/Pass 1"
    settings.RALLY_IMAP = ImapAccount("host", 993, "tls", "me", "Imap/Pass 2")
    settings.REDIS_URL = "redis://:Redis%2FPass3@host"
    settings.ANYMAIL = {"WEBHOOK_SECRET": "First-Word:Second-Word", "MAILGUN_API_KEY": "Key-12345"}
    known = "A key, spaced|Smtp/Pass 1|Imap/Pass 2|Redis/Pass3|Second-Word|Key-12345"
    assert logs.scrub(known) == "|".join([logs.HIDDEN] * 6)


def test_the_rest_of_an_entry_stays_readable():
    text = (
        "AnymailWebhookValidationFailure in /g/brass-otter/orders/ for ada@example.org: SMTP HTTP "
        'File "games/play/orders.py", line 12, in set_aside_on_failure: filter(key=digest) '
        "redis://localhost:6379/0 games.resolve[0b9c1f4e-7d3a-4c55-9a51-3f1f0c2f6d10]"
    )
    assert logs.scrub(text) == text


def test_a_crash_on_a_secret_link_is_logged_without_it(db, client, log, monkeypatch):
    url = unsubscribing.links_for("ada@example.org", "games").url
    monkeypatch.setattr(unsubscribing, "find", lambda token: {}[token])
    client.raise_request_exception = False
    assert client.get(url).status_code == 500
    assert "KeyError" in log.getvalue()
    assert url[-25:-1] not in log.getvalue()


def test_a_mail_servers_refusal_is_logged_without_what_it_quotes(db, log, mail_server):
    code, token = codes.generate(), tokens.make()
    mail_server.data_answer = f"554 Spam: {code} from <{tokens.address(token)}>"
    facts = {"code": code, "purpose": "sign_in", "expires": 2e9}
    outbox.post(kind="account", cause="code:1", to="ada@example.org", facts=facts)
    sending.send_due()
    assert f"554 Spam: {logs.HIDDEN} from <reply+{logs.HIDDEN}@" in log.getvalue()


def test_nothing_reaches_the_terminal_by_another_road(make_site):
    site = make_site(A_TOKEN=(token := tokens.make()))
    (site.folder / "script.py").write_text(EVERY_ROAD)
    done = site.rally("shell", "-v0", "-c", "import runpy; runpy.run_path('script.py')")
    for road in ("granian", "warning", "thread", "celery", "finaliser", "exit"):
        assert f"by-{road} {logs.HIDDEN}" in done.stderr
    assert "Could not log" in done.stderr
    assert token not in done.stdout + done.stderr


def test_a_lost_database_gets_one_traceback_and_then_only_its_cause():
    formatter, entries = logs.Formatter(), []
    for error in (OperationalError("gone\nfar"), OperationalError("gone\nfar"), KeyError("other")):
        try:
            raise error
        except Exception:
            entries.append(formatter.format(logging.makeLogRecord({"exc_info": sys.exc_info()})))
    assert ["Traceback" in entry for entry in entries] == [True, False, True]
    assert entries[1].strip() == "OperationalError: gone"
