"""The replay and the card browser in Chromium, with JavaScript and without."""

import re

from playwright.sync_api import expect

from tests.support.servers import wait_for

PHONE = {"width": 375, "height": 740}


def finished_game(site):
    token = site.add_player("ada@example.org", "Ada")
    table = {"title": "steampunk-rally", "seats": [{"bot": "steady"}] * 2, "public": True}
    path = f"games/{site.api(token, 'POST', 'games', table)[1]['id']}"
    wait_for(lambda: site.api(token, "GET", path)[1]["status"] == "finished", "the bots to finish")
    return site.api(token, "GET", path)[1]["name"]


def test_a_replay_and_the_cards_on_a_phone_with_javascript_and_without(site, browser):
    replay = f"{site.url}/g/{finished_game(site)}/replay/"
    page, errors, loads = browser.new_page(viewport=PHONE), [], []
    page.on("pageerror", errors.append)
    page.goto(site.owner_link)
    page.goto(f"{replay}?step=4")
    page.on("load", lambda _: loads.append(page.url))
    page.locator("#machine-0 > summary").click()
    page.evaluate("scrollTo(0, 300)")
    for key, step in (("ArrowRight", 5), ("ArrowRight", 6), ("ArrowLeft", 5)):
        page.keyboard.press(key)
        expect(page.locator("#step")).to_contain_text(f"step {step} of")
    expect(page.locator("#machine-0 .machine")).to_be_hidden()
    assert page.evaluate("scrollY") == 300
    page.locator("#step-slider").fill("12")
    expect(page).to_have_url(f"{replay}?step=12")
    expect(page.locator("#step")).to_contain_text("step 12 of")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.goto(f"{site.url}/cards/")
    page.get_by_label("Search").press_sequentially("pipe")
    page.get_by_label("Deck").select_option("silver")
    expect(page.locator("#found article")).to_have_text([re.compile("Blast Pipe")])
    expect(page).to_have_url(re.compile("q=pipe&.*deck=silver"))
    assert (errors, loads) == ([], [f"{site.url}/cards/"])

    signed_in = page.context.storage_state()
    plain = browser.new_page(viewport=PHONE, java_script_enabled=False, storage_state=signed_in)
    plain.goto(replay)
    plain.locator("#step-list").select_option("7")
    plain.get_by_role("button", name="Go", exact=True).click()
    plain.get_by_role("link", name="Next →").click()
    expect(plain.locator("#step")).to_contain_text("step 8 of")
    plain.goto(f"{site.url}/cards/")
    plain.get_by_label("Deck").select_option("track")
    plain.get_by_role("button", name="Show").click()
    tracks = ["Hoverdrome", "Machu Picchu", "Mars", "Swiss Alps", "On-ramp"]
    expect(plain.locator("#found h3")).to_have_text(tracks)
