"""Queued turns by touch, in Chromium against a real `rally serve`."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, fits_the_screen, open_sheet, settle, tap
from tests.support.sites import shell

TOKENS = """
from accounts.auth import api_tokens
from accounts.models import Player
from accounts.players import get_or_create_verified
owner = Player.objects.get()
for player in (get_or_create_verified("eve@example.org", "Eve"), owner):
    print(api_tokens.issue(player))
"""
# The owner sits second, and holds a steam source and a Condenser.
DEAL = """
from games.models import Game
from tests.support.positions import rewrite
def deal(state, content):
    me = state.works.players[1]
    me.side, me.money, me.tiles = "a", 9, ["condenser"]
    me.sources = {"clockwork": 0, "steam": 1, "electrical": 0}
rewrite(Game.objects.get(), deal)
"""


def test_turns_and_fallbacks_are_added_changed_and_removed_by_double_taps(site, browser):
    page, errors = browser.new_page(**PHONE, reduced_motion="reduce"), []
    page.on("pageerror", errors.append)
    page.goto(site.owner_link)
    eve, mine = shell(site, TOKENS).split()
    terms = {"title": "steam-works", "seats": [{"player": "eve@example.org"}, {}], "public": True}
    game = f"games/{site.api(eve, 'POST', 'games', terms)[1]['id']}"
    assert site.api(mine, "POST", f"{game}/join")[0] == 200
    shell(site, DEAL)
    page.goto(f"{site.url}/g/{site.api(mine, 'GET', game)[1]['name']}/")

    def touch(selector, *, sends=True):
        table = page.query_selector("#table")
        tap(page.locator(selector).locator("visible=true").first, twice=True)
        if sends:
            page.wait_for_function("table => !table.isConnected", arg=table)
        settle(page)
        assert fits_the_screen(page)
        assert not page.locator("#feedback .error").count()

    def take_a_source(power):
        touch("[popovertarget=space-p2]", sends=False)
        touch("[value='use p2']")
        touch(f".dock [value='take {power}']")
        touch("#main-button")

    def edit(row, value):
        open_sheet(page, "queue")
        touch(f"#queue summary >> nth={row}", sends=False)
        touch(f"#queue [value='{value}']")

    def queue():
        turns = site.api(mine, "GET", game)[1]["queue"]
        return [[option["lines"][-1] for option in turn["options"]] for turn in turns]

    touch(".queue-summary a", sends=False)
    touch("[value='plan 0 0']")
    touch("[popovertarget=space-p3]", sends=False)
    for control in ("[value='use p3']", "#held-steam", ".w-fit.best", ".w-fit.spare"):
        touch(control)
    expect(page.locator("#plan")).to_contain_text("Take 2 steam sources")
    touch("#bench-confirm")
    touch("#main-button")
    [[built]] = queue()
    assert built.startswith("build condenser, steam")

    open_sheet(page, "queue")
    touch("[value='plan 0 1']")
    take_a_source("steam")
    edit(2, "plan 0 1")
    take_a_source("clockwork")
    open_sheet(page, "queue")
    touch("#queue-offer button")
    assert (len(queue()), queue()[0]) == (2, [built, "take clockwork"])
    edit(3, "remove 1")
    edit(2, "remove 0 1")
    assert queue() == [[built]]

    touch("#sheet-body header a", sends=False)
    site.api(eve, "POST", f"{game}/orders", {"phase": 1, "text": "pass"})
    expect(page.locator(".dock")).to_contain_text("Your queued turn was played")
    expect(page.locator("#yard-1 .w-plot")).to_have_count(1)
    assert errors == []
