import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from mailroom.inbound import reply_check
from mailroom.inbound.mailbox import polling
from mailroom.inbound.mailbox.imap_account import ImapAccount
from mailroom.models import IncomingMail, OutgoingMail, ReplyToken
from operations import heartbeats
from operations.doctor import configuration, mail, services, workers
from operations.doctor.findings import Verdict
from operations.models import ServiceHeartbeat
from tests.support.servers import PATIENCE, free_port, wait_for


def verdicts(findings):
    return {finding.subject: finding.verdict for finding in findings}


def test_a_site_that_is_not_running_fails_once_and_mail_is_not_claimed(db):
    said = io.StringIO()
    with pytest.raises(CommandError, match=r"^To mend: clock\.$"):
        call_command("doctor", stdout=said)
    assert "Start `rally serve`." in said.getvalue()
    assert "note     mail             None is set up" in said.getvalue()


def test_a_recent_sign_does_not_pass_a_worker_that_has_died(db, monkeypatch):
    def all_but_bots(before, parts, **wait):
        ServiceHeartbeat.objects.exclude(part="bots").update(at=timezone.now())
        return watch(before, parts, seconds=0, enough=1)

    for part in heartbeats.PARTS:
        ServiceHeartbeat.objects.create(part=part, at=timezone.now() - timedelta(seconds=1))
    watch = heartbeats.wait_for_new
    monkeypatch.setattr(heartbeats, "wait_for_new", all_but_bots)
    failed = [finding for finding in workers.examine(30) if finding.verdict is not Verdict.OK]
    assert verdicts(failed) == {"bots worker": Verdict.FAILED}


def test_on_redis_with_no_clock_each_worker_is_tried(migrated_site, redis_server):
    site = migrated_site(REDIS_URL=redis_server.url, RALLY_SWEEP_SECONDS=0.1)
    site.spawn("worker", "--queue", "bots")
    wait_for(lambda: "Working on" in site.log(), "the worker")

    def report():
        done = site.rally("doctor", "--wait", 1)
        return "ok       bots worker" in done.stdout and done

    done = wait_for(report, "the doctor to hear from the worker", 2 * PATIENCE)
    assert done.returncode == 1
    assert (
        "To mend: clock, resolve worker, thinking worker, mail worker, notifications worker, pages."
        in done.stderr
    )
    assert "`rally worker --queue mail`" in done.stdout


def test_commands_notice_that_they_lack_the_running_sites_key(
    make_site, postgres_server, migrated_database, tmp_path
):
    url = postgres_server.new_database(migrated_database)
    site = make_site(DATABASE_URL=url, RALLY_SWEEP_SECONDS=0.1).start()
    astray = make_site(DATABASE_URL=url, RALLY_SWEEP_SECONDS=0.1)
    for command in (["doctor"], ["owner_link"], ["backup", tmp_path / "site.gz"]):
        done = astray.rally(*command)
        assert (done.returncode, "different secret key" in done.stdout + done.stderr) == (1, True)
    assert (tmp_path / "site.gz").exists()
    done = site.rally("backup", tmp_path / "site.gz")
    assert (done.returncode, "rows of the PostgreSQL database" in done.stdout) == (0, True)


def test_servers_that_are_down_are_named_without_their_passwords(make_site):
    site = make_site(
        DATABASE_URL=f"postgres://rally:Pass-word1@127.0.0.1:{free_port()}/rally",
        REDIS_URL=f"redis://:Pass-word1@127.0.0.1:{free_port()}/0",
    )
    done = site.rally("doctor")
    assert (done.returncode, done.stderr) == (1, "CommandError: To mend: database, broker.\n")
    assert "Start Redis" in done.stdout
    assert "Pass-word1" not in done.stdout


def test_a_database_of_another_release_fails(db):
    recorded = MigrationRecorder.Migration.objects
    assert services.examine_database().verdict is Verdict.OK
    recorded.filter(app="rally").delete()
    assert "Restart `rally serve`" in services.examine_database().advice
    recorded.create(app="games", name="9999_later")
    assert "later release" in services.examine_database().text


def test_doubtful_settings_are_noted(settings, tmp_path):
    settings.RALLY_DATA_DIR, settings.RALLY_LOCAL_MAILBOX = tmp_path, False
    (tmp_path / "secret-key").touch()
    for path in (tmp_path, tmp_path / "secret-key"):
        path.chmod(0o755)
    advice = " ".join(finding.advice for finding in configuration.examine())
    assert "chmod 700" in advice
    assert "RALLY_BASE_URL" in advice


def test_work_that_is_late_or_set_aside_is_noted(db):
    OutgoingMail.objects.create(cause="a", due_at=timezone.now() - timedelta(hours=1))
    OutgoingMail.objects.create(cause="b", status="set_aside")
    assert verdicts(workers.backlog()) == {"backlog": Verdict.NOTE, "set aside": Verdict.NOTE}


def test_mail_that_never_returns_or_cannot_leave_fails(db, mail_server):
    out, back = mail.examine(0, worker_runs=True)
    assert (out.verdict, back.verdict) == (Verdict.OK, Verdict.FAILED)
    assert "RALLY_REPLY_DOMAIN" in back.advice
    mail_server.stop()
    out, back = mail.examine(0, worker_runs=True)
    assert (out.verdict, back.verdict) == (Verdict.FAILED, Verdict.SKIPPED)
    assert "refused the connection" in out.text
    assert not ReplyToken.objects.filter(revoked_at=None).exists()


def test_mail_returns_through_a_mailbox(db, settings, monkeypatch, mail_server, mailbox):
    def a_worker_polls(seconds):
        mailbox.deliver(mail_server.accepted[-1].as_bytes())
        polling.poll_if_due()

    settings.RALLY_IMAP = ImapAccount.from_url(mailbox.url())
    with monkeypatch.context() as patch:
        patch.setattr(reply_check, "sleep", a_worker_polls)
        assert verdicts(mail.examine(PATIENCE, worker_runs=True))["mail in"] is Verdict.OK
    assert IncomingMail.objects.count() == 1
    assert verdicts(mail.examine(PATIENCE, worker_runs=False))["mail in"] is Verdict.SKIPPED
    settings.RALLY_IMAP = ImapAccount.from_url(mailbox.url(password="wrong"))
    assert verdicts(mail.examine(PATIENCE, worker_runs=True))["mail in"] is Verdict.FAILED
