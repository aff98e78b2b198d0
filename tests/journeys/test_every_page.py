"""One walk through the site on a phone: axe in both themes, the content policy, and markup."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import sign_in_as_owner
from tests.support.servers import PATIENCE, wait_for

NAME = "<img id=planted src=x onerror=alert(1)>"
CHAT = "<script id=planted>alert(2)</script> <b id=planted>hello</b>"
WIDTH = 375

# The rules that a theme can change, which are all that the second theme needs.
_BY_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}
_FAULTS = """async (options) => (await axe.run({...options, resultTypes: ["violations"]}))
  .violations.filter(rule => ["serious", "critical"].includes(rule.impact))
  .flatMap(rule => rule.nodes.slice(0, 3).map(node => `${rule.id} at ${node.target}`))"""


class Inspector:
    """Gathers every fault of the walk, so that one run shows them all."""

    def __init__(self, page, site):
        self.page, self.site, self.faults = page, site, []
        self._axe = Axe().axe_script
        page.on("console", self._heard)
        page.on("pageerror", self._fault)
        page.on("request", lambda sent: sent.url.startswith(site.url) or self._fault(sent.url))

    def check(self, path, status=200):
        page = self.page
        assert page.goto(self.site.url + path).status == status, path
        page.evaluate(self._axe)
        for scheme, options in (("light", {}), ("dark", _BY_COLOUR)):
            page.emulate_media(color_scheme=scheme)
            for fault in page.evaluate(_FAULTS, options | {"iframes": False, "preload": False}):
                self._fault(f"{scheme}: {fault}")
        if page.evaluate("document.documentElement.scrollWidth") > WIDTH:
            self._fault("it scrolls sideways")
        if page.locator("#planted").count():
            self._fault("a player's text became markup")

    def _heard(self, message):
        if re.search("Content.Security.Policy", message.text):
            self._fault(message.text)

    def _fault(self, what):
        self.faults.append(f"{self.page.url} {what}")


def play_until(site, tokens, name, label):
    def arrived():
        for token in tokens:
            seen = site.api(token, "GET", f"games/{name}")[1]
            if seen["label"] == label:
                return True
            if seen["waiting_on_me"]:
                order = {"phase": seen["phase"], "text": "auto"}
                site.api(token, "POST", f"games/{name}/orders", order)
        return False

    wait_for(arrived, label, timeout=5 * PATIENCE)


def check_the_frame(page):
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    page.emulate_media(color_scheme="light")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_role("button", name="Dark").click()
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.reload()
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.get_by_role("button", name="System").click()
    expect(page.locator("body")).to_have_css("background-color", light)


def check_an_event(site, page, check, tokens):
    terms = {"name": NAME, "about": CHAT, "table_size": 2}
    slug = site.api(tokens[0], "POST", "tournaments", terms)[1]["slug"]
    event = f"/events/{slug}/"
    for token in tokens:
        site.api(token, "POST", f"tournaments/{slug}/enter")
    for path in ("/events/", "/events/new/", event, f"{event}dashboard/entrants/"):
        check(path)
    page.goto(f"{site.url}{event}dashboard/")
    page.get_by_role("button", name="Draw the first round").click()
    page.get_by_role("button", name="Yes, start").click()
    page.wait_for_url("**/seating/")
    check(f"{event}dashboard/seating/")
    page.get_by_role("button", name="Publish round 1").click()
    page.wait_for_url("**/dashboard/")
    table = re.search(r"dashboard/tables/\d+/", page.content())[0]
    for path in ("dashboard/", table, "tables/", "log/"):
        check(f"{event}{path}")


def check_hosting(site, check, token):
    name = site.api(token, "POST", "games", {"seats": [{}, {}], "public": False})[1]["name"]
    for path in ("", "settings/"):
        check(f"/g/{name}/{path}")


def check_moderation(page, check):
    """The rival's name is reported, so that the queue holds a player's words."""
    check("/players/2/block/")
    check("/report/name/2/")
    page.get_by_label("What is wrong?").fill(CHAT)
    page.get_by_role("button", name="Send the report").click()
    page.wait_for_url("**/report/sent/**")
    for path in ("reports/", "find/?q=planted", "players/2/", "games/1/", "act/bar/2/", "access/"):
        check(f"/staff/{path}")


def check_steam_works(site, page, check, tokens):
    """In my turn and out of it, once devices are built."""
    seats = [{"player": "eve@example.org"}, {}]
    terms = {"title": "steam-works", "seats": seats, "public": True}
    number = site.api(tokens[1], "POST", "games", terms)[1]["id"]
    site.api(tokens[0], "POST", f"games/{number}/join")
    name = site.api(tokens[0], "GET", f"games/{number}")[1]["name"]
    for label in ("R2 turn 1", "R2 turn 2"):
        play_until(site, tokens, name, label)
        check(f"/g/{name}/")
    check(f"/g/{name}/?sheet=rivals")
    expect(page.locator("#sheet")).to_contain_text(NAME)


def check_a_pack_and_solo(site, page, check):
    check("/packs/")
    cards = page.request.get(f"{site.url}/sets/steampunk-rally/classic.csv").body()
    page.set_input_files("#pack-file", {"name": "box.csv", "mimeType": "text/csv", "buffer": cards})
    page.get_by_label("Name").fill(NAME)
    page.get_by_role("button", name="Upload").click()
    page.wait_for_url("**/packs/1/*")
    for path in ("/packs/1/?q=boiler", "/packs/1/replace/", "/solo/"):
        check(path)
    page.get_by_label("Red planet").check()
    page.get_by_label("Your own mix").check()
    expect(page.get_by_label("Events", exact=True)).to_be_checked()
    page.get_by_label("Cards").select_option("1")
    expect(page.get_by_label("Swiss Alps", exact=True)).to_be_checked()
    expect(page.get_by_label("Events", exact=True)).to_be_hidden()


def check_notifications(page, check):
    """Before and after a calendar is made."""
    check("/notifications/")
    page.get_by_role("button", name="Make my calendar").click()
    expect(page.get_by_role("link", name="Open in my calendar app")).to_be_visible()
    check("/notifications/")


def check_the_borrowed_pages(site, page):
    """Mail, the API's page and the admin are not in our design, but must work under the policy."""
    page.goto(f"{site.url}/mailbox/")
    page.get_by_role("link", name="your move").first.click()
    styled = page.frame_locator("iframe").locator("[style*='background']").first
    expect(styled).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.goto(f"{site.url}/api/v1/docs")
    page.locator(".opblock-summary").first.click()
    expect(page.get_by_role("button", name="Try it out")).to_be_visible()
    for path in ("", "games/game/", "accounts/player/", "accounts/player/1/change/"):
        assert page.goto(f"{site.url}/admin/{path}").status == 200


def test_every_page_is_accessible_keeps_the_policy_and_shows_markup_as_text(site, browser):
    page = browser.new_page(viewport={"width": WIDTH, "height": 740}, reduced_motion="reduce")
    inspector = Inspector(page, site)
    check = inspector.check
    check("/")
    check_the_frame(page)
    check("/sign-in/")
    check("/offline/")
    check("/no/such/page/", status=404)
    check("/rules/steam-works/")
    check("/cards/steam-works/")

    sign_in_as_owner(page, site)
    check_a_pack_and_solo(site, page, check)
    check_notifications(page, check)
    for path in ("/", "/new/", "/rules/", "/cards/", "/profile/delete/", "/profile/"):
        check(path)
    page.get_by_role("button", name="Make a token").click()
    tokens = mine, rivals = page.inner_text("#new-token"), site.add_player("eve@example.org", NAME)
    seats = [{"player": "eve@example.org"}, {}]
    made = site.api(rivals, "POST", "games", {"seats": seats, "public": True})[1]
    name = site.api(rivals, "GET", f"games/{made['id']}")[1]["name"]
    game = f"/g/{name}/"
    for path in ("/tables/", game):
        check(path)
        expect(page.get_by_role("main")).to_contain_text(NAME)

    site.api(mine, "POST", f"games/{name}/join")
    page.wait_for_selector("#turn")  # The lobby reloads itself.
    page.wait_for_load_state()
    site.api(rivals, "POST", f"games/{name}/orders", {"phase": 1, "text": f"say {CHAT}"})
    check(game)
    check(f"{game}?sheet=chat")
    expect(page.locator("#sheet")).to_contain_text(CHAT)
    check("/")
    for label in ("R1 pick 1", "R2 race", "finished"):
        play_until(site, tokens, name, label)
        check(game)
        for sheet in (
            ("track", "rivals", "news", "menu", "clock", "channel") if label == "R2 race" else ()
        ):
            check(f"{game}?sheet={sheet}")
    for path in (f"{game}log/", f"{game}replay/", "/players/1/"):
        check(path)
        expect(page.get_by_role("main")).to_contain_text(NAME)

    check_steam_works(site, page, check, tokens)
    check_an_event(site, page, check, tokens)
    check("/leaderboards/")
    check("/staff/")
    check_hosting(site, check, mine)
    check_moderation(page, check)
    check_the_borrowed_pages(site, page)
    assert not inspector.faults, "\n".join(inspector.faults)
