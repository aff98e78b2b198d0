"""Finding games: My games, the next one waiting, the lobby, spectators and rematches."""

import re

import lxml.html
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Game, Order, Remark
from games.queries import listings
from games.views.listings import PAGE_SIZE
from tests.support.people import play_until, seat_up

FORM = {"open_seats": 1, "bots": 0, "bot": "steady", "track": "swiss-alps", "pace": "24"}


def make(host, **form):
    host.browser.post("/new/", FORM | form)
    return Game.objects.latest("pk")


def words(response):
    return " ".join(lxml.html.fromstring(response.text).text_content().split())


def queries(person, url):
    person.browser.get(url)  # A month's first visit renews the session.
    with CaptureQueriesContext(connection) as made:
        assert person.browser.get(url).status_code == 200
    return len(made)


def test_every_title_counts_the_games_waiting_on_me(ada, bea, game):
    ada.host("steady")
    bea.order(game, "auto")
    for url in ("/", "/tables/", "/profile/", "/no/such/page/"):
        assert "<title>(2) " in ada.browser.get(url).text
        assert "<title>(" not in bea.browser.get(url).text


def test_next_goes_round_my_games_from_the_most_urgent_and_then_home(ada):
    endless, slow, urgent = (ada.host("steady", deadline_hours=h) for h in (None, 72, 2))
    assert ada.browser.get("/next/").url == urgent.get_absolute_url()
    for here, there in ((urgent, slow), (slow, endless), (endless, urgent)):
        assert ada.browser.get(f"/next/?after={here}").url == there.get_absolute_url()
    assert ada.browser.get("/next/?after=%00nonsense").url == urgent.get_absolute_url()
    for game in (slow, endless):
        ada.browser.post(f"/g/{game}/table/", {"action": "resign"})
    assert "No other game is waiting" in ada.browser.get(f"/next/?after={urgent}", follow=True).text


def test_my_games_says_who_is_awaited_and_costs_the_same_for_many(ada, bea, game):
    ada.order(game, "auto")
    assert "Waiting for Bea" in words(ada.browser.get("/"))
    few = queries(ada, "/")
    for _ in range(5):
        ada.host(bea, "steady")
    assert queries(ada, "/") == few


def test_a_game_is_private_unless_listed(ada, bea):
    private, listed = make(ada), make(ada, listing="listed", open_seats=2, bots=1)
    page = words(bea.browser.get("/tables/"))
    assert private.name not in page
    for fact in (listed.name, "2 of 4 seats free", "Ada", "24 hours a turn", "Likely to take"):
        assert fact in page
    assert bea.browser.post(f"/g/{private}/seats/", {"action": "join"}).status_code == 404


def test_a_visitor_sees_listed_tables_without_names_and_nobody_sees_an_address(ada, bea):
    game = make(ada, listing="listed", friends="cleo@example.org")
    visitor = words(Client().get("/tables/"))
    assert game.name in visitor
    assert "Ada" not in visitor
    for url in ("/tables/", game.get_absolute_url()):
        assert "@example.org" not in bea.browser.get(url).text
        assert "/join/" not in bea.browser.get(url).text


def test_a_table_with_only_invited_seats_is_not_offered(ada, bea):
    game = make(ada, listing="listed", open_seats=0, friends="cleo@example.org")
    assert game.name not in bea.browser.get("/tables/").text


def test_taking_the_last_seat_moves_a_table_to_those_to_watch(ada, bea, person):
    cleo, game = person("Cleo"), make(ada, listing="listed")
    bea.browser.post(f"/g/{game}/seats/", {"action": "join"})
    assert "No table has a free seat" in cleo.browser.get("/tables/").text
    assert game.name in cleo.browser.get("/tables/?show=running").text
    late = cleo.browser.post(f"/g/{game}/seats/", {"action": "join"}, follow=True)
    assert "has already started" in late.text


def test_the_lobby_is_paged_at_a_constant_cost(ada, bea):
    oldest = make(ada, listing="listed")
    few = queries(bea, "/tables/")
    for _ in range(PAGE_SIZE):
        make(ada, listing="listed", bots=5)
    assert queries(bea, "/tables/") == few
    assert oldest.get_absolute_url() not in bea.browser.get("/tables/?page=nonsense").text
    assert oldest.get_absolute_url() in bea.browser.get("/tables/?page=99").text


@pytest.mark.sqlite
@pytest.mark.parametrize("tables", [listings.open_tables, listings.running_tables])
def test_the_lobby_reads_its_index_and_sorts_nothing(db, tables):
    plan = tables()[:PAGE_SIZE].explain()
    assert "listed_games" in plan
    assert not re.search("SCAN|TEMP B-TREE", plan)


def test_a_spectator_sees_no_hand_and_cannot_act_or_chat(ada, bea, person):
    cleo, game = person("Cleo"), seat_up(ada, bea, public=True)
    ada.order(game, "sell a cogs")

    assert cleo.sees(game)["observation"]["own"] is None
    for url in (f"/g/{game}/", f"/g/{game}/poll/", f"/g/{game}/log/", f"/api/v1/games/{game}"):
        page = cleo.browser.get(url, headers={"Authorization": f"Bearer {cleo.token}"})
        assert page.status_code == 200
        for secret in (game.seed, "sell a cogs", 'id="turn"', 'name="say"'):
            assert secret not in page.text
    assert cleo.browser.get(f"/g/{game}/record.json").status_code == 404

    before = Order.objects.count()
    for form in ({"text": "auto"}, {"say": "hello"}):
        sent = cleo.browser.post(f"/g/{game}/orders/", form | {"phase": game.phase_number})
        assert sent.status_code == 404
    assert cleo.order(game, "say hello").status_code in (403, 404)
    for action in ("nudge", "pause", "resume", "resign", "back"):
        page = cleo.browser.post(f"/g/{game}/table/", {"action": action}, follow=True)
        assert "You have no seat" in page.text
    assert (Order.objects.count(), Remark.objects.count()) == (before, 0)


def test_a_private_game_is_invisible_to_a_stranger(game, person):
    cleo = person("Cleo")
    assert game.name not in cleo.browser.get("/tables/?show=running").text
    for path in ("", "poll/", "log/", "replay/", "record.json"):
        assert cleo.browser.get(f"/g/{game}/{path}").status_code == 404


@pytest.mark.slow(reason="whole games")
def test_a_profile_shows_a_private_game_only_to_its_table_who_can_then_rematch(
    ada, bea, game, person
):
    play_until(game, [ada, bea], "finished")
    cleo, url = person("Cleo"), f"/players/{ada.player.pk}/"
    won = int(any(s["seat"] == 0 and s["place"] == 1 for s in game.result["standings"]))
    for viewer in (ada, bea, cleo):
        page = viewer.browser.get(url)
        assert re.search(rf"Played ?1 Won ?{won}.*Marconi", words(page))
        assert "@example.org" not in page.text
        assert (game.name in page.text) == (viewer is not cleo)
    assert "One private game is not shown" in words(cleo.browser.get(url))
    Game.objects.update(public=True)
    assert game.name in cleo.browser.get(url).text

    assert "for those who played" in cleo.browser.post(f"/g/{game}/rematch/", follow=True).text
    again = ada.browser.post(f"/g/{game}/rematch/").url
    assert "Invitations" in bea.browser.get("/").text
    assert bea.browser.post(f"/g/{game}/rematch/").url == again
    assert game.rematches.get().status == "running"


def test_a_profile_needs_a_sign_in_and_a_real_player(ada):
    assert Client().get(f"/players/{ada.player.pk}/").url.startswith("/sign-in/")
    assert "No finished games yet" in ada.browser.get(f"/players/{ada.player.pk}/").text
    for missing in (ada.player.pk + 1, 10**30):
        assert ada.browser.get(f"/players/{missing}/").status_code == 404


def test_the_lobby_lists_only_the_newest_and_says_that_there_are_more(ada, monkeypatch):
    monkeypatch.setattr("games.views.listings.MOST_LISTED", 2)
    oldest, *newer = (make(ada, listing="listed", open_seats=2, bots=1) for _ in range(3))
    page = words(ada.browser.get("/tables/"))
    assert "To join 2+" in page
    assert [game.name in page for game in (oldest, *newer)] == [False, True, True]
