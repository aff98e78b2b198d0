"""An open table in Chromium: when it polls, and what a poll leaves alone."""

import sqlite3
from contextlib import closing
from itertools import pairwise

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, open_sheet, press, settle, tap
from tests.support.servers import PATIENCE, wait_for
from tests.support.sites import shell

MINUTE = 60_000

MAKE_PLAYERS = """
from django.test import Client
from accounts import players
from accounts.auth import api_tokens
for name in ("Ada", "Bea"):
    player, browser = players.get_or_create_verified(f"{name.lower()}@example.org", name), Client()
    browser.force_login(player)
    print(api_tokens.issue(player), browser.cookies["sessionid"].value)
"""
# Each poll is noted and none is sent, so that the page's clock need not wait for the site's.
NOTE_POLLS = """() => {
  window.polls = [];
  document.addEventListener("htmx:beforeRequest", (event) => {
    polls.push([Date.now(), event.detail.requestConfig.parameters.idle === "1"]);
    event.preventDefault();
  });
}"""


class Table:
    """Ada and Bea's game on a real site."""

    def __init__(self, site, browser):
        self.site, self.browser = site, browser
        lines = shell(site, MAKE_PLAYERS).splitlines()
        self.tokens, self.sessions = zip(*map(str.split, lines), strict=True)

    def start(self, title):
        body = {"title": title, "seats": [{"player": f"{n}@example.org"} for n in ("ada", "bea")]}
        self.game = self.site.api(self.tokens[0], "POST", "games", body)[1]["name"]
        self.site.api(self.tokens[1], "POST", f"games/{self.game}/join")

    def sees(self, seat):
        return self.site.api(self.tokens[seat], "GET", f"games/{self.game}")[1]

    def order(self, seat, text):
        body = {"phase": self.sees(seat)["phase"], "text": text}
        answer = self.site.api(self.tokens[seat], "POST", f"games/{self.game}/orders", body)[1]
        assert (answer["verdict"], answer["refused"]) == ("read", [])

    def leave_for_days(self, seat):
        """The page's next poll then seems the first after three days."""
        away = "UPDATE games_seat SET seen_at = datetime('now', '-3 days') WHERE number = ?"
        with closing(
            sqlite3.connect(self.site.folder / "data/rally.sqlite3", timeout=PATIENCE)
        ) as database:
            database.execute(away, [seat])
            database.commit()

    def open(self, seat, device, *, own_clock=False):
        page = self.browser.new_page(**device)
        cookie = {"name": "sessionid", "value": self.sessions[seat], "url": self.site.url}
        page.context.add_cookies([cookie])
        if own_clock:
            page.clock.install()
        page.goto(f"{self.site.url}/g/{self.game}/")
        settle(page)
        return page


def gaps_over(page, ms):
    """The times between the polls of the next so many milliseconds, and whether each said idle."""
    page.evaluate("polls.length = 0")
    page.clock.run_for(ms)
    return [(at - before, idle) for (before, _), (at, idle) in pairwise(page.evaluate("polls"))]


def polls_slow_down_and_wake(page, *, attended_gap):
    page.evaluate(NOTE_POLLS)
    page.clock.pause_at(page.evaluate("Date.now() + 60000") / 1000)
    page.keyboard.press("Shift")
    assert set(gaps_over(page, MINUTE)) == {(attended_gap, False)}
    gaps = [gap for gap, _ in gaps_over(page, 11 * MINUTE)]
    assert gaps == sorted(gaps)
    assert set(gaps) == {attended_gap, 3000, 6000, 12_000, 24_000, 30_000}
    assert set(gaps_over(page, 5 * MINUTE)) == {(30_000, True)}

    page.evaluate("polls.length = 0")
    page.touchscreen.tap(200, 10)
    assert page.evaluate("polls") == [[page.evaluate("Date.now()"), False]]
    assert set(gaps_over(page, 10_000)) == {(attended_gap, False)}


def test_a_page_polls_quickly_in_company_and_less_and_less_unattended(site, browser):
    table = Table(site, browser)
    table.start("steampunk-rally")
    table.order(0, "inventor tesla")
    polls_slow_down_and_wake(table.open(0, PHONE, own_clock=True), attended_gap=3000)
    table.open(1, PHONE).close()
    polls_slow_down_and_wake(table.open(0, PHONE, own_clock=True), attended_gap=500)


def test_rivals_moves_and_chat_arrive_and_nothing_half_made_is_lost(site, browser):
    table = Table(site, browser)
    table.start("steampunk-rally")
    for seat, inventor in enumerate(("tesla", "curie")):
        table.order(seat, f"inventor {inventor}")
    wait_for(lambda: table.sees(0)["phase"] == 2, "the first pick")
    ada, bea = table.open(0, LAPTOP), table.open(1, PHONE)
    expect(ada.locator("#chip-1 .here")).to_be_visible()
    press(ada, ada.locator("[form=orders][value^=sell]").first.get_attribute("value"))
    open_sheet(ada, "chat")
    ada.fill("#say", "half a thou")
    tap(ada.locator("#held-b"))
    assert ada.title().startswith("(1) ")

    table.order(1, "say your go\nsell a cogs")
    expect(ada.locator("#remarks")).to_contain_text("your go")
    expect(ada.locator("#chip-1").get_by_label("turn is in")).to_be_visible()
    expect(ada.locator("#card-b")).to_be_visible()
    assert ada.input_value("#say") == "half a thou"
    ada.get_by_role("button", name="Say").click()
    expect(bea.locator("#tab-chat .unread")).to_have_text("1")
    open_sheet(bea, "chat")
    expect(bea.locator("#tab-chat .unread")).to_have_count(0)
    assert not bea.title().startswith("(")

    bea.fill("#say", "and one mo")
    press(ada, "done")
    for page in (ada, bea):
        expect(page.locator("h1")).to_contain_text("pick 2")
    expect(ada.locator("#glance")).to_have_text("Bea sold a card for cogs.")
    assert bea.input_value("#say") == "and one mo"
    ada.close()

    # Bea comes back to the page that she left open, days later.
    tap(bea.locator("#tab-chat"))
    table.leave_for_days(1)
    expect(bea.locator("#sheet-news")).to_contain_text("Welcome back")
    bea.reload()
    tap(bea.get_by_role("link", name="Back to my turn"))
    expect(bea.locator("#tab-news .unread")).to_have_count(0)
    bea.reload()
    expect(bea.locator("#turn")).to_be_visible()
    bea.close()

    reads_on_while_a_rival_moves(table)


def reads_on_while_a_rival_moves(table):
    table.start("steam-works")
    mover = int(table.sees(1)["waiting_on_me"])
    page = table.open(1 - mover, PHONE)
    tap(page.locator("#board [popovertarget]:visible").first)
    phase = page.get_attribute("#table", "data-phase")
    table.order(mover, "pass")
    expect(page.locator("#glance")).to_contain_text("passed")
    expect(page.locator("#awaited")).to_contain_text("Your move")
    assert page.locator(".tray:popover-open").count() == 1
    assert page.get_attribute("#table", "data-phase") == phase
    tap(page.get_by_role("button", name="Show me"))
    expect(page.locator("#turn")).to_be_visible()
