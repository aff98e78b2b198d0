"""Prose and addresses, as release 0.1.0 stored them, come through the migrations."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.sites import Site
from tests.upgrades.stored_site import SITES, StoredSite

# Ada was once called "a", and is now Ada L. Both she and Bea have been called Sam.
SENTENCES = [
    "{ada} resigned, and a bot plays the seat.",
    "{ada} is back.",
    "Bea takes over from {ada}.",
    "A bot minds {ada}'s seat for now.",
    "{ada} missed R2 pick 1, and a bot stood in.",
    "{ada} missed 3 turns in a row, so a bot plays the seat.",
    "After a week's wait, {ada} has three days to move.",
    "{ada} asks to pause for 1 day.",
    "{ada} would rather play on.",
    "Everyone has agreed to pause for 7 days.",
    "{ada} ended the pause.",
    "{ada} is on vacation for 14 days.",
    "{ada} is back from vacation.",
    "Former player is back.",
    "The game is void, so bots play it out.",
    "The round's time is up, so bots play the game out.",
    "The event is called off. Play on for fun, or resign.",
    "Round 1, table 2: paused for 3 days, by {ada}.",
    "Final: resumed, by {ada}, who plays here too. A mistake, by Bea. Sorry {{all}}.",
]
KEPT = ["Sam is back.", "Bea resigned, and Former player bot plays the seat."]
READ = """
import json
from accounts.models import FormerAddress
from games.models import Deletion, Remark
from mailroom.models import OutgoingMail
print(json.dumps({
    "shown": [remark.in_words() for remark in Remark.objects.order_by("pk")],
    "stored": list(Remark.objects.exclude(text="").order_by("pk").values_list("text", flat=True)),
    "former": sorted(FormerAddress.objects.values_list("address", flat=True)),
    "queued": OutgoingMail.objects.get(cause__endswith=":waiting").to,
    "deleting": Deletion.objects.count(),
}))
"""


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, subprocesses):
    site = Site(tmp_path_factory.mktemp("words"))
    StoredSite(SITES / "0.1.0").load_into(site.folder / "data")
    with closing(sqlite3.connect(site.folder / "data" / "rally.sqlite3")) as database, database:
        add_old_rows(database.execute)
    done = site.rally("migrate", "--skip-checks")
    assert done.returncode == 0, done.stderr
    done = site.rally("shell", "-c", READ)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def add_old_rows(run):
    game, ada, bea, seat = run(
        "SELECT game_id, min(player_id), max(player_id), min(id) FROM games_seat"
        " GROUP BY game_id HAVING count(player_id) > 1"
    ).fetchone()
    for pk, name, former, email in (
        (ada, "Ada L.", ["a", "Sam"], "now@example.org"),
        (bea, "Bea", ["Sam"], "x@deleted.invalid"),
    ):
        change = "UPDATE accounts_player SET name = ?, former_names = ?, email = ? WHERE id = ?"
        run(change, (name, json.dumps(former), email, pk))
    prose = [(None, text.format(ada="a")) for text in SENTENCES] + [(None, t) for t in KEPT]
    for by, text in [*prose, (seat, "a is back.")]:
        run(
            "INSERT INTO games_remark (game_id, seat_id, phase_number, text, said_at)"
            " VALUES (?, ?, 1, ?, '2026-12-01')",
            (game, by, text),
        )
    for reader, to, status in (
        (ada, "old@example.org", "waiting"),
        (bea, "gone@example.org", "sent"),
    ):
        run(
            'INSERT INTO mailroom_outgoingmail (kind, cause, "to", facts, urgent, status,'
            " created_at, due_at, attempts, failures, backing_off, composer_failures, note)"
            " VALUES ('turn', ?, ?, '{}', 0, ?, '2026-12-01', '2026-12-01', 0, 0, 0, 0, '')",
            (f"turn:{seat}:{reader}:{status}", to, status),
        )


def test_every_announcement_reads_whole_under_todays_names(upgraded):
    worded = [text.format(ada="Ada L.") for text in SENTENCES]
    assert upgraded["shown"] == [*worded, *KEPT, "a is back."]


def test_only_chat_and_doubtful_sentences_stay_as_prose(upgraded):
    assert upgraded["stored"] == [*KEPT, "a is back."]


def test_addresses_that_were_removed_earlier_are_found(upgraded):
    assert upgraded["former"] == ["gone@example.org", "old@example.org"]
    assert (upgraded["queued"], upgraded["deleting"]) == ("now@example.org", 1)
