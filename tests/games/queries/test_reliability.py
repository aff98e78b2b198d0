"""Which turns count towards reliability, and the tables that ask for it."""

import pytest
from django.utils import timezone

from games.models import Game, Seat
from games.play import control
from games.queries import reliability
from ratings import updates
from tests.support.people import seat_up
from tests.support.rows import finished, player, words

FORM = {"open_seats": 2, "bots": 0, "bot": "steady", "track": "swiss-alps", "listing": "listed"}


def record(game):
    return list(game.seats.values_list("turns", "turns_by_others"))


def has_made(one, turns, *, of):
    return finished({"player": one, "turns": of, "turns_by_others": of - turns}, "steady")


def test_misses_and_turns_of_bots_and_substitutes_count_against_the_starter_alone(
    calendar, person, ada, bea, game, monkeypatch
):
    assert record(game) == [(1, 0), (1, 0)]
    for _ in range(3):
        bea.order(game, "auto")
        calendar.wait(hours=25, minutes=1)
    assert record(game) == [(4, 3), (4, 0)]
    bea.order(game, "auto")  # A bot has Ada's seat now.
    assert record(game) == [(5, 4), (5, 0)]

    cleo = person("Cleo")
    cleo.browser.post(f"/join/{game.seats.get(number=0).key}/")
    while not cleo.sees(game)["waiting_on_me"]:
        bea.order(game, "auto")
    turns, missed = record(game)[0]
    for one in (cleo, bea):
        one.order(game, "auto")
    assert record(game)[0] == (turns + 1, missed + 1)

    control.take_back(game, ada.player, timezone.now())
    for one in (ada, bea):
        one.order(game, "auto")
    assert record(game)[0] == (turns + 2, missed + 1)
    monkeypatch.setattr(reliability, "MIN_TURNS", 1)
    figures = [reliability.reliability(one.player) for one in (ada, bea, cleo)]
    assert figures == [200 // (turns + 2), 100, None]


def test_a_game_against_bots_counts_for_nothing(ada):
    assert record(seat_up(ada, "steady")) == [(0, 0), (0, 0)]


def test_reliability_needs_twenty_turns_and_forgets_all_but_twenty_games(db):
    ada, bea = player("Ada"), player("Bea")
    has_made(ada, 0, of=19)
    has_made(bea, 2, of=21)
    assert reliability.reliabilities([ada.pk, bea.pk]) == {bea.pk: 9}
    for _ in range(19):
        has_made(ada, 1, of=1)
    assert reliability.reliability(ada) == 50
    has_made(ada, 1, of=1)
    assert reliability.reliabilities([ada.pk, bea.pk]) == {ada.pk: 100, bea.pk: 9}


def test_an_open_table_turns_away_the_unreliable_but_not_a_newcomer(person, ada, bea):
    ada.browser.post("/new/", FORM | {"least_reliability": 90})
    game, cleo = Game.objects.get(), person("Cleo")
    has_made(bea.player, 89, of=100)
    assert "Reliability 90% or more" in words(bea.browser.get("/tables/"))
    refusal = bea.browser.post(f"/g/{game}/seats/", {"action": "join"}, follow=True)
    assert "asks for a reliability of 90%, and yours is 89%" in words(refusal)
    assert "An open seat asks for a reliability of 90% or more" in words(refusal)
    assert cleo.api("POST", f"games/{game}/join").status_code == 200
    has_made(bea.player, 10, of=10)
    assert bea.api("POST", f"games/{game}/join").json()["status"] == "running"


def test_an_invitation_waives_the_reliability_that_the_api_asked_for(person, ada, bea):
    cleo = person("Cleo")
    for one in (bea, cleo):
        has_made(one.player, 10, of=20)
    body = {"seats": [{"player": bea.email}, {}], "least_reliability": 51}
    name = ada.api("POST", "games", body).json()["name"]
    assert bea.api("POST", f"games/{name}/join").status_code == 200
    assert cleo.api("POST", f"games/{name}/join").status_code == 409


@pytest.mark.parametrize("least", [-1, 101, "most"])
def test_a_reliability_that_is_no_percentage_makes_no_game(ada, least):
    asked = {"least_reliability": least}
    assert ada.api("POST", "games", {"seats": [{}, {}]} | asked).status_code == 422
    assert "valid choice" in words(ada.browser.post("/new/", FORM | asked))
    assert not Game.objects.exists()


@pytest.mark.slow(reason="whole games")
def test_the_result_shows_each_starters_change_of_rating(person, ada, bea):
    game, now = seat_up(ada, bea, "steady"), timezone.now()
    Seat.objects.filter(game=game, player=bea.player).update(player=person("Cleo").player)
    standings = [
        {"seat": seat, "place": place, "character": "", "summary": ""}
        for place, seat in enumerate((1, 2, 0), 1)
    ]
    Game.objects.update(status="finished", finished_at=now, result={"standings": standings})
    assert "Ratings follow" in words(ada.browser.get(game.get_absolute_url()), "result")
    updates.sweep(now)
    shown = words(ada.browser.get(game.get_absolute_url()), "result")
    assert "1st Cleo Bea , who began it: 1450 \N{MINUS SIGN}50 2nd" in shown
    assert "(steady bot) 3rd Ada Rating 1550 +50 Rematch" in shown
