"""A Race in Chromium: tapping and dragging dice, Damage, arranging, the keyboard and no script."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import racing
from tests.support.browser import (
    LAPTOP,
    PHONE,
    fits_the_screen,
    open_sheet,
    press,
    reload_until,
    send,
    settle,
    tap,
)

PARTS = ("pulse jet", "forge", "kettle", "magnet skates")
_NOTE_ANIMATIONS = """() => {
  const animate = Element.prototype.animate;
  window.animated = [];
  Element.prototype.animate = function (...how) {
    animated.push(...this.classList);
    return animate.apply(this, how);
  };
}"""


def die(page, name):
    return page.locator(f"[data-die={name}]").first


def part(page, name):
    return page.locator("#board button.tile", has_text=name)


def middle(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_finger(source, target):
    finger = source.page.context.new_cdp_session(source.page)
    for kind, points in (("Start", [middle(source)]), ("Move", [middle(target)]), ("End", [])):
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_a_race_by_finger_from_the_first_die_to_damage(site, browser):
    page = browser.new_page(**PHONE)
    racing.in_the_race(page, site, *PARTS, pool="h1 h2 h4 h6 e6", cogs=1, gauge=-3)
    page.evaluate(_NOTE_ANIMATIONS)
    revision = page.get_attribute("#table", "data-revision")

    # Choosing dice lights their parts, shows the landing, and sends nothing.
    tap(die(page, "e6"), twice=True)
    expect(page.locator(".takes .tile-name")).to_have_text(["Magnet Skates"])
    expect(page.locator(".takes .yields")).to_have_text("2 smooth motion")
    expect(page.locator(".road-strip .lands")).to_have_attribute("data-space", "2")
    expect(page.locator("#die-e6 .offer").last).to_have_text(re.compile("Reroll\\s+no undo"))
    tap(die(page, "h1"))
    expect(page.locator("[data-die][aria-pressed=true]")).to_have_count(1)
    expect(part(page, "Forge")).to_contain_text("Add a die")

    # A placing that rolls is never played by the tap on the part.
    tap(die(page, "h6"))
    tap(part(page, "Kettle"), twice=True)
    expect(page.locator(".tray:popover-open .offer:visible")).to_contain_text(["no undo"])
    assert page.get_attribute("#table", "data-revision") == revision
    tap(page.locator(".tray:popover-open .close"), twice=True)
    tap(die(page, "h6"))
    expect(page.locator(".takes")).to_have_count(0)

    tap(die(page, "h2"))
    press(page, "raise h2", twice=True)
    expect(die(page, "h3")).to_be_visible()
    press(page, "undo", twice=True)
    tap(die(page, "h2"))
    send(part(page, "Forge"), twice=True)
    expect(page.locator(".latest")).to_contain_text("You put 2 on Forge")
    drag_by_finger(die(page, "e6"), part(page, "Magnet Skates"))
    expect(page.locator(".road-strip [data-space='2'] .pawn.me")).to_be_visible()

    open_sheet(page, "machine")
    tap(page.locator(".plot button", has_text="Forge"))
    tap(page.locator(".plot .vacant").first)
    expect(page.locator("#keep-layout")).to_be_disabled()
    expect(page.locator("#arranger")).to_contain_text("Not joined to the cockpit: ")
    press(page, "discard kettle")
    expect(page.locator(".plot .tile")).to_have_count(4)
    send(page.locator("#keep-layout"))
    expect(page.locator(".latest")).to_contain_text("You rearranged")
    tap(page.locator("#sheet [data-closes]"))

    send(page.locator("#main-button"), twice=True)
    expect(page.locator("#turn")).to_contain_text("You will lose Magnet Skates and Forge.")
    tap(part(page, "Pulse Jet"), twice=True)
    send(page.locator(".tray:popover-open .loss"), twice=True)
    expect(page.locator("#turn")).to_contain_text("You will lose Pulse Jet and Magnet Skates.")
    tap(page.locator("#main-button"), twice=True)
    expect(page.locator("#are-you-sure")).to_contain_text("You have not used your bulb.")
    assert fits_the_screen(page)
    press(page, "done", twice=True)
    expect(page.locator("h1")).to_contain_text("Round 3")
    expect(part(page, re.compile("Pulse Jet|Magnet Skates"))).to_have_count(0)
    assert {"die", "pawn", "falling"} <= set(page.evaluate("animated"))


def tab_to(page, selector):
    settle(page)
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reached {selector}")


def test_a_race_by_mouse_by_keyboard_and_with_javascript_off(site, browser):
    page = browser.new_page(**LAPTOP, reduced_motion="reduce")
    racing.in_the_race(page, site, *PARTS, pool="h1 h2 h4 e6", gauge=3)
    page.evaluate(_NOTE_ANIMATIONS)
    die(page, "h1").click()
    die(page, "h2").click()
    die(page, "h2").drag_to(part(page, "Forge"))
    expect(page.locator(".latest")).to_contain_text("You put 2 1 on Forge")

    tab_to(page, "[data-die=e6]")
    page.keyboard.press("Space")
    tab_to(page, ".tile.takes")
    page.keyboard.press("Enter")
    expect(page.locator(".latest")).to_contain_text("on Magnet Skates")
    tab_to(page, "#main-button")
    page.keyboard.press("Enter")
    tab_to(page, "#are-you-sure [value=done]")
    assert page.evaluate("animated") == []

    plain = browser.new_page(java_script_enabled=False, storage_state=page.context.storage_state())
    plain.goto(page.url)
    part(plain, "Pulse Jet").click()
    plain.locator("[value='use h4 on pulse jet']").click()
    expect(plain.locator("[data-die]")).to_have_count(0)
    plain.locator("#main-button").click()
    plain.get_by_role("button", name="End anyway").click()
    reload_until(plain, "h1", "Round 3")
    plain.locator("#held-a").click()
    plain.locator("#card-a [value$=cogs]").click()
    plain.locator("#main-button").click()
    reload_until(plain, "h1", "pick 2")
