"""Whole games in Chromium, against a real `rally serve`."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browser import BUTTONS, is_my_turn, press, send


def decide(page):
    """A plain player: it builds on the first pick, sells the rest, and spends what it has."""
    lines = page.locator(BUTTONS).evaluate_all("buttons => buttons.map(button => button.value)")
    heading = page.inner_text("h1")
    wanted = ["inventor", "choose", "attach"] if "pick 1" in heading else ["inventor", "choose"]
    wanted += ["stash"] if "pick 2" in heading else []
    wanted += ["sell a cogs" if "pick 4" in heading else "sell a dice"]
    wanted += ["vent", "bulb", "play", "use", "done", "discard"]
    return next(line for start in wanted for line in lines if line.startswith(start))


def test_a_whole_race_by_clicking_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": 375, "height": 740})
    errors, loads, pressed = [], [], Counter()
    page.on("pageerror", errors.append)
    page.goto(site.owner_link)
    page.get_by_role("button", name="Play now").click()
    assert is_my_turn(page)
    page.on("load", loads.append)
    while is_my_turn(page):
        press(page, line := decide(page))
        pressed[line.split()[0]] += 1
        assert page.locator("#feedback .error").count() == 0, page.inner_text("#feedback")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.locator("#result tbody tr")).to_have_count(4)
    assert all(pressed[verb] for verb in ("inventor", "attach", "sell", "bulb", "use"))
    assert (errors, loads) == ([], [])
    with page.expect_download() as download:
        page.locator("#result").get_by_role("link", name="Download the record").click()
    assert site.rally("verify", download.value.path()).returncode == 0


def test_a_first_pick_takes_four_clicks_and_the_mailbox_plays_the_next(site, browser):
    page = browser.new_page()
    page.goto(site.owner_link)
    page.get_by_role("button", name="Play now").click()
    page.get_by_role("button", name="Race as Curie").click()
    page.get_by_role("button", name="Stash").click()
    expect(page.locator(".news")).to_contain_text("You stashed")
    game = page.url

    page.get_by_role("link", name="Mailbox").click()
    page.get_by_role("link", name="inventors: your move").click()
    for text, answer in (("status", "R1 pick 2"), ("Sell A for cogs.", "R1 pick 3")):
        page.locator("textarea").fill(text)
        page.get_by_role("button", name="Send").click()
        expect(page.locator("h1")).to_contain_text(answer)
    page.goto(game)
    expect(page.locator("h1")).to_contain_text("pick 3 of 4")
