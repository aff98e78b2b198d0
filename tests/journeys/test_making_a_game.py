"""The new game's form in Chromium, against a real `rally serve`."""

from playwright.sync_api import expect

from tests.support.browser import is_my_turn, open_sheet, sign_in_as_owner


def test_the_kind_follows_the_players_until_the_host_chooses(site, browser):
    page = browser.new_page(viewport={"width": 375, "height": 740})
    sign_in_as_owner(page, site)
    page.goto(f"{site.url}/new/")
    express, book = page.locator("[name=express]").all()
    expect(express).to_be_checked()

    page.locator("[name=bots]").select_option("2")
    expect(book).to_be_checked()
    expect(page.locator("#length-off")).to_have_text("About 36 turns")

    page.get_by_label("Invite by email").fill("bea@example.org")
    page.get_by_label("Red planet").check()
    expect(express).to_be_checked()
    expect(page.locator("#length-on")).to_have_text("About 6 days")

    express.click()
    page.get_by_label("Invite by email").fill("")
    page.get_by_label("Short", exact=True).check()
    expect(page.locator("#length-on")).to_have_text("About 6 turns")
    expect(express).to_be_checked()
    page.get_by_role("button", name="Make the game").click()
    assert is_my_turn(page)
    open_sheet(page, "menu")
    expect(page.locator("#sheet")).to_contain_text("Length: Short · Express")
