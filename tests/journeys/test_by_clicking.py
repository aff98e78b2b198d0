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


def decide_in_express(page):
    """It builds with its first card, and sells the rest."""
    lines = page.locator(BUTTONS).evaluate_all("buttons => buttons.map(button => button.value)")
    wanted = ["inventor", "choose", "attach a", "sell a", "sell b", "sell c", "sell d cogs"]
    wanted += ["vent", "roll", "bulb", "use", "done", "discard"]
    return next(line for start in wanted for line in lines if line.startswith(start))


def test_a_whole_express_race_by_tapping_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": 375, "height": 740})
    errors, pressed = [], Counter()
    page.on("pageerror", errors.append)
    page.goto(site.owner_link)
    page.goto(f"{site.url}/new/?express=on&length=short")
    page.locator("[name=bots]").select_option("1")
    page.get_by_role("button", name="Make the game").click()
    assert is_my_turn(page)
    press(page, decide_in_express(page))

    place = page.locator(".places [aria-pressed=false]").last
    place.scroll_into_view_if_needed()
    place = page.locator(f"#{place.get_attribute('id')}")
    place.hover()
    top = place.bounding_box()["y"]
    send(place)
    expect(place).to_have_attribute("aria-pressed", "true")
    assert place.bounding_box()["y"] == pytest.approx(top, abs=2)

    # Whether each new stage came with its buttons deaf to the second half of a double tap.
    page.evaluate("""() => {
      window.deaf = [];
      document.addEventListener("htmx:afterSwap", () => {
        const stage = document.querySelector(".stages")?.dataset.stage;
        const done = document.querySelector("#turn .done");
        if (done && stage !== window.stage) deaf.push(getComputedStyle(done).pointerEvents);
        window.stage = stage;
      });
    }""")
    while is_my_turn(page):
        if pressed["roll"]:  # The first round has waited each pause out, and the rest need not.
            page.evaluate("document.body.classList.remove('turning')")
        press(page, line := decide_in_express(page))
        pressed[line.split()[0]] += 1
        assert page.locator("#feedback .error").count() == 0, page.inner_text("#feedback")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.locator("#result tbody tr")).to_have_count(2)
    assert all(pressed[verb] for verb in ("sell", "roll", "bulb", "done"))
    assert (errors, set(page.evaluate("deaf"))) == ([], {"none"})


def test_an_express_turn_keeps_its_next_move_in_view_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": 390, "height": 640}, has_touch=True, is_mobile=True)
    page.goto(site.owner_link)
    page.goto(f"{site.url}/new/?express=on&length=short")
    page.locator("[name=bots]").select_option("1")
    page.get_by_role("button", name="Make the game").click()
    while is_my_turn(page) and not page.locator(".drafted").count():
        press(page, decide_in_express(page))

    turn = page.locator("#turn")
    for line in ("sell a dice", "sell b dice", "undo"):
        button = page.locator(f'{BUTTONS}[value="{line}"]').last
        button.evaluate("button => button.scrollIntoView({ block: 'center' })")
        button.hover()
        top = turn.bounding_box()["y"]
        send(button)
        assert turn.bounding_box()["y"] == pytest.approx(top, abs=2), line

    for line in ("sell b dice", "sell c dice", "sell d dice", "roll"):
        press(page, line)
    turn.evaluate("turn => turn.scrollIntoView()")
    move, pointer = page.locator("#moves .offer").first, page.locator(".to-moves")
    expect(move).not_to_be_in_viewport()
    expect(pointer).to_be_in_viewport()
    pointer.click()
    expect(move).to_be_in_viewport(ratio=1)
    expect(pointer).to_be_hidden()
