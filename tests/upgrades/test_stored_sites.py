"""Today's `rally serve` takes over each stored site, and its players carry on where they were."""

import json
import smtplib
import sys
from contextlib import contextmanager
from datetime import datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime

import pytest
from django.core.management import call_command

from games.engines import registry
from tests import ROOT
from tests.support.servers import PATIENCE, wait_for
from tests.support.sites import Site
from tests.upgrades import stored_site

DOWN_FOR = timedelta(hours=1)


class Upgraded:
    """The running site, as the stored site's players reach it."""

    def __init__(self, stored, folder, **env):
        self.facts = stored.facts()
        self.now = datetime.fromisoformat(self.facts["stored_at"]) + DOWN_FOR
        env |= {
            "PRETEND_IT_IS": self.now.isoformat(),
            "PYTHONPATH": ROOT,
            "RALLY_SWEEP_SECONDS": 0.5,
        }
        command = (sys.executable, "-m", "tests.upgrades.rally_in_the_past")
        self.site = Site(folder, env, command=command)

    @contextmanager
    def running(self):
        try:
            self.site.start()
            yield self
        finally:
            self.site.stop()
            print(self.site.log())

    def api(self, player, path, body=None):
        token = self.facts["players"][player]["token"]
        status, answer = self.site.api(token, "POST" if body else "GET", path, body)
        assert status == 200, (path, answer)
        return answer

    def page(self, player, path):
        cookie = f"sessionid={self.facts['players'][player]['session']}"
        page = self.site.visitor().request("GET", path, headers={"Cookie": cookie})
        assert page[:2] == (200, self.site.url + path)
        return page.text

    def sees(self, player, game):
        return self.api(player, f"games/{game}")

    def move(self, player, game):
        """Plays the player's turn if one is due. True once the game is over."""
        seen = self.sees(player, game)
        if seen["waiting_on_me"]:
            order = {"phase": seen["phase"], "text": "auto"}
            assert self.api(player, f"games/{game}/orders", order)["submitted"]
        return seen["status"] == "finished"

    def play_out(self, game):
        def everyone_moves():
            over = [self.move(player, game["name"]) for player in game["players"]]
            return all(over)

        wait_for(everyone_moves, f"the end of {game['name']}", timeout=5 * PATIENCE)
        return self.record(game)

    def record(self, game):
        return self.api(game["players"][0], f"games/{game['name']}/record")


@pytest.fixture(params=stored_site.every(), ids=lambda stored: stored.name)
def stored(request):
    return request.param


@pytest.fixture
def upgraded(stored, tmp_path, subprocesses):
    upgraded = Upgraded(stored, tmp_path)
    stored.load_into(tmp_path / "data")
    with upgraded.running():
        yield upgraded


def test_a_stored_site_is_migrated_and_played_to_the_end(stored, upgraded, tmp_path):
    facts = upgraded.facts
    everything_is_as_it_was_left(upgraded)
    its_pages_open(upgraded)
    an_old_mail_can_be_answered(upgraded)
    a_queued_turn_is_played(upgraded)

    games = {game["name"]: game for game in facts["running"]}
    records = {name: upgraded.play_out(game) for name, game in games.items()}
    for order, is_whole in begun_turns(facts):
        kept = steps_in(records, order)
        assert (kept if is_whole else kept[: len(order["steps"])]) == order["steps"]
    the_tournament_goes_on(upgraded)
    assert "Traceback" not in upgraded.site.log()

    (tmp_path / "stored.json").write_bytes(stored.record())
    done = upgraded.site.rally("verify", "stored.json")
    assert (done.returncode, "the seed matches its hash" in done.stdout) == (0, True), done.stderr
    finished = upgraded.record(facts["finished"])
    assert finished["result"] == json.loads(stored.record())["result"]
    for record in (finished, *records.values()):
        (path := tmp_path / f"{record['name']}.json").write_text(json.dumps(record))
        call_command("verify", path)


def test_its_backup_is_migrated_on_postgresql_and_carries_on(stored, postgres_server, tmp_path):
    upgraded = Upgraded(stored, tmp_path, DATABASE_URL=postgres_server.new_database())
    done = upgraded.site.rally("restore", stored.backup)
    assert done.returncode == 0, done.stderr
    with upgraded.running():
        everything_is_as_it_was_left(upgraded)
        its_pages_open(upgraded)
        an_old_mail_can_be_answered(upgraded)
        a_queued_turn_is_played(upgraded)
    assert "Traceback" not in upgraded.site.log()


def everything_is_as_it_was_left(upgraded):
    facts = upgraded.facts
    for game in facts["running"]:
        seen = upgraded.sees(game["players"][0], game["name"])
        assert (seen["status"], seen["phase"]) == ("running", game["phase"])
    for order, is_whole in begun_turns(facts):
        seen = upgraded.sees(order["player"], order["game"])
        assert (seen["waiting_on_me"], seen["revision"]) == (not is_whole, order["revision"])
    event = facts["tournament"]
    now = upgraded.api(facts["host"], f"tournaments/{event['slug']}")
    assert points(now) == points(event)


def its_pages_open(upgraded):
    facts = upgraded.facts
    for game in (*facts["running"], facts["finished"]):
        for path in ("", "log/"):
            assert game["name"] in upgraded.page(game["players"][0], f"/g/{game['name']}/{path}")
    event, pack = f"/events/{facts['tournament']['slug']}/", facts["pack"]
    replay = f"/g/{facts['finished']['name']}/replay/"
    for path in ("/", "/tables/", "/profile/", replay, event, f"{event}dashboard/"):
        upgraded.page(facts["host"], path)
    for path in (pack["page"], f"/g/{pack['game']}/cards/"):
        assert pack["card"] in upgraded.page(facts["host"], path)
    for player, path, words in facts.get("pages", ()):
        assert words in upgraded.page(player, path)


def an_old_mail_can_be_answered(upgraded):
    mail = upgraded.facts["mail"]

    def awaited():
        return upgraded.sees(mail["player"], mail["game"])["waiting_on_me"]

    assert awaited()
    reply = EmailMessage()
    reply["From"], reply["To"] = mail["player"], mail["reply_to"]
    reply["Date"] = format_datetime(upgraded.now)
    reply.set_content("auto")
    with smtplib.SMTP("127.0.0.1", upgraded.site.smtp_port, "localhost") as smtp:
        smtp.send_message(reply)
    wait_for(lambda: not awaited(), "the reply to be read")


def a_queued_turn_is_played(upgraded):
    player, after, game = (upgraded.facts["queued"][key] for key in ("player", "after", "game"))
    before = upgraded.sees(player, game)
    assert len(before["queue"]) == 1
    upgraded.move(after, game)
    wait_for(lambda: upgraded.sees(player, game)["phase"] > before["phase"] + 1, "both turns")


def the_tournament_goes_on(upgraded):
    facts = upgraded.facts

    def second_round():
        event = upgraded.api(facts["host"], f"tournaments/{facts['tournament']['slug']}")
        tables = [table for round in event["rounds"][1:] for table in round["tables"]]
        return tables and all(table["game"] for table in tables) and event

    event = wait_for(second_round, "the tournament's next round")
    assert sum(points(event).values()) == 2 * sum(points(facts["tournament"]).values())
    for player in facts["players"]:
        [game] = [game for game in upgraded.api(player, "games") if game["status"] == "running"]
        assert game["waiting_on_me"]
        upgraded.move(player, game["name"])


def begun_turns(facts):
    """Each stored turn, and whether it was handed in. Only later sites have an express race's."""
    kinds = {"sealed": True, "half_made": False, "ranked": True, "half_raced": False}
    return [(facts[kind], is_whole) for kind, is_whole in kinds.items() if kind in facts]


def points(event):
    return {row["name"]: row["points"] for row in event["standings"]}


def steps_in(records, order):
    return records[order["game"]]["phases"][order["phase"] - 1]["orders"][str(order["seat"])]


def test_every_title_and_edition_has_a_stored_game():
    games = [game for stored in stored_site.every() for game in stored.facts()["running"]]
    offered = {
        (title.id, edition)
        for title in registry.TITLES.values()
        for edition in next((o.values for o in title.options if o.name == "edition"), [None])
    }
    assert offered <= {(game["title"], game["edition"]) for game in games}
    assert any(game.get("express") for game in games)
