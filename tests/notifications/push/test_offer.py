"""When notifications are offered, and what installing the site needs."""

import struct
from pathlib import Path

from django.contrib.staticfiles import finders
from django.test import Client

from accounts import players
from accounts.auth import private_links
from tests.support.people import seat_up, sit


def offers(one, game):
    """At the table, and on My games."""
    return ["push-offer" in one.browser.get(path).text for path in (f"/g/{game.name}/", "/")]


def test_it_is_offered_after_a_first_move_until_it_is_declined(ada, bea):
    game = ada.host(bea)
    bea.api("POST", f"games/{game.pk}/join")
    assert offers(ada, game) == [False, False]
    ada.order(game, "inventor tesla")
    assert offers(ada, game) == [True, True]
    assert offers(bea, game) == [False, False]
    ada.browser.post("/push/decline/")
    ada.browser.logout()
    ada.browser.force_login(ada.player)
    assert offers(ada, game) == [False, False]


def test_in_a_game_of_turns_it_follows_ones_own_move(ada, bea):
    game = sit(ada, bea)
    first, second = (ada, bea) if "Your move" in ada.browser.get(f"/g/{game}/").text else (bea, ada)
    assert offers(second, game) == [False, False]
    first.click(game, "auto")
    assert offers(first, game) == [True, True]


def test_it_is_not_offered_against_bots_alone(ada):
    assert offers(ada, seat_up(ada, "random")) == [False, False]


def test_a_device_that_has_it_is_told_so_and_not_offered_it(ada, game, push_service):
    ada.order(game, "sell a cogs")
    push_service.subscribe(ada.browser)
    assert offers(ada, game) == [False, False]
    assert "We notify this device" in ada.browser.get("/").text


def test_each_icon_has_the_size_that_the_manifest_gives(db):
    app = Client().get("/manifest.webmanifest").json()
    assert {icon["purpose"] for icon in app["icons"]} == {"any", "maskable"}
    for icon in app["icons"]:
        png = Path(finders.find(icon["src"].removeprefix("/static/"))).read_bytes()
        assert icon["sizes"] == "{}x{}".format(*struct.unpack(">II", png[16:24]))


def test_a_guest_carries_their_link_into_an_app_that_has_no_cookies(db):
    guest = players.get_or_create_verified("someone@guest.invalid", "Gus")
    safari, app, link = Client(), Client(), private_links.link(guest)
    safari.force_login(guest)
    assert f'value="{link}"' in safari.get("/notifications/").text
    start = app.get("/manifest.webmanifest").json()["start_url"]
    assert "Your private link" in app.get(start).text
    app.post("/sign-in/link/", query_params={"key": link})
    assert app.get(start).url == "/"


def test_what_the_worker_caches_is_the_same_for_everyone(ada):
    for path in ("/offline/", "/service-worker.js"):
        assert ada.browser.get(path).content == Client().get(path).content
