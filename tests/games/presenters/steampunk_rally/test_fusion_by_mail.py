"""Whole Fusion games by mail, with nothing known but what the mails offer."""

import re
from collections import Counter

import pytest

from games import stored
from games.engines.core import lines
from mailroom.parsing import reader
from tests.games.presenters.steampunk_rally.mails import links
from tests.support.replying import answer, html_of, offered, text_of

WHOLE = {"edition": "fusion", "events": "on", "projects": "on"}


def reply_to(mail):
    """The body of one of its links: the first project, the last plan, or a pick that builds."""
    found = links(mail)
    wanted = "Attach" if re.search("pick [13]", mail["Subject"]) else "dice"
    for words in ("plan 2", "plan", "Take this turn", "With A", "Keep", wanted, ""):
        if body := next((body for label, body in found if words in label), None):
            return body
    return "done" if "done" in offered(mail) else offered(mail)[0]


def yields_orders(mail, game):
    (reply := answer(mail, "")).set_content(text_of(mail))
    return lines.read(reader.read(reply.as_bytes()).text, stored.engine(game).parse).transcript


def play(ada, game):
    """Give the text of every turn mail, and how often each order was sent."""
    texts, typed = [], Counter()
    while (mail := ada.mail())["X-Rally-Kind"] != "result":
        assert not re.search("Refused|Could not read", text_of(mail))
        assert "Not in yet" not in mail["Subject"]
        assert len(html_of(mail).encode()) < 90_000
        assert len(texts) > 3 or not yields_orders(mail, game)
        texts.append(text_of(mail))
        text = reply_to(mail)
        typed.update(line.split()[0] for line in text.split("; "))
        ada.reply(text)
    return texts, typed


@pytest.mark.slow(reason="whole games")
def test_machu_picchu_with_events_takes_one_link_a_turn(ada):
    game = ada.host("steady", options=WHOLE | {"track": "machu-picchu", "placing": "on"})
    texts, typed = play(ada, game)
    assert typed.keys() >= {"inventor", "project", "place", "attach", "sell"}
    assert any("Artifact Zone: " in text for text in texts)
    assert any("Secret project: " in text for text in texts)


@pytest.mark.slow(reason="whole games")
def test_a_solo_game_takes_two_links_a_round(ada):
    game = ada.host(options=WHOLE | {"track": "mars"})
    texts, _ = play(ada, game)
    assert len(texts) <= 2 + 2 * 6
    assert all("YOUR SCORE" in text for text in texts[2:])
    assert not any(re.search("THE FIELD|The rest go to|rivals' cards may", text) for text in texts)
