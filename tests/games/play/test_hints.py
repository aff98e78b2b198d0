"""`hint` on the page, by mail and by API."""

import html
import re
from urllib.parse import unquote

import pytest

from games.models import Game, Hint, Order
from games.play import hints, thinking
from tests.support.people import seat_up, sit
from tests.support.positions import change_every_secret
from tests.support.replying import html_of, text_of
from tests.support.slow_bot import SlowBot


@pytest.fixture(autouse=True)
def master(monkeypatch):
    return SlowBot(monkeypatch.setitem)


@pytest.fixture
def game(ada):
    return seat_up(ada, "steady")


def refusal(person, game, text="hint"):
    answer = person.order(game, text).json()
    assert answer["hint"] is None
    return answer["refused"][0]["message"]


def tap(mail):
    return unquote(re.search(r'body=([^"]*)"[^>]*>Play the hint<', html_of(mail))[1])


def test_a_hint_applies_nothing_and_its_lines_play_the_turn(master, ada, game):
    before = ada.sees(game)
    answer = ada.order(game, "Hint, please?").json()
    hint, thoughts = answer["hint"], master.calls
    assert (answer["applied"], hint["status"], hint["bot"]) == ([], "ready", "master")
    assert hint["steps"][0]["told"]
    assert ada.sees(game) == before | {"hint": hint}
    assert (ada.order(game, "hint").json()["hint"], master.calls) == (hint, thoughts)
    played = ada.order(game, hint["text"]).json()
    assert played["applied"] == [step["line"] for step in hint["steps"]]
    assert played["submitted"] == hint["ends_turn"]
    assert ada.sees(game)["hint"] is None


def test_changing_every_secret_changes_no_hint(ada, game):
    hint = ada.order(game, "hint").json()["hint"]
    Hint.objects.all().delete()
    change_every_secret(game, 1)
    assert ada.order(game, "hint").json()["hint"] == hint


def test_the_pages_button_gives_a_hint_that_one_tap_plays_and_nobody_else_sees(ada, bea):
    game = sit(ada, "steady", public=True)
    assert 'value="hint"' in ada.browser.get(game.get_absolute_url()).text
    page = ada.click(game, "hint").text
    assert 'id="hint"' in page
    assert 'id="hint"' not in bea.browser.get(game.get_absolute_url()).text
    assert bea.sees(game)["hint"] is None
    lines = html.unescape(re.search(r'value="([^"]*)">Play the hint<', page)[1])
    ada.click(game, lines)
    assert Order.objects.get(channel="page").steps[0] == lines.splitlines()[0]


def test_a_reply_gets_one_answer_with_a_hint_for_the_rest_of_the_turn(ada, worker):
    game = sit(ada, "steady")
    sent = len(ada.mails())
    ada.reply("use p2\nhint", run=False)
    worker.run(but="games.think")
    assert len(ada.mails()) == sent
    worker.run()
    [mail] = ada.mails()[sent:]
    written = re.search(r'To play it, reply "([^"]*)"', " ".join(text_of(mail).split()))[1]
    assert written == tap(mail)
    ada.reply(written)
    assert game.phases.get(number=1).hands.get(must_act=True).order.steps[1] in written


def test_one_reply_can_ask_for_hints_in_several_games(ada):
    games = [ada.host("steady") for _ in range(2)]
    assert 'Not applied: "hint"' in text_of(ada.reply("hint", ada.reply("games")))
    mail = ada.reply("".join(f"game {game}\nhint\n" for game in games))
    assert text_of(mail).count("BOT WOULD PLAY") == 2
    ada.reply(tap(mail), mail)
    assert Order.objects.filter(channel="mail").count() == 1


def test_an_answer_does_not_wait_for_ever_for_its_hint(calendar, ada, game, worker):
    ada.reply("hint", run=False)
    worker.run(but="games.think")
    worker.queue.clear()
    calendar.wait(minutes=6)
    assert "still being worked out" in text_of(ada.mail("receipt"))


def test_while_one_request_thinks_another_leaves_its_hint_to_the_worker(ada, game, worker):
    with thinking._in_a_request:
        assert ada.order(game, "hint", run=False).json()["hint"]["status"] == "thinking"
    page = ada.browser.get(game.get_absolute_url()).text
    poll = html.unescape(re.search(r'id="poller"\s+hx-get="([^"]*)"', page)[1])
    assert "still being worked out" in page
    assert ada.browser.get(poll).status_code == 204
    worker.run()
    assert "Play the hint" in ada.browser.get(poll).text


def test_orders_are_taken_while_a_hint_is_thought_of_and_leave_it_behind(master, ada, game):
    taken = []
    master.meanwhile = lambda: taken.append(ada.order(game, "auto", run=False).json())
    ada.order(game, "hint", run=False)
    assert taken[0]["submitted"]
    assert ada.sees(game)["hint"] is None


def test_a_hint_that_fails_harms_no_game_and_can_be_asked_for_again(master, ada, game):
    master.meanwhile = lambda: 1 / 0
    assert "a fault of ours" in ada.click(game, "hint").text
    assert ada.order(game, "hint").json()["hint"]["status"] == "ready"
    assert not Game.objects.get().fault


def test_a_rated_game_and_an_event_without_aids_give_no_hint(master, ada, bea):
    game = ada.host(bea)
    assert "not in play" in refusal(ada, game)
    bea.api("POST", f"games/{game.pk}/join")
    assert "this game is rated" in refusal(ada, game)
    assert 'value="hint"' not in ada.browser.get(game.get_absolute_url()).text
    Game.objects.update(rated=False, aids=False)
    assert "This event allows no help" in text_of(ada.reply("hint"))
    assert master.calls == 0


def test_hints_are_for_a_turn_that_is_due_and_are_limited(calendar, ada, game, monkeypatch):
    monkeypatch.setattr(hints, "MAX_HINTS", 1)
    assert ada.order(game, "hint").json()["hint"]
    assert "already in" in refusal(ada, game, "auto\nhint")
    assert "Ask again in a few minutes" in refusal(ada, game)
    calendar.skip(minutes=hints.WINDOW_MINUTES)
    assert ada.order(game, "hint").json()["hint"]


def test_a_hint_makes_a_solo_score_an_aided_one(ada):
    game = ada.host()
    assert "with auto or hints" in ada.order(game, "hint").json()["told"][0]
    assert Game.objects.get().used_auto
