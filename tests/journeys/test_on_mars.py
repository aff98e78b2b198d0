"""A Mars game with secret projects and tripods, in Chromium, against a real `rally serve`."""

from collections import Counter

from playwright.sync_api import expect

from tests.support import racing
from tests.support.browser import PHONE, fits_the_screen, is_my_turn, open_sheet, press

OPTIONS = {"edition": "fusion", "track": "mars", "events": "on", "projects": "on", "placing": "on"}


def decide(page):
    """It builds on the first pick, sells the rest, and gives its project what no part takes."""
    wanted = ["choose", "run", "reveal", "vent", "bulb", "use", "done", "scrap", "inventor"]
    wanted += ["project", "place", *["attach"] * ("pick 1" in page.inner_text("h1"))]
    return racing.first_line(page, [*wanted, "sell", "discard"])


def test_a_whole_race_on_mars_by_clicking_on_a_phone(site, browser):
    page = browser.new_page(viewport=PHONE["viewport"], reduced_motion="reduce")
    errors, pressed = [], Counter()
    page.on("pageerror", errors.append)
    racing.start(page, site, length="short", **OPTIONS)
    while is_my_turn(page):
        press(page, line := decide(page))
        pressed[line.split()[0]] += 1
        assert page.locator("#feedback .error").count() == 0, page.inner_text("#feedback")
        assert fits_the_screen(page), line
    expect(page.locator("#result tbody tr")).to_have_count(2)
    open_sheet(page, "track")
    expect(page.locator("#sheet")).to_contain_text("Tripods")
    assert all(pressed[verb] for verb in ("project", "place", "attach", "sell", "run"))
    assert errors == []
