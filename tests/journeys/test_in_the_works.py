"""Steam Works in Chromium, against a real `rally serve`."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.browser import is_my_turn, send
from tests.support.servers import wait_for

WIDTH = 375
# All that a step needs to know, in one call.
LOOK = """() => ({
  error: document.querySelector("#feedback .error")?.textContent,
  width: document.documentElement.scrollWidth,
  workshop: !!document.querySelector(".w-picker"),
  visits: [...document.querySelectorAll("#turn > ul > .seat-1 .w-offer")].map(offer => offer.value),
  lines: [...document.querySelectorAll("#turn button[form=orders]")]
    .filter(button => button.checkVisibility() && !button.disabled).map(button => button.value),
})"""


def host(site, page):
    """The address of the owner's game against a bot, in a browser that is signed in."""
    page.goto(site.owner_link)
    page.goto(f"{site.url}/profile/")
    page.get_by_role("button", name="Make a token").click()
    token = page.inner_text("#new-token")
    seats = [{"player": "owner@rally.invalid"}, {"bot": "steady"}]
    terms = {"title": "steam-works", "options": {"personas": "draft"}, "seats": seats}
    made = site.api(token, "POST", "games", terms)[1]
    name = site.api(token, "GET", f"games/{made['id']}")[1]["name"]
    return f"{site.url}/g/{name}/"


def way_to_the_workshop(page):
    """Where there are only a few devices to build, the space lists them and this is behind it."""
    if (going := page.locator("#turn .w-opening button[value='use p3']")).count():
        return going
    page.get_by_role("button", name="More ways to use p3").click()
    return page.get_by_role("button", name="Go there, then decide")


def use_the_workshop(page):
    """Tap whatever is still enabled. That must always lead to something that can be laid out."""
    bench = page.locator(".w-bench").first
    ready = bench.locator("button[data-device]:enabled")
    for _ in range(4):
        if not ready.count():
            fresh = bench.locator("[data-tile]:enabled[aria-pressed=false]")
            (fresh if fresh.count() else bench.locator("[data-tile]:enabled")).first.click()
    return ready.first


def decide(page, seen, pressed):
    """A plain player, who tries the belts, the devices and the workshop before anything else."""
    if seen["workshop"]:
        return "workshop", use_the_workshop(page)
    for name, sheets in (("belt", "#belts .w-tap"), ("device", "#devices .w-tap")):
        if not pressed[name] and pressed["workshop"] and page.locator(sheets).count():
            page.locator(sheets).first.click()
            return name, page.locator(":popover-open button[form=orders]").first
    builds = [line for line in seen["lines"] if "; build" in line]
    if not pressed["workshop"] and any(line.startswith("use p3") for line in seen["lines"]):
        return "use", way_to_the_workshop(page)
    lines = [line for line in seen["lines"] if line not in ("auto", "undo", "hint")]
    # Each visit takes a coin from the lock, so visiting keeps the game short.
    hurry = pressed["belt"] and pressed["device"]
    line = ((hurry and seen["visits"]) or builds or lines)[0]
    return line.split()[0], page.locator(f'#turn button[value="{line}"]:visible').first


def test_a_whole_game_by_tapping_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": WIDTH, "height": 740}, reduced_motion="reduce")
    errors, loads, pressed = [], [], Counter()
    page.on("pageerror", errors.append)
    page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
    page.goto(host(site, page))
    page.on("load", loads.append)
    while is_my_turn(page):
        seen = page.evaluate(LOOK)
        assert not seen["error"]
        assert seen["width"] <= WIDTH
        name, button = decide(page, seen, pressed)
        send(button)
        pressed[name] += 1
    expect(page.locator("#result tbody tr")).to_have_count(2)
    assert all(pressed[name] for name in ("persona", "workshop", "layout", "belt", "device"))
    assert (errors, loads) == ([], [])
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".w-belt")).to_have_count(4)


def test_a_device_is_built_without_scripts(site, browser):
    page = browser.new_page(viewport={"width": WIDTH, "height": 740}, java_script_enabled=False)
    game = host(site, page)

    def at_my_turn():
        page.goto(game)
        return page.locator("#turn").count()

    wait_for(at_my_turn, "the draft")
    page.get_by_role("button", name="side A").first.click()
    wait_for(at_my_turn, "the first turn")
    way_to_the_workshop(page).click()
    page.get_by_role("button", name="Lay out").click()
    page.get_by_role("button", name="Layout 1").first.click()
    expect(page.locator("#yard-0 figure")).to_have_count(1)
