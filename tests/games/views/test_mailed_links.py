"""The links in an invitation and in a turn mail, opened in every kind of browser."""

import re
from html import unescape

import pytest
from django.test import Client

from accounts import players
from accounts.auth import mail_links
from accounts.models import Player
from mailroom.models import OutgoingMail
from tests.support.replying import html_of, text_of


@pytest.fixture
def cleo(person):
    return person("Cleo", account=False)


def link_of(person):
    mail = person.mail("invitation")
    link = re.search(r"/join/\w+/", text_of(mail))[0]
    assert link in html_of(mail)
    return link


def who(browser):
    return Player.objects.filter(pk=browser.session.get("_auth_user_id")).first()


def by_code(browser, page):
    """Press the page's "Mail me a code", and enter the code."""
    form = next(f for f in page.text.split("<form")[1:] if " a code</button>" in f).split("</form")[
        0
    ]
    action = re.search(r'action="([^"]+)"', form)
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
    asked = browser.post(
        unescape(action[1]) if action else page.wsgi_request.get_full_path(), fields
    )
    code = OutgoingMail.objects.filter(kind="account").latest("pk").facts["code"]
    return browser.post(asked.url, {"code": code}, follow=True)


def as_guest(host):
    game = host.api("POST", "games", {"seats": [{"player": host.email}, {}]}).json()
    browser = Client()
    browser.post(f"/join/{host.player.seats.get(game=game['id']).game.key}/", {"name": "Gus"})
    return browser


def test_a_new_address_gets_the_seat_its_turn_mails_and_the_game(ada, cleo):
    game = ada.host(cleo)
    link = link_of(cleo)
    assert cleo.email in cleo.browser.get(link).text
    assert "Enter a name" in cleo.browser.post(link, {"name": ""}).text
    assert (players.find(cleo.email), who(cleo.browser)) == (None, None)
    assert "Choose your inventor" in cleo.browser.post(link, {"name": "Cleo"}, follow=True).text
    assert game.seats.get(number=1).player == players.find(cleo.email)
    assert OutgoingMail.objects.filter(kind="turn", to=cleo.email).exists()

    # Once used, it signs nobody in, and leads to the game by a code.
    other = Client()
    page = other.post(link, {"name": "Eve"}, follow=True)
    assert who(other) is None
    assert "Choose your inventor" in by_code(other, page).text


def test_a_forwarded_link_neither_opens_nor_seats_an_existing_account(ada, bea, person):
    game, eve = ada.host(bea), person("Eve")
    for browser, before in ((Client(), None), (eve.browser, eve.player)):
        assert "Mail me a code" in browser.post(link_of(bea), {"name": "Eve"}).text
        assert (who(browser), game.seats.get(number=1).player) == (before, None)


@pytest.mark.parametrize("signed_in", ["nobody", "another", "guest"])
def test_an_existing_account_takes_the_seat_after_a_code(ada, bea, person, signed_in):
    browser = as_guest(ada) if signed_in == "guest" else Client()
    if signed_in == "another":
        browser = person("Eve").browser
    game = ada.host(bea)
    assert "Join as Bea" in by_code(browser, browser.get(link_of(bea))).text
    browser.post(link_of(bea))
    assert game.seats.get(number=1).player == who(browser) == bea.player
    assert bea.player.seats.count() == (2 if signed_in == "guest" else 1)


def test_someone_elses_browser_does_not_give_them_the_seat_or_the_address(ada, cleo):
    game = ada.host(cleo)
    assert "signs <strong>Ada</strong> out" in ada.browser.get(link_of(cleo)).text
    ada.browser.post(link_of(cleo), {"name": "Cleo"})
    assert game.seats.get(number=1).player == who(ada.browser) == players.find(cleo.email)
    assert players.addresses(ada.player) == [ada.email]


def test_a_guest_gains_the_address_and_keeps_their_games(ada, cleo):
    browser = as_guest(ada)
    ada.host(cleo)
    browser.post(link_of(cleo))
    gus = who(browser)
    assert (gus.name, gus.email, gus.seats.count()) == ("Gus", cleo.email, 2)


def test_the_hosts_copy_of_the_link_proves_no_address_and_shows_none(ada, bea, cleo, settings):
    game = ada.host(cleo)
    key = game.seats.get(number=1).key
    assert link_of(cleo) not in ada.browser.get(game.get_absolute_url()).text
    settings.RALLY_LOCAL_MAILBOX = False
    for link in (f"/join/{key}/", f"/join/{mail_links.with_proof(key, bea.email)}/"):
        for browser in (Client(), bea.browser):
            page = browser.post(link, {"name": "Eve"}).text
            assert ("kept for the address" in page, cleo.email in page) == (True, False)
    assert (game.seats.get(number=1).player, Player.objects.count()) == (None, 2)
    cleo.browser.force_login(players.get_or_create_verified(cleo.email))
    cleo.browser.post(f"/join/{key}/")
    assert game.seats.get(number=1).player.email == cleo.email


def test_a_lapsed_invitation_makes_no_account(ada, cleo):
    game = ada.host(cleo)
    ada.browser.post(f"/g/{game.name}/seats/", {"action": "cancel"})
    assert "lapsed" in cleo.browser.post(link_of(cleo), {"name": "Cleo"}).text
    assert players.find(cleo.email) is None


def test_a_turn_mails_link_asks_for_a_code_and_then_opens_the_game(ada, bea, game, settings):
    settings.RALLY_LOCAL_MAILBOX = False
    link = mail_links.to_page(ada.player, game.get_absolute_url())
    assert ada.browser.get(link).url == game.get_absolute_url()
    for browser, before in ((Client(), None), (bea.browser, bea.player)):
        mails = OutgoingMail.objects.count()
        page = browser.get(link)
        assert (who(browser), OutgoingMail.objects.count()) == (before, mails)
        assert by_code(browser, page).wsgi_request.path == game.get_absolute_url()
        assert who(browser) == ada.player
