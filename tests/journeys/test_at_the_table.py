"""The race page in Chromium: the guide, the bench, the keyboard, no script, and two browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import is_my_turn, press, reload_until, send, settle

PHONE = {"width": 375, "height": 740}


def play_now(browser, site, **how):
    page = browser.new_page(**how)
    page.goto(site.owner_link)
    page.get_by_role("button", name="Play now").click()
    return page


def reach_the_race(page):
    """With only electricity parts to feed and at least one such die, whatever the deal."""
    press(page, "inventor tesla")
    for _ in range(4):
        page.wait_for_selector("#turn")
        press(page, "sell a cogs")
    page.wait_for_selector("#turn.race")
    send(page.locator(".offers .offer", has_text="2 electricity dice"))
    expect(page.locator("#turn > .supplies .die")).to_have_count(2)


def raise_a_die_to_three(page):
    while not page.locator("#turn > .supplies .die", has_text=re.compile("[3-6]")).count():
        page.locator("#turn > .supplies .die").last.click()
        press(page, f"raise {page.locator('.die[aria-pressed=true]').inner_text()}")


def test_the_guide_explains_each_phase_as_it_arrives_and_leads_the_way(site, browser):
    page, taught = play_now(browser, site, viewport=PHONE), []
    while is_my_turn(page) and "Round 3" not in page.inner_text("h1"):
        taught += page.locator("#guide .lesson[open] summary").all_inner_texts()
        send(page.locator("#guide .offer"))
        assert page.locator("#feedback .error").count() == 0, page.inner_text("#feedback")
    assert [lesson.split()[2] for lesson in dict.fromkeys(taught)][:3] == ["game", "Draft", "Race"]
    page.locator(".rivals a").first.click()
    expect(page.locator(".rider[open] .machine")).to_be_in_viewport()


def test_a_tapped_die_lights_its_parts_and_shows_the_landing_before_anything_is_sent(site, browser):
    page = play_now(browser, site, viewport=PHONE)
    reach_the_race(page)
    raise_a_die_to_three(page)
    revision = page.get_attribute("#table", "data-revision")
    page.locator("#turn > .supplies .die").last.click()
    expect(page.locator(".tile.takes .tile-name")).to_have_text("2 Resonant Coil")
    offer = page.locator(".offers .offer:visible").first
    expect(offer).to_be_in_viewport()
    expect(page.locator(".offers .offer:visible", has_text="Reroll")).to_contain_text("no undo")
    promised = re.search(r"\d+ to go", offer.inner_text())[0]
    assert page.locator(".ahead .lands").first.get_attribute("title").startswith(promised)
    assert page.get_attribute("#table", "data-revision") == revision
    send(offer)
    expect(page.locator(".rider", has_text="(you)")).to_contain_text(promised)
    page.locator("#turn .gauge").click()
    expect(page.locator(".tip")).to_contain_text("costs a part")

    page.get_by_text("Arrange", exact=True).click()
    page.locator('.plot [data-part="2"]').click()
    page.locator(".plot .vacant").first.click()
    expect(page.get_by_role("button", name="Keep this layout")).to_be_disabled()
    expect(page.locator(".arranger")).to_contain_text("Not joined to the cockpit: 2 Resonant Coil")
    for dx, dy in ((1, 0), (0, 1), (0, -1), (-1, 0)):
        column, row = re.search(r"\b1:(\w)(\d)", page.input_value("#layout")).groups()
        place = f"Empty place, column {ord(column) - ord('a') + 2 + dx}, row {int(row) + 1 + dy}"
        page.locator('.plot [data-part="2"]').click()
        page.get_by_label(place).click()
        if "Open valves" in page.inner_text(".arranger"):
            break
    page.get_by_role("button", name="Keep this layout").click()
    expect(page.locator("#feedback")).to_contain_text("You rearranged")

    press(page, "done")
    expect(page.locator(".track .pawn animateMotion").first).to_be_attached()


def test_a_fold_is_fetched_when_opened_and_stays_filled_after_a_step(site, browser):
    page = play_now(browser, site, viewport=PHONE)
    reach_the_race(page)
    assert page.locator("#upkeep .offer, .rider .machine").count() == 0
    page.get_by_text("Scrap order").click()
    expect(page.locator("#upkeep .offer")).to_contain_text("Discard now")
    assert page.locator(".rider .machine").count() == 4
    page.locator("#tinkering").evaluate("fold => fold.open = true")
    with page.expect_response("**/orders/") as answer:
        page.locator("#tinkering .offer").first.click()
    assert "Discard now" in answer.value.text()
    expect(page.locator("#feedback")).to_contain_text(re.compile("paid to (raise|lower|roll)"))
    page.locator("#upkeep .offer").click()
    expect(page.locator(".rider", has_text="(you)")).to_contain_text("1 part ")


def tab_to(page, selector):
    settle(page)
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reached {selector}")


def test_a_turn_by_keyboard_alone(site, browser):
    page = play_now(browser, site)
    reach_the_race(page)
    raise_a_die_to_three(page)
    page.reload()
    tab_to(page, "#turn > .supplies .die:last-child")
    page.keyboard.press("Space")
    expect(page.locator(".tile.takes")).to_have_count(1)
    tab_to(page, ".offers .offer")
    page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("on Resonant Coil")
    tab_to(page, ".ending [value=done]")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Round 2")


def test_turns_with_javascript_off(site, browser):
    page = play_now(browser, site, java_script_enabled=False, viewport=PHONE)

    def then(heading):
        reload_until(page, "h1", heading)

    page.get_by_role("button", name="Race as Tesla").click()
    for pick in range(1, 5):
        then(f"pick {pick}")
        page.locator('.picks [value="sell a cogs"]').click()
    then("the Race")
    page.locator(".offers .offer", has_text="2 electricity dice").click()
    expect(page.locator("#feedback")).to_contain_text("You rolled")
    page.locator("#rider-1 > summary").click()
    page.locator("#rider-1").get_by_role("link", name="Show this").click()
    expect(page.locator("#rider-1 .machine")).to_be_visible()
    page.get_by_label("Type orders").fill("done")
    page.get_by_role("button", name="Send").click()
    then("Round 2")


def test_two_browsers_see_each_other_and_lose_nothing_half_made(site, browser):
    ada, bea = browser.new_page(), browser.new_page(viewport=PHONE)
    ada.goto(site.owner_link)
    ada.get_by_role("link", name="New game").first.click()
    ada.locator("[name=open_seats]").select_option("1")
    ada.get_by_label("By the book").check()
    ada.get_by_role("button", name="Make the game").click()
    bea.goto(ada.input_value("#link"))
    bea.get_by_label("Your name").fill("Bea")
    bea.get_by_role("button", name="Join the game").click()
    assert is_my_turn(ada)  # Her lobby has reloaded itself.
    assert is_my_turn(bea)
    for lines in [("inventor tesla", "inventor curie"), *[("sell a cogs",) * 2] * 4]:
        for page, line in zip((ada, bea), lines, strict=True):
            page.evaluate("htmx.trigger(document.body, 'look')")
            page.wait_for_selector("#turn")
            press(page, line)
    for page in (ada, bea):
        page.wait_for_selector("#turn.race")
    send(ada.locator(".offers .offer", has_text="2 electricity dice"))
    ada.locator("#turn > .supplies .die").first.click()
    ada.get_by_label("Say to the table").fill("half a thou")
    ada.get_by_label("Type orders").fill("rais")
    assert ada.title().startswith("(1) ")

    bea.get_by_label("Say to the table").fill("your go")
    bea.get_by_role("button", name="Say").click()
    expect(bea.locator("#remarks")).to_contain_text("your go")
    press(bea, "done")
    assert not bea.title().startswith("(")
    expect(ada.locator("#awaited")).to_contain_text("✓ Bea")
    expect(ada.locator("#remarks")).to_contain_text("your go")
    expect(ada.locator("#last-word")).to_contain_text("cannot be taken back")
    expect(ada.locator(".die[aria-pressed=true]")).to_have_count(1)
    assert (ada.input_value("#say"), ada.input_value("#typed")) == ("half a thou", "rais")

    bea.get_by_label("Say to the table").fill("and one mo")
    ada.keyboard.press("Escape")
    press(ada, "done")
    expect(bea.locator("h1")).to_contain_text("Round 2")
    assert bea.input_value("#say") == "and one mo"
