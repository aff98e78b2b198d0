"""One mail for all of a player's games, and one reply to it."""

import re

import pytest

from accounts import preferences
from games import tasks
from games.models import Order
from games.play import orders
from tests.support.people import play_until, seat_up
from tests.support.replying import html_of, text_of

pytestmark = pytest.mark.usefixtures("calendar")


@pytest.fixture
def two(ada, bea):
    games = [seat_up(ada, bea), seat_up(ada, bea)]
    for game, name in zip(games, ("brass-otter", "misty-heron"), strict=True):
        game.name = name
        game.save(update_fields=["name"])
    return games


def waiting(one, games):
    return [one.sees(game)["waiting_on_me"] for game in games]


def test_one_reply_to_one_digest_clears_six_games_and_shows_each_outcome(calendar, ada, bea):
    preferences.set_digest(ada.player, "18:00")
    games = [seat_up(ada, bea, "steady", "steady") for _ in range(6)]
    for game, label in zip(games[:3], ("R1 race", "R2 pick 3", "R2 race"), strict=True):
        play_until(game, [ada, bea], label)
    assert ada.mails() == []
    calendar.wait(hours=6)
    (digest,) = ada.mails()
    assert digest["Subject"] == "Your move in 6 games, the first by Tue 12:00 UTC"
    assert len(html_of(digest).encode()) < 100_000
    listed = re.findall(r"^== (\S+), R\d (\w+)", text_of(digest), re.MULTILINE)
    turns = {"pick": "Sell A for cogs.", "race": "plan 1"}
    answer = ada.reply("\n\n".join(f"Game {name}\n{turns[stage]}" for name, stage in listed))
    assert waiting(ada, games) == [False] * 6
    assert (len(ada.mails()), answer["Subject"]) == (2, "Your turn is in, in 6 games")
    for game in games:
        first = Order.objects.filter(hand__seat__game=game, hand__seat__number=0).last().steps[0]
        assert f'== {game}: your turn is in ==\nAPPLIED\n* "{first}"' in text_of(answer)


def test_each_block_stands_or_fails_alone(ada, two):
    digest = ada.reply("games")
    answer = ada.reply("game otter\nstsah d\nsell a cogs\ngame misty heron: stash d", to=digest)
    assert (waiting(ada, two), answer["Subject"]) == ([True, False], "Not in yet: brass-otter")
    assert "your turn is in" in ada.reply("brass-otter\nstash d", to=answer)["Subject"]


def test_orders_under_a_misspelt_name_or_none_go_to_no_game(ada, two):
    digest = ada.reply("games")
    answer = ada.reply(
        "sell a cogs\ngame brass-otter\nstash d\ngame misty-hreon\nsell b cogs", digest
    )
    assert waiting(ada, two) == [False, True]
    assert Order.objects.filter(hand__phase__number=2).get().steps[0].startswith("stash")
    assert 'Not applied: "sell a cogs"' in text_of(answer)
    assert "You have no such game" in text_of(answer)


def test_a_game_that_raises_spoils_no_other_block(ada, two, monkeypatch):
    def submit(seat, message, now, real=orders.submit):
        if seat.game == two[0]:
            raise KeyError("a fault")
        return real(seat, message, now)

    digest = ada.reply("games")
    monkeypatch.setattr(orders, "submit", submit)
    answer = ada.reply("game otter\nstash d\ngame heron\nstash d", to=digest)
    assert (waiting(ada, two), "went wrong" in text_of(answer)) == ([True, False], True)


def test_a_mail_about_one_game_carries_chat_but_no_move_for_another(ada, bea, two):
    answer = ada.reply("game brass-otter\nsay hello\nstash d")
    assert "did not show this turn" in text_of(answer)
    assert "hello" in bea.browser.get("/g/brass-otter/?sheet=chat").text
    assert "your turn is in" in ada.reply("stash d", to=answer)["Subject"]


def test_an_old_digest_changes_nothing_and_the_same_reply_counts_once(ada, bea, two):
    digest, text = ada.reply("games"), "game otter\nstash d\ngame heron\nstash d"
    play_until(two[0], [ada, bea], "R1 pick 2")
    assert "already over" in text_of(ada.reply(text, to=digest))
    assert "counted once" in text_of(ada.reply(text, to=digest))
    assert waiting(ada, two) == [True, False]


def test_a_phase_waits_for_an_unread_reply_to_a_digest(calendar, ada, bea, two, worker):
    digest = ada.reply("games")
    ada.order(two[0], "sell a cogs")
    ada.reply("game otter\nstash d", to=digest, run=False)
    calendar.skip(seconds=1)
    bea.api("POST", f"games/{two[0].pk}/orders", {"phase": 2, "text": "auto"}, run=False)
    tasks.resolve(two[0].pk)
    worker.run()
    assert len(ada.sees(two[0])["observation"]["own"]["stash"]) == 1


def test_a_deadline_before_the_next_digest_is_mailed_anyway(ada, bea):
    preferences.set_digest(ada.player, "08:00")
    seat_up(ada, bea)
    brisk = seat_up(ada, bea, deadline_hours=8)
    assert {mail["X-Rally-Game"] for mail in ada.mails()} == {brisk.name}


def test_a_digest_follows_its_setting_and_stops_when_nothing_waits(calendar, ada, bea):
    preferences.set_digest(ada.player, "14:00")
    game = seat_up(ada, bea, deadline_hours=None)
    preferences.set_digest(ada.player, "16:00")
    calendar.wait(days=2)
    assert [mail["Date"][:22] for mail in ada.mails()] == [
        "Mon, 01 Mar 2027 16:00",
        "Tue, 02 Mar 2027 16:00",
    ]
    ada.order(game, "auto")
    calendar.wait(days=3)
    assert len(ada.mails()) == 2


def test_a_digest_of_many_games_stays_small_and_names_the_rest(ada):
    for _ in range(24):
        ada.host("random")
    digest = ada.reply("games")
    shown = text_of(digest).count("\n== ")
    assert 6 <= shown < 24
    assert len(html_of(digest).encode()) < 100_000
    assert "ALSO WAITING FOR YOU" in text_of(digest)


def test_every_mail_ends_with_my_other_waiting_games(ada, two):
    receipt = ada.reply("stash d")
    assert "ALSO WAITING FOR YOU\n* brass-otter, R1 pick 1, by Tue 12:00" in text_of(receipt)
    assert "brass-otter" in html_of(receipt).partition("Also waiting for you")[2]


def test_a_digest_moved_too_late_for_a_deadline_goes_at_its_old_time(calendar, ada, bea):
    preferences.set_digest(ada.player, "18:00")
    seat_up(ada, bea)
    preferences.set_digest(ada.player, "11:59")
    calendar.wait(hours=7)
    assert [mail["X-Rally-Kind"] for mail in ada.mails()] == ["digest"]
