"""Steam Works through the mailbox, with nothing known but what the mails say."""

import re
from collections import Counter
from random import Random

import pytest

from games.engines.core import lines
from games.engines.steam_works.title import TITLE
from tests import ROOT
from tests.games.presenters.steam_works.mail_reading import buttons, replies
from tests.support import positions
from tests.support.replying import html_of, text_of


@pytest.mark.slow(reason="whole games")
def test_a_whole_game_is_played_from_the_lines_that_the_mails_offer(ada):
    game = ada.host("steady", title="steam-works", options={"personas": "draft"})
    mail, rng, typed = ada.mail(), Random(0), Counter()
    while mail["X-Rally-Kind"] != "result":
        text = text_of(mail)
        assert "Refused" not in text
        assert "Could not read" not in text
        assert text.count("SINCE YOUR LAST TURN") <= 1
        ready = [line for line, _ in replies(text) if line not in ("pass", "done")] or ["auto"]
        builds = [line for line in ready if "build" in line]
        # The last are rivals' spaces, and visits bring the end nearer.
        line = rng.choice(builds) if builds and typed["build"] < 3 else ready[-1]
        assert line in [*buttons(html_of(mail)), "auto"]
        if typed.total() == 1:
            line = line.partition(";")[0]
        typed.update(order.split()[0] for order in line.split("; "))
        answer = ada.reply(line.capitalize())
        assert answer["Message-ID"] != mail["Message-ID"]
        mail = answer
    assert typed["persona"] == 1
    assert typed["use"] > 5
    assert "RESULT\n1st: " in text_of(mail)
    assert ada.sees(game)["result"]["by_the_rules"]


def test_a_waiting_player_queues_a_line_from_their_status(ada, bea):
    game = ada.host(bea, title="steam-works")
    bea.api("POST", f"games/{game.pk}/join")
    bea.reply("status")
    line = "queue use p2; take steam"
    assert line in buttons(html_of(bea.mail()))
    assert "YOUR QUEUE" in text_of(bea.reply(line))
    assert "Bea took 1 steam source." in text_of(ada.reply("pass"))


def test_the_help_and_the_manual_show_only_lines_that_can_be_read():
    parse = TITLE.fullest_engine().parse
    manual = (ROOT / "docs" / "playing" / "steam-works-orders.md").read_text()
    helped = (ROOT / "templates" / "steam_works" / "help.txt").read_text().splitlines()
    examples = [e for line in helped for e in re.split(", (?:or|then): ", line.split(" - ")[0])]
    table = manual.partition("## Every order")[2].partition("\n## ")[0]
    for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE):
        examples += re.findall(r"`(.+?)`", row)
    examples += "".join(re.findall(r"```orders\n(.*?)```", manual, re.DOTALL)).splitlines()
    assert len(examples) > 40
    for example in examples:
        reading = lines.read(example, parse)
        assert reading.transcript, example
        assert not reading.misses, example


@pytest.mark.parametrize(
    ("device", "written", "told"),
    [
        ("steam distiller", "use 1 and sell my steamwork for the cash", "gave the SteamWork"),
        ("gears amplicondenser", "visit 1a without the amplicondenser once", "took 3 clockwork"),
        ("clockwork ubiquity", "use 1; take a1; take a2", "paid £2"),
    ],
)
@pytest.mark.parametrize("queued", [False, True])
def test_the_rarer_choices_are_played_by_mail_and_from_a_queue(
    ada, bea, device, written, told, queued
):
    game = ada.host(bea, title="steam-works")
    bea.api("POST", f"games/{game.pk}/join")
    positions.works(game, device, hold="steamwork")
    if queued:
        ada.reply("pass")
        ada.reply(f"queue {written}")
        bea.reply("pass")
    else:
        ada.reply(written)
    assert told in ada.browser.get(f"/g/{game.name}/log/").text
