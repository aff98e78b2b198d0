"""Whole games in Chromium, against a real `rally serve`."""

from playwright.sync_api import expect

from tests.support import racing
from tests.support.browser import is_my_turn, send


def test_a_first_pick_takes_three_taps_and_the_mailbox_plays_the_next(site, browser):
    page = browser.new_page()
    page.goto(site.owner_link)
    page.get_by_role("button", name="Play now").click()
    racing.hand_in(page, "inventor curie")
    assert is_my_turn(page)
    page.locator(".hand > .boost").click()
    send(page.get_by_role("button", name="Stash"))
    send(page.locator("#main-button"))
    expect(page.locator("h1")).to_contain_text("pick 2 of 4")
    game = page.url

    page.goto(site.url)
    page.get_by_role("link", name="Mailbox").click()
    page.get_by_role("link", name="inventors: your move").click()
    for text, answer in (("status", "R1 pick 2"), ("Sell A for cogs.", "R1 pick 3")):
        page.locator("textarea").fill(text)
        page.get_by_role("button", name="Send").click()
        expect(page.locator("h1")).to_contain_text(answer)
    page.goto(game)
    expect(page.locator("h1")).to_contain_text("pick 3 of 4")
