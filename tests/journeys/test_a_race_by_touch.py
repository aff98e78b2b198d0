"""A whole race by the book on a phone, in Chromium, against a real `rally serve`."""

from collections import Counter

from playwright.sync_api import expect

from tests.support import racing
from tests.support.browser import PHONE, fits_the_screen, is_my_turn, press, send, tap

_PLAIN_PLACING = """() => [...document.querySelectorAll(".tray [value^='use ']")]
  .filter(offer => !offer.dataset.dice.includes(" ") && !offer.querySelector(".final"))
  .map(offer => [offer.dataset.dice, offer.closest(".tray")])
  .filter(([die, tray]) => tray.querySelectorAll(`[data-dice="${die}"]`).length === 1)
  .map(([die, tray]) => [die, tray.id])[0]"""
# Between single taps, the pause that guards against a double tap need not be waited out.
_SKIP_PAUSES = """() => new MutationObserver(() => {
  if (!window.tappingTwice) delete document.documentElement.dataset.guarded;
}).observe(document.documentElement, { attributeFilter: ["data-guarded"] })"""
_WIDTH_OF_PARTS = """standing => standing.lastElementChild.getBoundingClientRect().right
  - standing.firstElementChild.getBoundingClientRect().left"""


def decide(page):
    """A plain player: it builds on the first pick, sells the rest, and spends what it has."""
    heading = page.inner_text("h1")
    wanted = ["choose", "vent", "bulb", "use", "done", "scrap", "inventor tesla"]
    wanted += ["attach"] * ("pick 1" in heading)
    return racing.first_line(page, [*wanted, "sell", "discard"])


def test_a_whole_race_by_touch_never_scrolls_and_takes_no_harm_from_double_taps(site, browser):
    page = browser.new_page(**PHONE)
    errors, loads, posts, pressed = [], [], [], Counter()
    page.on("pageerror", errors.append)
    racing.start(page, site, length="short")
    page.evaluate(_SKIP_PAUSES)
    page.on("load", loads.append)
    page.on("request", lambda sent: sent.url.endswith("/orders/") and posts.append(sent))
    while is_my_turn(page):
        placing = page.evaluate(_PLAIN_PLACING)
        line = "two taps" if placing else decide(page)
        # The first step of each kind is made with double taps, on its piece and on its button.
        twice = not pressed[kind := line.split()[0]]
        page.evaluate("twice => window.tappingTwice = twice", twice)
        if placing:
            die, tray = placing
            tap(page.locator(f"[data-die={die}]").first, twice=twice)
            send(page.locator(f".tile[popovertarget={tray}]"), twice=twice)
        else:
            press(page, line, twice=twice)
        pressed[kind] += 1
        assert len(posts) == pressed.total(), line
        assert page.locator("#feedback .error").count() == 0, page.inner_text("#feedback")
        assert fits_the_screen(page), line
    expect(page.locator("#result tbody tr")).to_have_count(2)
    # Four racers past the line must fit side by side, as in a first game.
    past = page.locator("#standings .standing", has_text="past").first
    assert past.evaluate(_WIDTH_OF_PARTS) < PHONE["viewport"]["width"] / 4
    assert all(pressed[kind] for kind in ("inventor", "attach", "sell", "bulb", "two", "done"))
    assert (errors, loads) == ([], [])
    with page.expect_download() as download:
        page.locator("#result").get_by_role("link", name="Download the record").click()
    assert site.rally("verify", download.value.path()).returncode == 0
