"""Choosing a bot's level, and how a slow one takes its turns."""

from dataclasses import replace

import pytest
from django.utils import timezone

from games import bot_levels, tasks
from games.engines import registry
from games.models import Game, Hand
from games.play import cpu_usage, thinking
from tests.support.people import seat_up
from tests.support.replying import text_of
from tests.support.slow_bot import SlowBot


@pytest.fixture
def master(monkeypatch):
    return SlowBot(monkeypatch.setitem)


def bots(game=None):
    return list((game or Game.objects.latest("pk")).seats.values_list("bot", flat=True))


def test_the_best_bot_is_the_strongest_that_the_title_has():
    def best(*names):
        return bot_levels.best(replace(registry.DEFAULT, bots=dict.fromkeys(names)))

    assert (best("steady", "random"), best("master", "random", "steady")) == ("steady", "master")


def test_the_form_describes_each_level_and_the_table_names_it(master, ada):
    page = ada.browser.get("/new/").text
    assert 'value="steady" checked' in page
    assert all(words in page for words in bot_levels.DESCRIPTIONS.values())
    form = {"open_seats": 2, "bots": 1, "bot": "master", "track": "swiss-alps"}
    assert "(master bot)" in ada.browser.post("/new/", form, follow=True).text
    seats = f"/g/{Game.objects.get()}/seats/"
    refused = ada.browser.post(seats, {"action": "bot", "seat": 1, "bot": "ace"}, follow=True)
    assert "Choose from: random, steady, master" in refused.text
    ada.browser.post(seats, {"action": "bot", "seat": 1, "bot": "random"})
    ada.browser.post(seats, {"action": "bot", "seat": 2})
    assert bots() == ["", "random", "steady", "master"]
    assert ada.api("GET", "titles", run=False).json()[0]["levels"] == bot_levels.DESCRIPTIONS


def test_a_level_is_named_by_mail(master, ada, bea):
    ada.host("steady")
    ada.reply("new with bea@example.org and 2 master bots")
    game = Game.objects.latest("pk")
    ada.reply(f"game {game}\ninvite a random bot instead of bea@example.org")
    assert bots(game) == ["", "random", "master", "master"]
    assert any("A random bot has the seat" in text_of(mail) for mail in ada.mails())


@pytest.mark.slow(reason="whole games")
def test_a_rematch_keeps_the_levels_unless_it_is_given_one(master, ada):
    game = ada.host("random", "master")
    Game.objects.update(status="finished")
    for ask, expected in [
        (lambda: ada.reply(f"game {game}\nrematch with master bots"), ["master", "master"]),
        (lambda: ada.browser.post(f"/g/{game}/rematch/"), ["random", "master"]),
        (lambda: ada.browser.post(f"/g/{game}/rematch/", {"bot": "steady"}), ["steady", "steady"]),
    ]:
        ask()
        assert bots(game.rematches.get(status="running"))[1:] == expected
        game.rematches.update(status="cancelled")


def test_auto_and_the_stand_in_stay_steady(calendar, master, ada):
    game = seat_up(ada, "steady")
    ada.order(game, "auto")
    calendar.wait(hours=26)
    assert (game.seats.get(number=0).misses_in_a_row, master.calls) == (1, 0)


def test_sweeps_and_other_workers_do_not_repeat_a_thought(calendar, master, ada, worker):
    def everything_else():
        calendar.skip(seconds=30)
        tasks.sweep()
        assert not [task for task in worker.queue if task[0] == "games.bots"]
        tasks.think()

    ada.api("POST", "games", ada.table_with("master", "steady"), run=False)
    worker.run(but="games.think")
    assert list(Hand.objects.filter(awaited=False).values_list("seat__bot")) == [("steady",)]
    calls = []
    master.meanwhile = lambda: (everything_else(), calls.append(master.calls))
    worker.run()
    assert calls == [1]
    assert not Hand.objects.filter(awaited=True, seat__bot="master").exists()


def test_a_thought_that_was_cut_off_is_taken_up_when_its_lease_ends(calendar, master, ada, worker):
    ada.api("POST", "games", ada.table_with("master"), run=False)
    Hand.objects.update(leased_until=timezone.now() + thinking.LEASE)
    worker.run()
    assert master.calls == 0
    calendar.skip(seconds=thinking.LEASE.seconds)
    tasks.think()
    assert not Hand.objects.filter(awaited=True, seat__bot="master").exists()


def test_a_slow_bot_that_fails_sets_aside_its_own_game_alone(master, ada, worker):
    for _ in range(2):
        ada.api("POST", "games", ada.table_with("master"), run=False)
    master.meanwhile = lambda: 1 / 0
    worker.run(but="mailroom.")
    assert [bool(game.fault) for game in Game.objects.order_by("pk")] == [True, False]
    assert Hand.objects.filter(awaited=True, seat__bot="master").count() == 1


@pytest.mark.parametrize("asks_for_hints", [False, True])
def test_one_players_many_games_do_not_keep_another_waiting(
    master, ada, bea, monkeypatch, asks_for_hints
):
    monkeypatch.setattr(cpu_usage, "_used", {})
    for _ in range(4):
        game = ada.api("POST", "games", ada.table_with("master", "master"), run=False).json()
        if asks_for_hints:
            with thinking._in_a_request:
                body = {"phase": 1, "text": "hint"}
                ada.api("POST", f"games/{game['id']}/orders", body, run=False)
    bea.api("POST", "games", bea.table_with("master"), run=False)
    tasks.think()
    tasks.think()
    waiting = Hand.objects.filter(awaited=True, seat__bot="master")
    assert set(waiting.values_list("phase__game__host", flat=True)) == {ada.player.pk}
    ada.worker.run(but="mailroom.")
    assert not waiting.exists()
