"""A Mars game with secret projects and tripods, in Chromium, against a real `rally serve`."""

from collections import Counter
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browser import BUTTONS, is_my_turn, press

OPTIONS = {"edition": "fusion", "track": "mars", "events": "on", "projects": "on", "placing": "on"}


def decide(page):
    """It builds on the first pick, sells the rest, and gives its project what no part takes."""
    lines = page.locator(BUTTONS).evaluate_all("buttons => buttons.map(button => button.value)")
    heading = page.inner_text("h1")
    wanted = ["inventor", "project", "place crowd", "choose", *["attach"] * ("pick 1" in heading)]
    wanted += ["sell a cogs" if "pick 4" in heading else "sell a dice"]
    wanted += ["run", "reveal", "vent", "bulb", "use", "done", "discard"]
    return next(line for start in wanted for line in lines if line.startswith(start))


def test_a_whole_race_on_mars_by_clicking_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": 375, "height": 740})
    errors, pressed = [], Counter()
    page.on("pageerror", errors.append)
    page.goto(site.owner_link)
    page.goto(f"{site.url}/new/?{urlencode(OPTIONS)}")
    page.locator("[name=bots]").select_option("1")
    page.get_by_role("button", name="Make the game").click()
    while is_my_turn(page):
        press(page, line := decide(page))
        pressed[line.split()[0]] += 1
        assert page.locator("#feedback .error").count() == 0, page.inner_text("#feedback")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.locator("#result tbody tr")).to_have_count(2)
    expect(page.locator("#encounters")).to_contain_text("Tripods")
    assert all(pressed[verb] for verb in ("project", "place", "attach", "sell", "run"))
    assert errors == []
