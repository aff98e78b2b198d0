import gzip
import io
import json
from datetime import UTC, datetime, time, timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField, Value
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.models import Delivery, Hand
from mailroom.models import LocalMail, OutgoingMail
from operations import heartbeats
from operations.backups import archive, restoring, schema, sql
from operations.identity.models import Identity
from operations.models import ServiceHeartbeat
from tests.operations.backups.commands import rally
from tests.support.people import Person

MOMENT = datetime(2027, 3, 1, 12, 0, 1, 123456, tzinfo=UTC)
# As the first format was written, by a site with one migration. Every release must restore it.
FORMAT_1 = """\
{"format":"rally-post backup","version":1,"made_at":"2027-01-01T00:00:00Z",\
"migrations":[["sessions","0001_initial"]],"files":{"secret-key":"old key"},"key_check":""}
{"type":"table","name":"django_session",\
"columns":{"session_key":"text","session_data":"text","expire_date":"datetime"},"last_id":0}
["k","data","2027-03-01T12:00:01.123456Z"]
{"type":"end","rows":1}
"""


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.RALLY_DATA_DIR = tmp_path / "data"
    settings.RALLY_DATA_DIR.mkdir()
    return settings.RALLY_DATA_DIR


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.gz"


def packed(text):
    return gzip.compress(text.encode())


def everything():
    skipped = ("Permission", "ContentType")  # A restore adds those that are missing.
    models = [m for m in apps.get_models(include_auto_created=True) if m.__name__ not in skipped]
    return {model: (list(sql.read(model)), sql.last_id(model)) for model in models}


def test_every_value_and_counter_comes_back_exactly(transactional_db, worker, file, folder):
    Person("Ada", worker).host("random")
    Player.objects.update(digest_at=time(7, 8, 9, 10), joined=MOMENT, name="Åda\n\u2028🚂")
    Hand.objects.update(extra_time=timedelta(days=-2, microseconds=7))
    Delivery.objects.update(outcome=Value(None, JSONField()))
    OutgoingMail.objects.update(facts={"z": [1.5, None, 2**70], "a": "\\u0041"})
    LocalMail.objects.create(raw=bytes(range(256)))
    LocalMail.objects.create(raw=b"").delete()
    (folder / "mail.json").write_text("{}")
    Identity.objects.get_or_create()
    before = everything()
    ServiceHeartbeat.objects.create(part="clock", at=MOMENT - timedelta(days=9999))
    rally("backup", file)

    players.get_or_create_verified("later@example.org")
    (folder / "mail.json").unlink()
    assert "rally setup_mail" in rally("restore", file, "--replace", "--live")
    assert everything() == before
    assert (folder / "mail-without-password.json").stat().st_mode & 0o777 == 0o600


def test_a_backup_from_an_earlier_release_is_migrated_forward(transactional_db, file, folder):
    file.write_bytes(packed(FORMAT_1))
    assert "Unset SECRET_KEY" in rally("restore", file)
    assert Session.objects.get().expire_date == MOMENT
    assert (folder / "secret-key").read_text() == "old key"
    executor = MigrationExecutor(connection)
    assert executor.migration_plan(executor.loader.graph.leaf_nodes()) == []


def test_a_restore_that_fails_late_changes_nothing(transactional_db, file, folder):
    players.get_or_create_verified("ada@example.org")
    (folder / "secret-key").write_text("present key")
    before, permissions = everything(), Permission.objects.count()
    file.write_bytes(packed(FORMAT_1.replace('"data"', "null")))
    with pytest.raises(CommandError, match=r"refuses a row of django_session.*Nothing was changed"):
        rally("restore", file, "--replace")
    assert (everything(), Permission.objects.count()) == (before, permissions)
    assert {path.name for path in folder.iterdir()} - {"migrate.lock"} == {"secret-key"}
    assert (folder / "secret-key").read_text() == "present key"


def test_a_site_in_use_is_not_replaced(transactional_db, file, monkeypatch):
    players.get_or_create_verified("ada@example.org")
    file.write_bytes(packed(FORMAT_1))
    with pytest.raises(CommandError, match=r"not empty.*--replace"):
        rally("restore", file)
    ServiceHeartbeat.objects.create(part="clock", at=timezone.now() + timedelta(minutes=1))
    monkeypatch.setattr(
        heartbeats.time, "sleep", lambda _: ServiceHeartbeat.objects.update(at=MOMENT)
    )
    with pytest.raises(CommandError, match="is running"):
        rally("restore", file, "--replace")
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a backup"),
        (FORMAT_1.encode(), "not unpacked"),
        (packed("[1]\n"), "not a backup"),
        (packed(FORMAT_1)[:-3], "cut short"),
        (packed(FORMAT_1) + packed(FORMAT_1), "damaged"),
        (packed(FORMAT_1.rpartition('{"type":"end"')[0]), "cut short"),
        (packed(FORMAT_1.replace('"rows":1', '"rows":2')), "damaged"),
        (packed(FORMAT_1.replace('"data"', "5")), "damaged"),
        (packed(FORMAT_1.replace('"version":1', '"version":2')), "format 2.*Upgrade"),
        (packed(FORMAT_1.replace("0001_initial", "0099_later")), "later release.*Upgrade"),
        (packed(FORMAT_1.replace("session_data", "other")), "table django_session"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_before_the_database_is_opened(file, content, words):
    file.write_bytes(content)
    with pytest.raises(CommandError, match=words):
        rally("restore", file, "--replace")


def test_damage_to_any_byte_is_noticed():
    whole = packed(FORMAT_1)
    assert restoring.check(io.BytesIO(whole)).rows == 1
    for place in range(10, len(whole)):  # Gzip's own heading holds only a date and the like.
        flipped = whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :]
        for content in (flipped, whole[:place]):
            with pytest.raises(archive.BackupError):
                list(archive.Reader(io.BytesIO(content)).tables())


def test_a_failed_backup_leaves_the_last_one(transactional_db, file, monkeypatch):
    def no_room(model):
        raise OSError(28, "No space left on device")

    rally("backup", file)
    last = file.read_bytes()
    monkeypatch.setattr(sql, "read", no_room)
    with pytest.raises(CommandError, match="No space left"):
        rally("backup", file)
    assert file.read_bytes() == last
    assert {path.name for path in file.parent.iterdir()} == {"data", file.name}


def test_a_backup_replaces_nothing_but_a_backup(transactional_db, file):
    file.write_text("notes")
    for target, words in [(file, "not a backup"), (file.parent, "folder"), ("-", "its name")]:
        with pytest.raises(CommandError, match=words):
            rally("backup", target)
    assert file.read_text() == "notes"


def test_a_key_that_is_not_the_sites_stays_out(transactional_db, file, folder):
    (folder / "secret-key").write_text("overridden")
    assert "SECRET_KEY is not in it" in rally("backup", file)
    assert json.loads(gzip.decompress(file.read_bytes()).splitlines()[0])["files"] == {}


def test_every_field_and_migration_can_be_restored():
    for model in apps.get_models(include_auto_created=True):
        assert set(schema.columns(model).values()) <= archive.KINDS.keys()
    # A restore is one transaction.
    assert all(migration.atomic for migration in MigrationLoader(None).graph.nodes.values())
