"""Steam Works on a phone whose mail app turns a link's line breaks into spaces."""

from collections import Counter
from random import Random

import pytest
from django.core.management import call_command

from accounts import preferences
from games import stored
from games.models import Game
from games.queries.table import read_orders
from tests.games.presenters.steam_works.mail_reading import buttons
from tests.support.replying import answer, html_of, text_of


def tapped(mail):
    """The text of each button, as that app writes it."""
    written = buttons(html_of(mail))
    flattened = [" ".join(text.splitlines()) for text in written]
    assert flattened == written
    return flattened


def tried(game, text):
    """The steps that it makes on a copy of the first seat's turn."""
    game.refresh_from_db()
    hand = stored.current_hands(game)[0]
    turn = stored.turn(game, stored.state(game, stored.current_phase(game)), hand)
    reading = read_orders(game, text)
    assert reading.transcript, text
    assert not reading.misses, text
    report = turn.apply_lines(reading.moves, Random(0))
    assert not report.refused, (text, report.refused)
    assert not report.skipped, text
    return report.made


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize("aids", [True, False])
def test_a_whole_game_is_played_by_buttons_and_every_button_is_legal(ada, aids):
    game = ada.host("steady", "steady", title="steam-works", options={"personas": "draft"})
    Game.objects.filter(pk=game.pk).update(aids=aids)
    mail, rng, sent = ada.mail(), Random(0), Counter()
    while mail["X-Rally-Kind"] != "result":
        moves = [text for text in tapped(mail) if tried(game, text) and text != "auto"]
        assert moves, text_of(mail)
        keen = [text for text in moves if text not in ("pass", "done")] or moves
        builds = [text for text in keen if "build" in text or text == "use p3"]
        text = rng.choice(builds if builds and rng.random() < 0.6 else keen)
        if sent.total() % 15 == 14 and "status" in tapped(mail):
            text = "status"
        sent.update(order.split()[0] for order in text.split("; "))
        latest = ada.reply(text)
        assert latest["Message-ID"] != mail["Message-ID"]
        mail = latest
    assert {"persona", "use", "take", "build", "status"} <= set(sent)
    assert "rematch" in tapped(mail)
    assert ada.sees(game)["result"]["by_the_rules"]


def test_a_digests_button_names_its_game_and_plays_a_turn_there(calendar, ada):
    preferences.set_digest(ada.player, "13:00")
    games = [ada.host("steady", title="steam-works") for _ in range(2)]
    calendar.wait(hours=1)
    digest = ada.mail("digest")
    every = [text for text in tapped(digest) if text.count("game ") == 1]
    for game in games:
        prefix = f"game {game.name}: "
        mine = [text.removeprefix(prefix) for text in every if text.startswith(prefix)]
        assert len([text for text in mine if tried(game, text)]) > 5
    before = [ada.sees(game)["phase"] for game in games]
    ada.reply(prefix + next(text for text in mine if "; " in text), digest)
    assert ada.sees(games[0])["phase"] == before[0]
    assert ada.sees(games[1])["phase"] > before[1]


@pytest.mark.slow(reason="whole games")
def test_no_mail_of_a_game_yields_an_order_when_it_is_quoted(ada, short_works, tmp_path, capsys):
    short_works(3)
    ada.host("steady", title="steam-works", options={"personas": "draft"})
    for text in ("status", "auto", "use p1", "status"):
        ada.reply(text)
    while ada.mail()["X-Rally-Kind"] != "result":
        ada.reply("auto")
    for mail in ada.mails():
        (file := tmp_path / "reply.eml").write_bytes(answer(mail, "Pass").as_bytes())
        call_command("read_reply", file)
        assert capsys.readouterr().out == "pass\n"
