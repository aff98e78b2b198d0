"""Chromium, and ways to act on a page that hold on a busy machine. A pytest plugin.

A page can be seen before it is ready: its scripts are deferred, and htmx wires up new content a
moment after showing it. Each click, fill and `expect` here first waits for the page to be ready.
Key presses and plain reads such as `count()` do not, so call `settle` before them.

A game's lobby reloads itself when the game starts. Wait for that, and do not race it with `goto` or
`reload`.
"""

import shutil

import pytest

from tests.support.servers import PATIENCE, wait_for

BUTTONS = "#turn button[form=orders]:visible:not(#guide button)"

_NOTE_LOAD = "addEventListener('load', () => document.documentElement.dataset.loaded = '')"
# Polls are not waited for, since on a slow site one may always be in flight.
_BUSY = (
    "html:not([data-loaded]), "
    "html:has(.htmx-added, .htmx-settling, .htmx-request:not([hx-trigger*=every]))"
)
_POSITION = """element => {
  const { phase, revision } = element.closest("#table").dataset;
  return `[data-phase="${phase}"][data-revision="${revision}"]`;
}"""


class Browser:
    def __init__(self, chromium):
        self._chromium = chromium

    def new_page(self, **options):
        """A page with its own cookies, as on another device."""
        page = self._chromium.new_page(**options)
        page.context.set_default_timeout(PATIENCE * 1000)
        if options.get("java_script_enabled", True):
            page.add_init_script(_NOTE_LOAD)
            # Playwright waits for a handled locator to go before each action.
            page.add_locator_handler(page.locator(_BUSY), lambda: None)
        return page


def settle(page):
    """Wait until a page with JavaScript is ready."""
    page.locator(_BUSY).wait_for(state="detached")


def is_my_turn(page):
    """Wait for the player's next turn, or for the end of the game."""
    shown = page.wait_for_selector("#turn, #result").get_attribute("id")
    settle(page)
    return shown == "turn"


def send(button):
    """Click a button that sends orders, and wait for the table that answers them."""
    before = button.evaluate(_POSITION)
    button.click()
    button.page.wait_for_selector(f"#table:not({before})")
    settle(button.page)


def press(page, line):
    send(page.locator(f'{BUTTONS}[value="{line}"]').first)


def reload_until(page, selector, text):
    """For a page that does not poll."""

    def shown():
        page.wait_for_load_state()
        if text in page.inner_text(selector):
            return True
        page.reload()
        return False

    wait_for(shown, f"the page to show {text!r}")


@pytest.fixture
def browser():
    """One for each test: Django refuses its database while Playwright's event loop runs."""
    from playwright.sync_api import expect, sync_playwright

    # The shell is the same engine without a browser's windows, which take seconds to draw unseen.
    programs = ("chromium-headless-shell", "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, programs)), None)
    if not program:
        pytest.skip("Chromium is not installed (no chromium on the PATH)")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    names = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic", *quiet, *names]
        )
        yield Browser(chromium)
        chromium.close()
