"""What a start refuses, puts right and prints."""

import os
import pty
import shutil
import subprocess
from contextlib import suppress

import psycopg
import pytest
from django.core.management import CommandError, call_command

from operations.identity.models import Identity
from operations.serving import startup
from tests.support.servers import PATIENCE, wait_for


def one_line(done):
    assert done.returncode == 1, done.stderr
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("command", ["serve", "receive_mail"])
def test_real_mail_needs_a_reply_domain(make_site, mail_sink, command):
    site = make_site(EMAIL_URL=mail_sink.url, RALLY_REPLY_DOMAIN=None)
    assert "RALLY_REPLY_DOMAIN" in one_line(site.rally(command))


def test_only_a_mail_server_on_this_machine_may_be_given_a_local_domain(
    committing_db, settings, monkeypatch
):
    monkeypatch.setenv("RALLY_REPLY_DOMAIN", "rally.localhost")
    monkeypatch.setenv("EMAIL_URL", "smtp://set")
    settings.RALLY_LOCAL_MAILBOX, settings.EMAIL_HOST = False, "127.0.0.1"
    startup.prepare()
    settings.EMAIL_HOST = "mail.test"
    with pytest.raises(CommandError, match="RALLY_REPLY_DOMAIN"):
        startup.prepare()


def test_another_secret_key_is_refused_until_it_is_accepted(committing_db, settings):
    startup.prepare()
    first, settings.SECRET_KEY = settings.SECRET_KEY, "another"
    with pytest.raises(CommandError, match=r"different secret key.*rally accept_key"):
        startup.prepare()
    call_command("accept_key")
    startup.prepare()
    settings.SECRET_KEY = first
    with pytest.raises(CommandError, match="different secret key"):
        startup.prepare()


def test_a_rehearsals_database_is_not_started_with_real_mail(committing_db, settings):
    Identity.objects.create(is_rehearsal=True)
    settings.RALLY_LOCAL_MAILBOX, settings.RALLY_REPLY_DOMAIN = False, "play.test"
    with pytest.raises(CommandError, match="rehearsal"):
        startup.prepare()


def test_a_mail_worker_without_the_sites_mail_settings_is_refused(committing_db, settings):
    startup.prepare()
    settings.RALLY_LOCAL_MAILBOX = False
    startup.record_mail()
    settings.RALLY_LOCAL_MAILBOX, settings.REDIS_URL = True, "redis://127.0.0.1:9"
    with pytest.raises(CommandError, match="would lose it"):
        call_command("worker", "--queue=mail")
    startup.record_mail()
    startup.require_the_sites_mail()


def test_once_the_owner_has_signed_in_only_a_terminal_is_shown_a_link(site):
    assert site.visitor().get(site.owner_link).status == 200
    site.kill()
    assert (site.start().owner_link, site.log().count("key=")) == (None, 1)
    assert f"RALLY_PORT={site.env['RALLY_PORT']} rally owner_link" in site.log()
    assert site.visitor().get(site.rally("owner_link").stdout.strip()).status == 200
    site.kill()

    terminal, far_end = pty.openpty()
    os.set_blocking(terminal, False)
    screen = bytearray()

    def shows_a_link():
        with suppress(BlockingIOError):
            screen.extend(os.read(terminal, 4096))
        return b"?key=" in screen

    with subprocess.Popen([*site.command, "serve"], env=site.env, stdout=far_end) as process:
        try:
            wait_for(shows_a_link, "a link")
        finally:
            process.terminate()
    os.close(terminal)
    os.close(far_end)


def test_no_lock_is_left_on_a_connection_that_a_pooler_would_keep_open(
    make_site, postgres_server, migrated_database
):
    site = make_site(DATABASE_URL=postgres_server.new_database(migrated_database))
    script = """
from django.db import connection
from operations import database
connection.close = lambda: None
database.migrate()
cursor = connection.cursor()
cursor.execute("SELECT count(objid) FROM pg_locks WHERE pid = pg_backend_pid()")
print(cursor.fetchone()[0])
"""
    assert site.rally("shell", "-v0", "-c", script).stdout == "0\n"


@pytest.mark.parametrize("retired_setting", [None, 1])
def test_no_prepared_statement_is_left_for_a_pooler_to_lose(
    make_site, postgres_server, migrated_database, retired_setting
):
    database = postgres_server.new_database(migrated_database)
    site = make_site(DATABASE_URL=database, RALLY_PREPARE=retired_setting)
    script = """
from django.db import connection
from accounts.auth import api_tokens
for _ in range(10):
    api_tokens.authenticate("unknown")
cursor = connection.cursor()
cursor.execute("SELECT count(*) FROM pg_prepared_statements")
print(cursor.fetchone()[0])
"""
    assert site.rally("shell", "-v0", "-c", script).stdout == "0\n"


def test_a_start_says_why_it_waits(make_site, postgres_server, migrated_database):
    site = make_site(DATABASE_URL=(url := postgres_server.new_database(migrated_database)))
    with psycopg.connect(url) as other:
        other.execute("SELECT pg_advisory_xact_lock(%s)", [int.from_bytes(b"migrate")])
        process = site.spawn("accept_key")
        wait_for(lambda: "Waiting for another process" in site.log(), "a word")
    assert process.wait(PATIENCE) == 0


@pytest.mark.parametrize("command", [["serve"], ["add_player", "a@example.org", "--name=Ada"]])
def test_a_read_only_data_folder_gets_one_line(migrated_site, command):
    site = migrated_site(SECRET_KEY="given")
    if os.geteuid() == 0:  # Root would write there all the same.
        site.command = (shutil.which("setpriv"), "--bounding-set=-dac_override", *site.command)
    (folder := site.folder / "data").chmod(0o500)
    try:
        assert "Set RALLY_DATA_DIR" in one_line(site.rally(*command))
    finally:
        folder.chmod(0o700)


def test_a_command_whose_reader_has_left_finishes_in_silence(migrated_site, tmp_path):
    source, copy, file = migrated_site(), migrated_site(), str(tmp_path / "site.gz")
    reader, writer = os.pipe()
    os.close(reader)
    for site, *words in ((source, "help"), (source, "backup", file), (copy, "restore", file)):
        done = subprocess.run(
            [*site.command, *words], env=site.env, stdout=writer, stderr=subprocess.PIPE
        )
        assert (done.returncode, done.stderr) == (0, b"")
    os.close(writer)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="This system has no /dev/full")
def test_output_to_a_full_disk_gets_one_line(make_site):
    site = make_site()
    with open("/dev/full", "w") as full:
        streams = {"stdout": full, "stderr": subprocess.PIPE}
        done = subprocess.run([*site.command, "--version"], env=site.env, text=True, **streams)
    assert "No space left" in one_line(done)
