"""Start a race by the book in Chromium, put it in a position, and play it as a person would."""

from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browser import is_my_turn, press, sign_in_as_owner
from tests.support.sites import shell

_PUT = """
import sys
sys.path.insert(0, {root!r})
from msgspec.structs import replace
from games.models import Game
from tests.support import positions

def clear_the_road(state, content):
    state.route = replace(state.route, challenges=())

positions.rewrite(Game.objects.get(), clear_the_road)
positions.rally(Game.objects.get(), 0, *{parts!r}, **{racer!r})
"""
# A plain player's steps: not under "Other ways", in advice or in a sheet, nor for an attack.
_LINES = "#table button[form=orders]:enabled:not(.more button, .advice button, [value$=hit])"


def start(page, site, **options):
    """A race against one bot, at the choice of inventors."""
    sign_in_as_owner(page, site)
    page.goto(f"{site.url}/new/?{urlencode(options)}")
    page.get_by_label("By the book").check()
    page.locator("[name=bots]").select_option("1")
    page.get_by_role("button", name="Make the game").click()
    assert is_my_turn(page)


def in_the_race(page, site, *parts, **racer):
    """Marconi's Race in round 2, with these parts and no challenge tiles. The bot is done."""
    start(page, site)
    hand_in(page, "inventor marconi")
    for pick in range(1, 5):
        expect(page.locator("h1")).to_contain_text(f"pick {pick}")
        hand_in(page, first_line(page, ["sell"]))
    expect(page.locator("h1")).to_contain_text("the Race")
    page.wait_for_selector("#standings .chip:not(.me):not(.awaited)")
    shell(site, _PUT.format(root=str(Path(__file__).parents[2]), parts=parts, racer=racer))
    page.reload()
    assert is_my_turn(page)


def hand_in(page, *lines):
    for line in (*lines, "done"):
        press(page, line)


def first_line(page, wanted):
    """The line of the first step on the table that starts as one of these does, in their order."""
    lines = page.locator(_LINES).evaluate_all("buttons => buttons.map(button => button.value)")
    return next(line for start in wanted for line in lines if line.startswith(start))
