"""One site's life under the operator's tools: on SQLite, then PostgreSQL, then SQLite again."""

import json
import smtplib
from copy import copy

import pytest
from django.core.management import call_command
from django.test import Client

from operations.backups import archive
from tests import ROOT
from tests.support.replying import answer
from tests.support.servers import PATIENCE, MailSink, wait_for
from tests.support.sites import Site

ADA = "ada@example.org"
QUICK = {"RALLY_SWEEP_SECONDS": 0.3, "PYTHONPATH": ROOT}


class Relay(MailSink):
    """Passes mail for a reply address to the site, as the domain's mail server would."""

    site_port = None

    async def handle_DATA(self, server, session, envelope):
        if not envelope.rcpt_tos[0].startswith("reply+"):
            return await super().handle_DATA(server, session, envelope)
        with smtplib.SMTP("127.0.0.1", self.site_port, "relay.localhost", PATIENCE) as smtp:
            smtp.sendmail(envelope.mail_from, envelope.rcpt_tos, envelope.content)
        return "250 OK"


class ThisProcess:
    """The tests' own SQLite database as a site, which is quicker than starting a third."""

    def __init__(self, worker):
        self._worker = worker

    def api(self, token, method, path, body=None):
        headers = {"Authorization": f"Bearer {token}"}
        sent = (json.dumps(body), "application/json")
        response = Client().generic(method, f"/api/v1/{path}", *sent, headers=headers)
        self._worker.run(but="mailroom.")
        return response.status_code, response.json()


class Table:
    """Ada's game against a bot, wherever the site is now."""

    def __init__(self, site):
        self.site, self.token = site, site.add_player(ADA, "Ada")
        self.id = self.new_game()

    def new_game(self):
        body = {"title": "steampunk-rally", "seats": [{"player": ADA}, {"bot": "random"}]}
        status, made = self.site.api(self.token, "POST", "games", body)
        assert status == 201, made
        return made["id"]

    def my_turn(self, after=0):
        def seen():
            game = self.site.api(self.token, "GET", f"games/{self.id}")[1]
            return game["waiting_on_me"] and game["phase"] > after and game

        return wait_for(seen, "Ada's turn")

    def play(self):
        phase = self.my_turn()["phase"]
        order = {"phase": phase, "text": "auto"}
        assert self.site.api(self.token, "POST", f"games/{self.id}/orders", order)[1]["submitted"]
        return self.my_turn(after=phase)

    def back_up_while_playing(self, file):
        """Gives the game as it was when the backup began."""
        before, folder = self.my_turn(), self.site.folder
        names = [str(path) for path in (file, folder / "paused", folder / "resumed")]
        script = f"from tests.operations import overtaken_backup; overtaken_backup.run(*{names})"
        backup = self.site.spawn("shell", "-v0", "-c", script)
        wait_for((folder / "paused").exists, "the backup to be half done")
        assert self.play()["phase"] > before["phase"]
        (folder / "resumed").touch()
        assert backup.wait(PATIENCE) == 0, self.site.log()
        return before

    def move_to(self, site, file):
        done = site.rally("restore", file)
        assert (done.returncode, done.stderr) == (0, "")
        self.site = site.start()


@pytest.fixture(scope="module")
def relay():
    relay = Relay()
    yield relay
    relay.stop()


@pytest.fixture(scope="module")
def table(tmp_path_factory, migrated_file, relay, subprocesses):
    site = Site(tmp_path_factory.mktemp("first"), {"EMAIL_URL": relay.url, **QUICK})
    (site.folder / "data").mkdir(mode=0o700)
    (site.folder / "data" / migrated_file.name).write_bytes(migrated_file.read_bytes())
    relay.site_port = site.smtp_port
    try:
        yield Table(site.start())
    finally:
        site.kill()
        print(site.log())


def test_the_doctor_and_a_monitor_pass_an_embedded_site(table):
    done = table.site.rally("doctor")
    verdicts = {line[9:26].strip(): line[:9].strip() for line in done.stdout.splitlines()}
    assert done.returncode == 0, done.stdout
    for subject in ("database", "clock", "bots worker", "thinking worker", "mail out", "mail in"):
        assert verdicts[subject] == "ok"
    assert table.site.visitor().get("/healthz/all").status == 200


def test_a_real_site_logs_strange_requests_without_their_tokens(table, relay):
    site, address = table.site, relay.next(ADA, "turn")["Reply-To"]
    token = address.partition("+")[2].partition("@")[0]
    with smtplib.SMTP("127.0.0.1", site.smtp_port, "client.localhost", PATIENCE) as smtp:
        assert smtp.docmd(address)[0] == 500
    assert site.visitor().post(f"/join/{token}/").status == 403
    wait_for(lambda: "unrecognised" in site.log() and "/join/" in site.log(), "both warnings")
    assert token not in site.log().lower()


def test_a_game_plays_on_after_a_move_to_postgresql_and_back(
    table, relay, make_site, postgres_server, tmp_path, transactional_db, worker, settings
):
    first, table = table.site, copy(table)  # The other tests keep the first site.
    for _ in range(2):
        phase = table.play()["phase"]
    while (mail := relay.next(ADA, "turn"))["X-Rally-Phase"] != str(phase):
        pass
    owner = first.visitor()
    owner.get(first.owner_link)
    before = table.back_up_while_playing(out := tmp_path / "out.gz")
    assert out.stat().st_mode & 0o777 == 0o600

    table.move_to(second := make_site(DATABASE_URL=postgres_server.new_database(), **QUICK), out)
    assert table.my_turn() == before
    staff = f"{second.url}/staff/"
    assert owner.get(staff)[:2] == (200, staff)  # By the same session, and so the same key.
    reply = answer(mail, "auto")
    with smtplib.SMTP("127.0.0.1", second.smtp_port, "client.localhost", PATIENCE) as smtp:
        smtp.send_message(reply)
    table.my_turn(after=before["phase"])
    assert table.new_game() == table.id + 1
    before = table.back_up_while_playing(back := tmp_path / "back.gz")
    second.kill()
    assert "Traceback" not in second.log()
    # Rows that play has not changed since: bytes, JSON, times, durations and microseconds.
    for name in ("games_content", "games_phase", "games_hand", "games_order", "accounts_player"):
        assert _first_row(back, name) == _first_row(out, name)

    settings.RALLY_DATA_DIR = tmp_path
    call_command("restore", back)
    table.site = ThisProcess(worker)
    assert table.my_turn() == before
    assert table.play()["phase"] > before["phase"]
    assert table.new_game() == table.id + 2


def _first_row(path, name):
    with path.open("rb") as file:
        tables = archive.Reader(file).tables()
        table, row = next((table, next(rows)) for table, rows in tables if table.name == name)
    kinds = table.columns.values()
    return [
        json.loads(v) if kind == "json" and v else v for kind, v in zip(kinds, row, strict=True)
    ]
