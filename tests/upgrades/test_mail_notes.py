"""Notes that release 0.1.0 stored as sentences read the same once they are kinds and arguments."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.sites import Site
from tests.upgrades.stored_site import SITES, StoredSite

LOCAL, CRASH = "It went to the Mailbox page.", "Handling it raised {Odd}. See the worker's log."
OLD_ROWS = f"""
UPDATE mailroom_outgoingmail SET note = '{LOCAL}' WHERE id = 1;
UPDATE mailroom_outgoingmail SET kind = 'not-taken', note = '451 Later',
    facts = '{{"reason": "It was too long.", "message_id": ""}}' WHERE id = 2;
INSERT INTO mailroom_trouble (address, kind, reason, at)
    VALUES ('ada@example.org', 'bounce', '550 Full', '2026-12-01');
INSERT INTO mailroom_incomingmail
    (fingerprint, token_id, target, return_path, raw, status, received_at, due_at, failures, note)
    SELECT 'old', min(id), '', '', x'', 'set_aside', '2026-12-01', '2026-12-01', 4,
        '{CRASH.replace("'", "''")}' FROM mailroom_replytoken;
"""
READ = """
import json
from mailroom.models import IncomingMail, OutgoingMail, Trouble
from mailroom.outbound import outbox
local, rejection = OutgoingMail.objects.filter(pk__in=[1, 2]).order_by("pk")
rows = [local, rejection, Trouble.objects.get(), IncomingMail.objects.get(fingerprint="old")]
text = outbox.compose(rejection).context["text"]
print(json.dumps([local.note_kind, [row.note for row in rows], text]))
"""


def run(site, *command):
    done = site.rally(*command)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def old_site(tmp_path_factory, subprocesses):
    site = Site(tmp_path_factory.mktemp("old"))
    StoredSite(SITES / "0.1.0").load_into(site.folder / "data")
    with closing(sqlite3.connect(site.folder / "data" / "rally.sqlite3")) as database:
        database.executescript(OLD_ROWS)
    return site


def assert_notes_are_whole(site):
    kind, notes, text = json.loads(run(site, "shell", "-c", READ).splitlines()[-1])
    assert kind == "SENT_LOCALLY"
    assert notes == [LOCAL, "451 Later", "550 Full", CRASH]
    assert text == "Nothing in your reply was applied. It was too long."


def test_notes_are_migrated_in_place(old_site):
    run(old_site, "migrate", "--skip-checks")
    assert_notes_are_whole(old_site)


def test_notes_are_migrated_in_a_restore_on_postgresql(old_site, postgres_server, tmp_path):
    run(old_site, "backup", tmp_path / "old.gz")
    site = Site(tmp_path, {"DATABASE_URL": postgres_server.new_database()})
    run(site, "restore", tmp_path / "old.gz")
    assert_notes_are_whole(site)
