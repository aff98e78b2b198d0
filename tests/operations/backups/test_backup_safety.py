"""A backup replaces only its own site's, holds no mailbox password, and can be rehearsed."""

import gzip
import io
import json

import pytest
from django.core.management import CommandError

from accounts import players
from accounts.models import Player
from mailroom.inbound.mailbox import setup_check
from notifications.models import PushKey
from notifications.push import vapid
from operations.identity.models import Identity
from operations.serving import startup
from rally.config import mail_settings
from tests.operations.backups.commands import rally

MAILBOX = {
    "EMAIL_URL": "smtp+tls://u1:hunter2%40x@127.0.0.1:587",
    "IMAP_URL": "imaps://u1:hunter2%40x@127.0.0.1:993",
    "RALLY_MAIL_PER_DAY": "50",
    "RALLY_MAIL_PER_HOUR": "7",
    "RALLY_REPLY_ADDRESS": "games@host.test",
}
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.RALLY_DATA_DIR = tmp_path
    return tmp_path


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.gz"


class Terminal(io.StringIO):
    def isatty(self):
        return True


def refused(file):
    before = file.read_bytes()
    with pytest.raises(CommandError, match=r"another site.*DATABASE_URL"):
        rally("backup", file)
    return file.read_bytes() == before


def test_a_backup_replaces_its_own_sites_and_no_other(file):
    Identity.objects.create()
    rally("backup", file)
    rally("backup", file)
    Identity.objects.update(name="another, with the same key")
    assert refused(file)


def test_the_first_start_makes_the_push_key_and_a_backup_keeps_it(file):
    startup.prepare()
    made = PushKey.objects.get().private_key
    rally("backup", file)
    PushKey.objects.all().delete()
    assert vapid.private_key() != made
    rally("restore", file, "--replace")
    startup.prepare()
    assert vapid.private_key() == made


def test_a_backup_that_names_no_site_is_known_by_its_key_and_its_ids(file, settings):
    rally("backup", file)
    key, settings.SECRET_KEY = settings.SECRET_KEY, "another"
    assert refused(file)
    settings.SECRET_KEY = key
    rally("backup", file)
    ahead = gzip.decompress(file.read_bytes()).replace(b'"last_id":', b'"last_id":1')
    file.write_bytes(gzip.compress(ahead))
    assert refused(file)


def test_a_copy_replaces_no_backup_that_the_original_made_after_it(file, tmp_path):
    Identity.objects.create()
    rally("backup", file)
    rally("backup", later := tmp_path / "later.gz")
    Identity.objects.all().delete()
    rally("restore", file)
    assert refused(later)
    rally("backup", file)


def test_a_site_that_goes_back_to_its_own_backup_keeps_its_nightly_file(file, tmp_path):
    Identity.objects.create()
    rally("backup", file)
    rally("backup", nightly := tmp_path / "nightly.gz")
    rally("restore", file, "--replace")
    rally("backup", nightly)


def test_after_a_move_a_job_that_lacks_the_database_url_fails(migrated_site, postgres_server, file):
    site = migrated_site()
    site.add_player("ada@example.org", "Ada")
    assert site.rally("backup", file).returncode == 0
    site.env["DATABASE_URL"] = postgres_server.new_database()
    assert [site.rally(command, file).returncode for command in ("restore", "backup")] == [0, 0]
    del site.env["DATABASE_URL"]
    good = file.read_bytes()
    done = site.rally("backup", file)
    assert (done.returncode, "PostgreSQL" in done.stderr, file.read_bytes()) == (1, True, good)
    done = site.rally("backup", "other.gz")
    assert (done.returncode, "moved to PostgreSQL" in done.stderr) == (1, True)


def test_a_restored_mailbox_needs_only_its_password_and_waits_for_it(file, folder, monkeypatch):
    saved = mail_settings.save(folder, MAILBOX)
    rally("backup", file)
    assert b"hunter2" not in gzip.decompress(file.read_bytes())
    rally("restore", file, "--live")
    assert json.loads(saved.read_text()) == MAILBOX

    saved.unlink()
    rally("restore", file, "--live")
    with pytest.raises(CommandError, match="rally setup_mail"):
        startup.prepare()
    monkeypatch.setattr(setup_check, "run", lambda **how: None)
    monkeypatch.setattr("sys.stdin", io.StringIO("hunter2@x\n"))
    rally("setup_mail")
    assert json.loads(saved.read_text()) == MAILBOX
    startup.prepare()


def test_with_mail_set_up_a_person_is_asked_and_a_script_must_say(file, settings, monkeypatch):
    rally("backup", file)
    players.get_or_create_verified("ada@example.org")
    settings.RALLY_HAS_REAL_MAIL = True
    monkeypatch.setattr("sys.stdin", io.StringIO("live\n"))
    with pytest.raises(CommandError, match=r"--live.*--rehearsal.*Nothing was changed"):
        rally("restore", file, "--replace")
    assert Player.objects.exists()
    monkeypatch.setattr("sys.stdin", Terminal("\nyes\nRehearsal\n"))
    assert "It is a rehearsal" in rally("restore", file, "--replace")
    assert refused(file)


def test_a_rehearsal_has_no_real_mail_and_leaves_the_live_sites_folder_alone(
    migrated_site, postgres_server, file
):
    def real_mail():
        shown = "settings.RALLY_LOCAL_MAILBOX, bool(settings.RALLY_IMAP), settings.SECRET_KEY"
        script = f"from django.conf import settings; print({shown})"
        local, polls, key = site.rally("shell", "-v0", "-c", script).stdout.split()
        return local == "False", polls == "True", key

    site = migrated_site(EMAIL_URL="smtp://127.0.0.1:9")
    mail_settings.save(data := site.folder / "data", MAILBOX)
    assert site.rally("backup", file).returncode == 0
    old_key = (data / "secret-key").read_text()
    (data / "secret-key").write_text("newer")
    site.env["DATABASE_URL"] = url = postgres_server.new_database()
    assert site.rally("restore", file, "--rehearsal").returncode == 0
    assert real_mail() == (False, False, old_key)
    del site.env["DATABASE_URL"]
    assert real_mail() == (True, True, "newer")
    site.env["DATABASE_URL"] = url
    assert site.rally("restore", file, "--live").returncode == 0
    assert real_mail() == (True, True, old_key)
