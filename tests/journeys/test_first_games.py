"""The start of each first game on a phone, by tapping only what the guide points at."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, fits_the_screen, is_my_turn, press, settle
from tests.support.guide import follow_pointer

_REASON_IS_IN_SIGHT = """() => {
  const tips = [...document.querySelectorAll(".suggested")];
  return !tips.length || tips.some((tip) => {
    const { left, bottom } = tip.getBoundingClientRect();
    return tip.contains(document.elementFromPoint(left + 8, bottom - 4));
  });
}"""


def play_now(page, title):
    page.locator(f"input[value={title}]").check()
    page.get_by_role("button", name="Play now").click()


def follow_until(page, reached):
    while is_my_turn(page) and not reached.count():
        follow_pointer(page)
        assert fits_the_screen(page)
        assert page.evaluate(_REASON_IS_IN_SIGHT)


def test_the_pointer_leads_a_newcomer_to_their_first_move_in_the_race(site, browser):
    page = browser.new_page(**PHONE)
    page.goto(site.owner_link)
    play_now(page, "steampunk-rally")
    expect(page.locator("#guide")).to_contain_text("The aim")
    press(page, "inventor carver")  # Playing on counts as reading the lesson.
    expect(page.locator("#guide .suggested")).to_contain_text("Hand in")
    follow_until(page, page.locator(".latest", has_text="You moved"))
    expect(page.locator("h1")).to_contain_text("Round 1")


def test_the_pointer_leads_a_newcomer_through_a_turn_of_steam_works(site, browser):
    page = browser.new_page(**PHONE)
    page.goto(site.owner_link)
    play_now(page, "steam-works")
    follow_until(page, page.locator("#guide", has_text="Wages"))
    page.reload()
    settle(page)
    expect(page.locator("#guide")).to_contain_text("Wages")
