"""Who is rated and how, and where ratings are shown."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import TestCase
from django.test.utils import CaptureQueriesContext

from accounts.auth import api_tokens
from games import account_deletion
from games.models import Game
from ratings import updates, views
from ratings.models import RatedGame, Rating
from tests.support.rows import NOON, TITLE, finished, player, words

pytestmark = pytest.mark.django_db
LATER = NOON + timedelta(days=30)


@pytest.fixture
def four():
    return [player(name) for name in ("Ada", "Bea", "Cleo", "Dot")]


def figures(players, title=TITLE):
    updates.sweep(LATER)
    found = updates.figures([one.pk for one in players], title)
    return [found.get(one.pk) for one in players]


def rate(one, figure, games=5):
    Rating.objects.create(player=one, title=TITLE, mu=figure, sigma=99, figure=figure, games=games)
    return one


def test_each_equal_rival_beaten_is_worth_fifty_at_first(four):
    # By hand: sigma² / sqrt(2 sigma² + 2 beta²), times the even chance of losing.
    finished(*four)
    assert figures(four) == [1650, 1550, 1450, 1350]


def test_a_shared_place_earns_between_its_neighbours(four):
    finished(*four, places=[1, 2, 2, 4])
    assert figures(four) == [1650, 1500, 1500, 1350]


def test_an_upset_moves_ratings_more_than_the_expected_result(four):
    for one, figure in zip(four, (1800, 1400, 1400, 1800), strict=True):
        rate(one, figure)
    finished(*four[:2])
    finished(*four[2:])
    favourite, _, outsider, _ = figures(four)
    assert 0 < 2 * (favourite - 1800) < outsider - 1400


def test_each_title_has_ratings_of_its_own(four):
    finished(*four[:2])
    finished(four[1], four[0], title="another")
    assert (figures(four[:2]), figures(four[:2], "another")) == ([1550, 1450], [1450, 1550])


def test_bots_guests_and_deleted_players_are_passed_over(four):
    guest, gone = player("Gus", email="g@guest.invalid"), player("X", email="x@deleted.invalid")
    owner = player("Owner", email="owner@rally.invalid")
    finished("steady", guest, owner, gone, four[0])
    finished(four[1], guest, "steady")
    finished(four[2], "steady", rated=False)
    assert figures([owner, four[0]]) == [1550, 1450]
    assert (Rating.objects.count(), RatedGame.objects.count()) == (2, 2)


def test_whoever_resigned_or_was_absent_shares_last_place(four):
    ada, bea, cleo, dot = four
    resigned = {"player": ada, "resigned": True, "bot": "steady"}
    absent, a_third = (
        {"player": p, "turns": 30, "turns_by_others": n} for p, n in ((bea, 11), (cleo, 10))
    )
    finished(resigned, absent, a_third, dot)
    assert figures(four) == [1400, 1400, 1650, 1550]


def test_a_substitute_risks_nothing_and_the_starter_answers_for_the_seat(four):
    ada, bea, cleo, _ = four
    finished(bea, {"player": cleo, "starter": ada, "owner": ada, "turns": 30, "turns_by_others": 2})
    assert figures([ada, bea, cleo]) == [1450, 1550, None]


def test_a_game_voided_before_its_end_is_not_rated(four):
    finished(*four, void=True, rulings=1)
    assert figures(four) == [None] * 4


def test_games_are_taken_in_order_of_finishing_over_several_sweeps(four, monkeypatch):
    monkeypatch.setattr(updates, "GAMES_A_SWEEP", 1)
    ada, bea = four[:2]
    second, first = finished(bea, ada, minute=24 * 60), finished(ada, bea)
    assert figures([ada]) == [1550]
    (final,) = figures([ada])
    assert first.rating_record.changes["0"] == [1500, 1550]
    assert second.rating_record.changes["1"] == [1550, final]
    assert figures([ada]) == [final]


def test_a_sweep_that_was_overtaken_takes_nothing_in_twice(four, monkeypatch):
    finished(*four)
    seen_by_both = Game.objects.filter(pk__in=[game.pk for game in updates.waiting(LATER)])
    once = figures(four)
    monkeypatch.setattr(updates, "waiting", lambda now: seen_by_both)
    assert figures(four) == once
    assert set(Rating.objects.values_list("games", flat=True)) == {1}


def test_a_game_that_commits_after_a_later_one_is_still_taken_in(four):
    finished(*four[:2], minute=5)
    updates.sweep(LATER)
    finished(*four[2:], minute=0)
    assert figures(four[2:]) == [1550, 1450]


def test_a_game_that_ended_while_the_clock_was_ahead_hides_no_other(four):
    finished(*four[:2], minute=60 * 24 * 60)
    updates.sweep(LATER + timedelta(days=60))
    finished(*four[2:], minute=0)
    assert figures(four[2:]) == [1550, 1450]


def test_a_broken_result_holds_up_no_other_game(four, caplog):
    Game.objects.filter(pk=finished(*four[:2]).pk).update(result={})
    finished(*four[2:], minute=1)
    assert figures(four) == [None, None, 1550, 1450]
    assert "is left unrated" in caplog.text
    assert not updates.waiting(LATER)


@pytest.mark.sqlite
def test_an_idle_sweep_reads_only_indexes_and_takes_no_lock(four):
    finished(*four)
    updates.sweep(LATER)
    with CaptureQueriesContext(connection) as made:
        updates.sweep(LATER)
    assert all(query["sql"].startswith("SELECT") for query in made)
    for query in made:
        plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()
        assert all(" INDEX " in step[-1] or "PRIMARY KEY" in step[-1] for step in plan), plan


def test_ratings_are_exported_and_leave_with_their_player(four, client):
    ada, bea = four[:2]
    game = finished(ada, bea)
    updates.sweep(LATER)
    client.force_login(ada)
    data = client.get("/profile/export.json").json()
    assert [(held["title"], held["figure"]) for held in data["ratings"]] == [(TITLE, 1550)]
    assert data["rating_changes"] == [{"game": game.name, "before": 1500, "after": 1550}]
    with TestCase.captureOnCommitCallbacks(execute=True):
        account_deletion.delete_account(ada, LATER)
    assert figures([ada, bea]) == [None, 1450]
    assert RatedGame.objects.get().changes == {"1": [1500, 1450]}


def test_the_leaderboard_shares_ranks_across_pages_and_sets_newcomers_apart(
    four, client, monkeypatch
):
    monkeypatch.setattr(views, "PAGE_SIZE", 2)
    for one, figure in zip(four, (1700, 1600, 1600, 1400), strict=True):
        rate(one, figure)
    rate(player("Eve"), 1900, games=4)
    rate(player("Barred", is_active=False), 2000)
    finished({"player": four[0], "turns": 40, "turns_by_others": 2}, four[1])
    assert "1 Ada 1700 5 95% 2 Bea 1600 5 New Page 1" in words(client.get("/leaderboards/"))
    url = f"/leaderboards/{TITLE}/"
    assert "2 Cleo 1600 5 New 4 Dot 1400" in words(client.get(url, {"page": 2}))
    assert "Reliability Eve 1900 4 New How" in words(client.get(url, {"show": "provisional"}))
    client.force_login(four[2])
    assert "You are 2nd" in words(client.get(url, {"page": "x", "show": "y"}))
    assert client.get("/leaderboards/chess/").status_code == 404


def test_a_young_site_opens_on_its_provisional_ratings(client):
    assert "Nobody is ranked yet" in words(client.get("/leaderboards/"))
    rate(player("<b>Eve</b>"), 1550, games=1)
    assert "<b>Eve</b> 1550" in words(client.get("/leaderboards/"))


def test_visitors_see_no_name_that_was_guessed_from_an_address(client):
    shy = rate(player("Jane Doe", chose_name=False), 1500)
    assert "Jane" not in client.get("/leaderboards/").text
    client.force_login(player("Ada"))
    assert shy.name in words(client.get("/leaderboards/"))


def test_the_leaderboard_makes_no_query_for_each_player(four, client):
    counts = []
    for newcomers in (four[:1], four[1:]):
        for one in newcomers:
            rate(one, 1500)
        with CaptureQueriesContext(connection) as made:
            client.get("/leaderboards/")
        counts.append(len(made))
    assert counts[0] == counts[1]


def test_a_players_page_shows_rating_rank_and_reliability(four, client):
    ada, bea = rate(four[0], 1600), rate(four[1], 1700, games=2)
    finished({"player": ada, "turns": 20, "turns_by_others": 1}, bea)
    client.force_login(bea)
    assert "1600 Ranked 1st , 5 games Reliability 95%" in words(client.get(f"/players/{ada.pk}/"))
    assert "1700 Provisional , 2 games Reliability New" in words(client.get(f"/players/{bea.pk}/"))


def test_the_api_gives_a_leaderboard_in_stretches(four, client):
    for one, figure in zip(four, (1700, 1600, 1500), strict=False):
        rate(one, figure)
    rate(four[3], 1900, games=1)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {api_tokens.issue(four[0])}"
    url = f"/api/v1/leaderboards/{TITLE}"
    bea = {"rank": 2, "player": four[1].pk, "name": "Bea", "rating": 1600, "games": 5}
    assert client.get(url, {"offset": 1, "limit": 1}).json() == {
        "title": TITLE,
        "count": 3,
        "players": [bea | {"reliability": None}],
    }
    (dot,) = client.get(url, {"provisional": True}).json()["players"]
    assert (dot["name"], dot["rank"]) == ("Dot", None)
    assert "Choose from" in client.get("/api/v1/leaderboards/chess").json()["detail"]
