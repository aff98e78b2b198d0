"""Whichever way a barred player comes in, they are told why it does not work."""

import pytest
from django.test import Client

from accounts.auth import private_links
from accounts.models import Player


@pytest.fixture
def link(bea):
    link = private_links.link(bea.player)
    Player.objects.update(is_active=False)
    return link


def test_a_session_is_told_on_every_page_until_it_signs_out(bea, link):
    for page in (bea.browser.get("/"), bea.browser.post("/play-now/"), bea.browser.get("/new/")):
        assert (page.status_code, "This account is barred" in page.text) == (403, True)
    assert bea.browser.get("/g/any/poll/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert bea.browser.post("/sign-out/", follow=True).status_code == 200


def test_a_session_works_again_once_the_bar_is_lifted(bea, link):
    bea.browser.get("/profile/")
    Player.objects.update(is_active=True)
    assert bea.browser.get("/profile/").status_code == 200


def test_a_token_is_told(bea, link):
    refusal = bea.api("GET", "games")
    assert (refusal.status_code, "barred" in refusal.json()["detail"]) == (401, True)


def test_only_the_whole_private_link_is_told_and_it_signs_nobody_in(link, client, signed_in):
    assert "This account is barred" in client.post(link).text
    assert not signed_in()
    assert "barred" not in Client().get(link[:-1]).text


def test_a_deleted_accounts_other_device_is_only_signed_out(bea):
    bea.player.delete()
    assert bea.browser.get("/profile/").url == "/sign-in/?next=/profile/"
