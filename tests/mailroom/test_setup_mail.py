"""`rally setup_mail`, and the settings that it saves, against servers on loopback."""

import io
import json
import os
import pty
import stat
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from mailroom.inbound.mailbox import setup_check
from rally.config import environment, mail_settings
from tests.support.mail_host import PASSWORD
from tests.support.replying import answer
from tests.support.servers import PATIENCE, free_port, wait_for


@pytest.fixture
def run(settings, tmp_path, monkeypatch):
    settings.RALLY_DATA_DIR = tmp_path

    def run(*flags, typed=PASSWORD):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        said = io.StringIO()
        call_command("setup_mail", *flags, stdout=said, stderr=said)
        return said.getvalue()

    return run


@pytest.fixture
def flags(mailbox, submission, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(mailbox.server.certificate))
    return [
        f"--address={mailbox.address}",
        f"--smtp=127.0.0.1:{submission.port}",
        f"--imap=imaps://127.0.0.1:{mailbox.server.tls_port}",
    ]


@pytest.fixture
def proved(monkeypatch):
    """What the command would have tried, for hosts that no test may contact."""
    tried = {}
    monkeypatch.setattr(setup_check, "run", lambda **how: tried.update(how))
    return tried


def type_at_a_terminal(site, answers):
    terminal, far_end = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), far_end)
    command = [*site.command, "setup_mail"]
    process = subprocess.Popen(command, env=site.env, start_new_session=True, **streams)
    os.set_blocking(terminal, False)
    screen = bytearray()

    def shows(words):
        try:
            screen.extend(os.read(terminal, 4096))
        except BlockingIOError:
            assert process.poll() is None or words.encode() in screen, screen.decode()
        return words.encode() in screen

    try:
        for prompt, typed in answers.items():
            wait_for(lambda prompt=prompt: shows(prompt), prompt)
            os.write(terminal, f"{typed}\n".encode())
        wait_for(lambda: shows("friends can play"), "the last line")
        assert process.wait(PATIENCE) == 0
    finally:
        process.kill()
        os.close(terminal)
        os.close(far_end)
    return screen.decode()


def test_a_laptop_hosts_a_mail_game_after_four_answers(make_site, mailbox, submission):
    site = make_site(
        SSL_CERT_FILE=mailbox.server.certificate, RALLY_IMAP_SECONDS=0.2, RALLY_SWEEP_SECONDS=0.2
    )
    screen = type_at_a_terminal(
        site,
        {
            "address:": mailbox.address,
            "SMTP server": f"127.0.0.1:{submission.port}",
            "IMAP server": f"127.0.0.1:{mailbox.server.port}",
            "password (not shown)": PASSWORD,
        },
    )
    token = site.add_player("ada@example.com", "Ada")
    site.start()
    seats = [{"player": "ada@example.com"}, {"bot": "random"}]
    assert site.api(token, "POST", "games", {"title": "steampunk-rally", "seats": seats})[0] == 201
    turn = wait_for(lambda: submission.outside, "the first turn")[0]
    assert turn["From"] == f"Rally Post <{mailbox.address}>"
    mailbox.deliver(answer(turn, "auto").as_bytes())
    wait_for(lambda: len(submission.outside) > 1, "an answer to the reply")
    assert PASSWORD not in screen + site.log()


def test_a_script_saves_a_private_file_once_the_test_mail_is_back(run, flags, mailbox, tmp_path):
    (tmp_path / "secret").write_text(f"{PASSWORD}\n")
    said = run(*flags, f"--password-file={tmp_path / 'secret'}", "--per-day=50", typed="")
    saved = tmp_path / mail_settings.FILE_NAME
    assert "It came back" in said
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert json.loads(saved.read_text())["IMAP_URL"] == mailbox.url("imaps")
    assert mailbox.read_flags() == [True]
    run("--forget")
    assert not saved.exists()


@pytest.mark.parametrize(
    ("fault", "extra", "cause"),
    [
        ({"password": "another"}, [], "SMTP server refused the login"),
        ({"plus_addresses": "refused"}, [], "no plus-addresses: turn them on"),
        ({"plus_addresses": "lost"}, ["--wait=0"], "did not come back"),
        ({}, ["--smtp=127.0.0.1:{closed}"], "SMTP server .* refused the connection"),
        ({}, ["--imap=127.0.0.1:{closed}"], "IMAP server .* refused the connection"),
        ({}, ["--smtp=smtp+ssl://127.0.0.1:{smtp}"], "does not speak TLS"),
        ({}, ["--smtp=localhost:{smtp}"], "certificate that cannot be trusted"),
    ],
)
def test_a_failure_is_named_and_saves_nothing(
    run, flags, submission, tmp_path, fault, extra, cause
):
    vars(submission).update(fault)
    extra = [flag.format(closed=free_port(), smtp=submission.port) for flag in extra]
    with pytest.raises(CommandError, match=cause) as failure:
        run(*flags, *extra)
    assert PASSWORD not in str(failure.value)
    assert list(tmp_path.iterdir()) == []


def test_a_wrong_password_is_named_and_not_repeated(run, flags):
    with pytest.raises(CommandError, match=r"refused the login.*app password") as failure:
        run(*flags, typed="hunter2")
    assert "hunter2" not in str(failure.value)


@pytest.mark.parametrize(
    "flags", [["--address=Me@Gmail.com"], ["--address=a@b.test", "--host=gmail"]]
)
def test_a_known_host_needs_only_the_address_and_password(run, proved, flags):
    said = run(*flags, typed="abcd efgh ijkl mnop\n")
    smtp, account = proved["smtp"], proved["account"]
    assert (smtp.host, smtp.port, smtp.use_ssl) == ("smtp.gmail.com", 465, True)
    assert (account.host, account.security) == ("imap.gmail.com", "tls")
    assert smtp.password == account.password == "abcdefghijklmnop"
    assert "at most 400 mails a day" in said


def test_a_password_never_leaves_the_machine_unencrypted(run, proved):
    run("--address=me@host.test", "--smtp=smtp://host.test", "--imap=imap://host.test")
    assert (proved["smtp"].use_tls, proved["account"].security) == (True, "starttls")


def test_it_says_when_a_variable_will_override_what_it_saved(run, proved, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp://127.0.0.1")
    assert "EMAIL_URL is set and wins" in run("--address=me@gmail.com")


@pytest.mark.parametrize(
    ("flags", "typed", "cause"),
    [
        ([], "", "give --address"),
        (["--address=me"], "", "cannot take replies"),
        (["--address=me+x@host.test"], "", "no plus sign"),
        ([f"--address={'m' * 40}@host.test"], "", "at most 39"),
        (["--address=me@hotmail.co.uk"], "", "only OAuth"),
        (["--address=me@yahoo.com"], "", "plus-addresses"),
        (["--address=me@host.test"], "", "give --smtp"),
        (["--address=me@host.test"], "host.test:port", "not an SMTP server"),
        (["--address=me@host.test"], "a..b", "not an SMTP server"),
        (["--address=me@gmail.com"], "", "No password"),
        (["--address=me@gmail.com"], "pässword", "plain ASCII"),
        (["--address=me@gmail.com", "--password-file=/dev/null/x"], "", "Cannot read"),
        (["--password=hunter2"], "", "Use --password-file"),
        (["--per-day=-1"], "", "out of range"),
    ],
)
def test_bad_input_is_refused_before_any_server_is_tried(run, proved, flags, typed, cause):
    with pytest.raises(CommandError, match=cause):
        run(*flags, typed=typed)
    assert proved == {}


def test_the_environment_wins_over_what_was_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(environment, "saved", {})
    mail_settings.save(tmp_path, {"EMAIL_URL": "smtp://saved", "IMAP_URL": "imaps://a:b@saved"})
    monkeypatch.setenv("EMAIL_URL", "smtp://given")
    mail_settings.load(tmp_path)
    assert mail_settings.outgoing_mail("")["EMAIL_HOST"] == "given"
    assert mail_settings.imap_account().host == "saved"


@pytest.mark.parametrize("content", ["{", "[]"])
def test_a_damaged_file_says_how_to_start_again(tmp_path, content):
    (tmp_path / mail_settings.FILE_NAME).write_text(content)
    with pytest.raises(ImproperlyConfigured, match="damaged"):
        mail_settings.load(tmp_path)
