"""Taps that overlap, on real servers and in a real browser."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from urllib.parse import urlencode

import pytest

from tests.support.sites import shell

TAPS = 4
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def games(site):
    return int(shell(site, "from games.models import Game; print(Game.objects.count())"))


@pytest.mark.parametrize("kind", ["site", "postgres_site"])
def test_taps_at_once_make_one_game_and_all_land_on_it(request, make_site, kind):
    site, gate = request.getfixturevalue(kind), Barrier(TAPS)
    owner = site.visitor()
    owner.get(site.owner_link)

    def tap(body):
        gate.wait(60)
        return owner.request("POST", "/play-now/", body, FORM)[:2]

    for in_chunks in (False, False, True):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', owner.get("/").text)[1]
        body = urlencode({"csrfmiddlewaretoken": token}).encode()
        with ThreadPoolExecutor(TAPS) as pool:
            [(status, url)] = set(
                pool.map(tap, [iter([body]) if in_chunks else body for _ in range(TAPS)])
            )
        assert (status, "/g/" in url) == (200, True)
    assert games(site) == 3
    assert "Traceback" not in site.log()


def test_in_a_browser_a_double_tap_makes_one_game_and_back_makes_another(site, browser):
    page, posts = browser.new_page(), []
    page.goto(site.owner_link)

    def lose_the_first_answer(route):
        posts.append(route.request)
        if len(posts) > 1:
            return route.continue_()
        route.fetch(max_redirects=0)
        return route.fulfill(status=204)

    page.route("**/play-now/", lose_the_first_answer)
    button = page.locator("form[action='/play-now/'] button").first
    with page.expect_response("**/play-now/"):
        button.click(no_wait_after=True)
    button.click()
    page.wait_for_url("**/g/**")
    assert (len(posts), games(site)) == (2, 1)
    page.unroute_all()
    page.go_back()
    button.click()
    page.wait_for_url("**/g/**")
    assert games(site) == 2
