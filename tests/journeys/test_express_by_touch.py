"""An express race on a phone, against a real `rally serve`."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    fits_the_screen,
    is_my_turn,
    open_sheet,
    press,
    send,
    settle,
    sign_in_as_owner,
    tap,
)
from tests.support.racing import first_line
from tests.support.servers import wait_for

RACE = "express=on&length=short&edition=atomic&projects=on&placing=on"


def revision(page):
    return int(page.locator("#table").get_attribute("data-revision"))


def step(button, *, twice=False):
    """It must count once, move nothing off the screen, and leave the turn open."""
    page = button.page
    before = revision(page)
    send(button, twice=twice)
    assert revision(page) == before + 1
    assert (page.locator("#turn").count(), page.locator("#feedback .error").count()) == (1, 0)
    assert fits_the_screen(page)


def read(piece, *, twice=False):
    tap(piece, twice=twice)
    tray = piece.page.locator(f"#{piece.get_attribute('popovertarget')}")
    expect(tray).to_be_visible()
    return tray


def set_up_by_double_taps(page):
    step(read(page.locator("#portrait-1"), twice=True).locator(".primary"), twice=True)
    step(page.locator(".projects button").first, twice=True)
    step(page.locator("[id^=spot-]").nth(3), twice=True)
    step(read(page.locator(".tiles > button").last, twice=True).locator(".primary"), twice=True)
    step(page.locator("#main-button"), twice=True)


def rank(page):
    tray = read(page.locator(".to-rank > .read").first, twice=True)
    tap(tray.locator(".close"), twice=True)
    tap(page.locator("#pane-machine"), twice=True)
    expect(page.locator("#machine")).to_be_visible()
    tap(page.locator("#pane-cards"))
    place = page.locator("#wish-l").bounding_box()
    step(page.locator("#wish-l"), twice=True)
    assert page.locator("#wish-l").bounding_box() == place

    # Three taps, all made before the site has answered the first.
    held, before = [], revision(page)
    boxes = [page.locator(f"#wish-{letter}").bounding_box() for letter in "heg"]
    page.locator("html[data-guarded]").wait_for(state="detached")
    with page.expect_request("**/orders/"):
        page.route("**/orders/", lambda route: held.append(route), times=1)
        for box in boxes:
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    places = page.locator("#wishes section").first.locator(".place")
    assert places.all_text_contents() == ["2", "", "3", "1"]
    held[0].fallback()
    expect(page.locator("#table")).to_have_attribute("data-revision", str(before + 3))
    expect(places).to_have_text(["2", "", "3", "1"])


def build(page, *, twice):
    """Two taps a card. It keeps the first if it can, and sells the rest."""
    for letter in "abcd":
        card = page.locator(f"#held-{letter}")
        for piece in (card, page.locator("#machine")):
            expect(piece).to_be_in_viewport(ratio=1)
        tray = read(card, twice=twice)
        ghost = page.locator(f"[data-ghost={letter}]")
        expect(page.locator(".ghost:visible")).to_have_count(ghost.count())
        step(tray.locator(".uses > :enabled").nth(0 if letter == "a" else -2), twice=twice)
        expect(card.locator(".stamp")).to_be_visible()
        while page.locator(".question").count():
            press(page, decide(page))


def watch_the_pawns(page):
    """Whether anyone had moved. Pawns travel on the opened track, unless motion is reduced."""
    for motion in ("reduce", "no-preference"):
        page.emulate_media(reduced_motion=motion)
        page.reload()
        # On a busy machine the pawns may have arrived before anyone looks.
        page.evaluate("addEventListener('beginEvent', () => (window.begun = true), true)")
        open_sheet(page, "track")
        if moved := bool(page.locator("animateMotion").count()):
            expect(page.locator(".course .again")).to_be_visible(visible=motion != "reduce")
            if motion == "reduce":
                assert not page.evaluate("window.begun")
            else:
                wait_for(lambda: page.evaluate("window.begun"), "the pawns to move")
        tap(page.locator("#tab-track"))
        wait_for(lambda: page.evaluate("!history.state?.sheet"), "the sheet to close")
    return moved


def decide(page):
    return first_line(page, ("choose", "roll", "bulb", "use", "done", "scrap", "discard"))


def test_a_whole_express_race_by_touch(site, browser):
    page = browser.new_page(**PHONE)
    errors, pressed, watched = [], Counter(), False
    page.on("pageerror", errors.append)
    sign_in_as_owner(page, site)
    page.goto(f"{site.url}/new/?{RACE}")
    page.locator("[name=bots]").select_option("1")
    page.get_by_role("button", name="Make the game").click()
    assert is_my_turn(page)
    set_up_by_double_taps(page)
    rank(page)
    send(page.locator("#main-button"), twice=True)

    while is_my_turn(page):
        if page.locator(".hand").count() and not page.locator(".stamp").count():
            watched = watched or (bool(pressed) and watch_the_pawns(page))
            build(page, twice=not pressed)
        press(page, line := decide(page), twice=not pressed[line.split()[0]])
        pressed[line.split()[0]] += 1
        assert page.locator("#feedback .error").count() == 0, page.inner_text("#feedback")
        assert fits_the_screen(page)
    settle(page)
    expect(page.locator("#result tbody tr")).to_have_count(2)
    assert all(pressed[verb] for verb in ("roll", "done"))
    assert (errors, watched) == ([], True)
