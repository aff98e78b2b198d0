"""Steam Works in Chromium, against a real `rally serve`."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.browser import PHONE, fits_the_screen, is_my_turn, send, settle, tap
from tests.support.servers import wait_for

STEP = ":popover-open button[form=orders]"
# All that a step needs to know, in one call: the kinds of control that are on show.
LOOK = """kinds => Object.keys(kinds).filter(kind => [...document.querySelectorAll(kinds[kind])]
  .some(control => control.checkVisibility({ visibilityProperty: true })))"""
CONTROLS = {
    "error": "#feedback .error",
    "placing": "#actions [value^=pass], #main-button:has(+ * [value^=pass])",
    "persona": ".w-draft [aria-label$='side A']",
    "confirm": "#bench-confirm:enabled",
    "cell": ".w-fit.best",
    "held": ".w-bench [data-tile]:enabled",
    "workbench": ".w-plaque.lit[popovertarget=space-p3]",
    "visit": "#yard-1 .lit",
    "home": ".w-plaque.lit",
    "belt": "#belts .lit",
    "answer": "#turn .w-steps [form=orders]",
    "component": "#floor .lit[popovertarget^=ask]",
    "end": "#main-button[value=done]",
}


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


class Player:
    """Double-taps each kind of control the first time, and checks that it made one step at most."""

    def __init__(self, page):
        self.page, self.used = page, Counter()

    def control(self, kind):
        return self.page.locator(CONTROLS[kind]).locator("visible=true").first

    def table(self, name):
        return int(self.page.get_attribute("#table", f"data-{name}"))

    def pause(self):
        """In place of the half second that a person leaves between two meant taps."""
        self.page.evaluate("delete document.documentElement.dataset.guarded")

    def touch(self, kind, control):
        """A tap that plays nothing."""
        before = self.table("phase"), self.table("revision")
        self.pause()
        tap(control, twice=not self.used[kind])
        settle(self.page)
        assert (self.table("phase"), self.table("revision")) == before
        self.used[kind] += 1

    def step(self, kind, button):
        phase, revision = self.table("phase"), self.table("revision")
        self.pause()
        send(button, twice=not self.used[kind])
        assert (self.table("phase"), self.table("revision")) == (phase, revision + 1)
        self.used[kind] += 1

    def from_tray(self, kind):
        self.touch(kind, self.control(kind))
        self.step(f"{kind}'s step", self.page.locator(STEP).first)

    def hand_in(self, kind):
        main = self.page.locator("#main-button")
        if kind != "end":
            self.touch(f"{kind}?", main)
            main = self.page.locator(STEP)
        self.pause()
        send(main, twice=not self.used[kind])
        self.used[kind] += 1

    def look_around(self):
        page = self.page
        self.touch("switch", page.locator("#w-show-belts"))
        expect(page.locator("#floor")).to_be_hidden()
        self.touch("reading", page.locator("#belts .w-piece:not(.lit)").first)
        expect(page.locator(":popover-open .w-tile")).to_be_visible()
        self.touch("close", page.locator(":popover-open .close"))
        self.touch("switch", page.locator("#w-show-floor"))
        self.touch("clocks", page.locator(".w-count[popovertarget=clocks]"))
        self.touch("close", page.locator(":popover-open .close"))
        self.from_tray("home")
        expect(page.locator("#belts")).to_be_visible()
        self.step("undo", page.locator("#actions [value=undo]"))
        expect(page.locator("#floor")).to_be_visible()

    def place(self, shown):
        """Each visit takes a coin from the lock, so visiting keeps the game short."""
        if not self.used["undo"]:
            self.look_around()
        elif "workbench" in shown and not self.used["confirm"]:
            self.from_tray("workbench")
        elif "home" in shown and not self.used["belt"]:
            self.from_tray("home")
        elif not self.used["answer"] and self.page.locator(".lit[popovertarget=space-p2]").count():
            self.touch("home", self.page.locator(".lit[popovertarget=space-p2]"))
            self.step("home's step", self.page.locator(STEP).first)
        elif "visit" in shown and self.used["pass"]:
            self.from_tray("visit")
        else:
            self.hand_in("pass")

    def play(self):
        shown = self.page.evaluate(LOOK, CONTROLS)
        assert "error" not in shown
        assert fits_the_screen(self.page)
        wanted = [kind for kind in shown if kind not in ("workbench", "visit", "home")]
        match wanted[0] if wanted else "decline":
            case "placing":
                self.place(shown)
            case "confirm" | "answer" as kind:
                self.step(kind, self.control(kind))
            case "cell" | "held" as kind if not self.used["confirm"]:
                self.touch(kind, self.control(kind))
            case "persona" | "belt" as kind:
                self.from_tray(kind)
            case "component" if not self.used["component"]:
                self.touch("component", self.control("component"))
                self.touch("close", self.page.locator(":popover-open .close"))
            case "end":
                self.hand_in("end")
            case _:
                self.hand_in("decline")


def test_a_whole_game_by_touch_on_a_phone(site, browser):
    page, errors, loads = browser.new_page(**PHONE, reduced_motion="reduce"), [], []
    page.on("pageerror", errors.append)
    page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
    page.goto(host(site, page))
    page.on("load", loads.append)
    player = Player(page)
    while is_my_turn(page):
        player.play()
    expect(page.locator("#result tbody tr")).to_have_count(2)
    assert fits_the_screen(page)
    assert {"persona", "confirm", "belt", "answer", "visit", "pass", "end"} <= set(+player.used)
    for fits in (True, False):
        page.get_by_role("button", name="See it all").press("Enter")
        assert page.evaluate("floor.scrollHeight <= floor.clientHeight") == fits
    assert (errors, loads) == ([], [])
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator(".w-belt")).to_have_count(4)


def test_a_tile_is_taken_and_a_device_built_without_scripts(site, browser):
    page = browser.new_page(viewport=PHONE["viewport"], java_script_enabled=False)
    game = host(site, page)

    def at_my_turn():
        page.goto(game)
        return page.locator("#turn").count()

    def from_tray(kind):
        page.locator(CONTROLS[kind]).first.click()
        page.locator(STEP).first.click()

    wait_for(at_my_turn, "the draft")
    from_tray("persona")
    page.click(CONTROLS["end"])
    wait_for(at_my_turn, "the first turn")
    page.check("#w-show-belts")
    from_tray("belt")
    expect(page.locator("#belts .w-gap").first).to_be_attached()
    page.click(CONTROLS["end"])
    wait_for(at_my_turn, "the second turn")
    from_tray("workbench")
    while not page.locator(CONTROLS["confirm"]).count():
        with page.expect_navigation():
            page.locator(f"{CONTROLS['cell']}, {CONTROLS['held']}").first.click()
    page.click(CONTROLS["confirm"])
    expect(page.locator("#yard-0 .w-plot")).to_have_count(1)
