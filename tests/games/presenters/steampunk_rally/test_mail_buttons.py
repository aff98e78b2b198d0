"""The race on a phone whose mail app turns a link's line breaks into spaces."""

from collections import Counter
from random import Random

import pytest

from accounts import preferences
from games import stored
from games.models import Game
from games.queries.table import read_orders
from tests.games.presenters.steampunk_rally.mails import links
from tests.support.replying import text_of

WHOLE = {"events": "on", "projects": "on", "placing": "on"}
EXPRESS = {"express": "on", "length": "short"}


def tapped(mail):
    """The text of each button, as that app writes it."""
    written = [body for _, body in links(mail)]
    flattened = [" ".join(text.split()) for text in written]
    assert flattened == written
    return flattened


def tried(game, text):
    """A copy of the first seat's turn, after these orders."""
    game.refresh_from_db()
    hand = next(hand for hand in stored.current_hands(game) if hand.seat.number == 0)
    turn = stored.turn(game, stored.state(game, stored.current_phase(game)), hand)
    reading = read_orders(game, text)
    assert len(reading.transcript) == len(text.split("; ")), text
    assert not reading.misses, text
    report = turn.apply_lines(reading.moves, Random(0))
    assert not report.refused, (text, report.refused)
    return turn


@pytest.mark.slow(reason="whole games")
@pytest.mark.parametrize(
    ("bots", "options", "aids", "verbs"),
    [
        (3, {}, True, {"attach", "sell", "stash", "vent", "plan", "done"}),
        (1, {"edition": "atomic", "track": "mars", **WHOLE}, True, {"project", "place", "plan"}),
        (1, {"edition": "fusion", "on-ramp": "on", "events": "on"}, False, {"bulb", "use", "done"}),
        (0, {"edition": "fusion", **WHOLE}, True, {"project", "attach", "plan"}),
        (3, EXPRESS | {"edition": "atomic", **WHOLE}, True, {"project", "plan", "roll", "rank"}),
        (1, EXPRESS | {"edition": "fusion", "on-ramp": "on", **WHOLE}, False, {"roll", "rank"}),
    ],
    ids=["classic", "atomic", "no plans", "solo", "express", "express with no plans"],
)
def test_a_whole_game_is_played_by_buttons_and_every_button_is_legal(
    ada, bots, options, aids, verbs, monkeypatch
):
    monkeypatch.setattr("mailroom.inbound.answer_limit.ANSWERS_PER_HOUR", 1000)
    game = ada.host(*["steady"] * bots, options=options)
    Game.objects.filter(pk=game.pk).update(aids=aids)
    mail, rng, sent = ada.mail(), Random(0), Counter()
    for taps in range(500):
        if mail["X-Rally-Kind"] == "result":
            break
        if taps % 7 == 6:
            mail = ada.reply("status")
        moves = [text for text in tapped(mail) if tried(game, text).steps and text != "auto"]
        assert moves, text_of(mail)
        text = rng.choice([move for move in moves if move.split()[0] in verbs - set(sent)] or moves)
        sent.update(order.split()[0] for order in text.split("; "))
        latest = ada.reply(text)
        assert latest["Message-ID"] != mail["Message-ID"]
        mail = latest
    assert sent.keys() >= {"inventor", *verbs}
    assert tapped(mail) == ["rematch" if bots else "play again"]
    assert ada.sees(game)["result"]["by_the_rules"]


def test_a_digests_buttons_name_their_game_and_each_is_a_whole_turn(calendar, ada):
    preferences.set_digest(ada.player, "13:00")
    games = [ada.host("steady") for _ in range(3)]
    for game, turns in zip(games, (0, 1, 5), strict=True):
        for _ in range(turns):
            ada.order(game, "auto")
    calendar.wait(hours=1)
    digest = ada.mail("digest")
    every = [body for _, body in links(digest) if body.count("game ") == 1]
    for game in games:
        prefix, before = f"game {game.name}: ", ada.sees(game)["phase"]
        mine = [text.removeprefix(prefix) for text in every if text.startswith(prefix)]
        assert mine
        assert all(tried(game, text).submitted for text in mine)
        ada.reply(prefix + mine[0], digest)
        assert ada.sees(game)["phase"] > before
