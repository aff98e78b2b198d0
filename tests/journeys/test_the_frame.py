"""What every title's table shares, on a phone: sheets, slips, lost answers and large text."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, fits_the_screen, open_sheet, press, send, tap
from tests.support.racing import hand_in, start


def test_sheets_keep_what_is_typed_and_back_closes_them(site, browser):
    page = browser.new_page(**PHONE)
    start(page, site)
    table = page.url
    open_sheet(page, "orders")
    page.get_by_label("Orders", exact=True).fill("inventor tesla\ninventor nobody")
    send(page.get_by_role("button", name="Send"))
    expect(page.locator("#feedback")).to_contain_text("inventor nobody")
    expect(page.locator("#typed")).to_have_value("inventor nobody")
    expect(page.locator("#main-button")).to_be_hidden()
    page.go_back()
    expect(page.locator("#main-button")).to_be_visible()
    assert page.url == table

    open_sheet(page, "notes")
    page.fill("#note", "Sell early")
    tap(page.get_by_role("link", name="Close"), twice=True)
    expect(page.locator("#sheet")).to_be_hidden()
    open_sheet(page, "orders")
    page.fill("#typed", "inventor cur")
    open_sheet(page, "notes")
    expect(page.locator("#note")).to_have_value("Sell early")
    open_sheet(page, "orders")
    expect(page.locator("#typed")).to_have_value("inventor cur")
    assert fits_the_screen(page)


def test_no_slip_or_lost_answer_costs_the_turn_and_large_text_cuts_nothing_off(site, browser):
    page = browser.new_page(**PHONE)
    start(page, site)
    hand_in(page, "inventor tesla")
    expect(page.locator("h1")).to_contain_text("pick 1")

    page.route("**/orders/", lambda route: route.abort())
    tap(page.locator("#held-a"))
    tap(page.locator('#card-a [value$=" cogs"]'))
    expect(page.locator("#feedback")).to_contain_text("Not saved")
    page.unroute("**/orders/")

    open_sheet(page, "menu")
    tap(page.get_by_text("Play this turn for me"), twice=True)
    expect(page.locator("#table")).to_have_attribute("data-revision", "0")
    send(page.get_by_role("button", name="Yes, let the bot play it"), twice=True)
    expect(page.locator("h1")).to_contain_text("pick 2")
    expect(page.locator("#table")).to_have_attribute("data-revision", "0")

    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    press(page, page.get_attribute('#card-a [value$=" cogs"]', "value"))
    press(page, "done")
    expect(page.locator("h1")).to_contain_text("pick 3")
