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

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}

_NOTE_LOAD = "addEventListener('load', () => document.documentElement.dataset.loaded = '')"
_NOTE_TAPS = "addEventListener('pointerdown', (event) => (window.lastTap = event), true)"
# The page ignores a tap that comes soon after another and near it. A hidden control may land there.
_MIGHT_BE_A_SLIP = """control => {
  const box = control.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (!window.lastTap || !control.contains(document.elementFromPoint(x, y))) return true;
  return Math.hypot(x - lastTap.clientX, y - lastTap.clientY) < 60;
}"""
# Polls are not waited for, since on a slow site one may always be in flight.
_BUSY = (
    "html:not([data-loaded]), "
    "html:has(.htmx-added, .htmx-settling, .htmx-request:not(#poller, [hx-trigger*=every]))"
)
_POSITION = """() => {
  const { phase, revision } = document.getElementById("table").dataset;
  return `[data-phase="${phase}"][data-revision="${revision}"]`;
}"""


class Browser:
    def __init__(self, chromium):
        self._chromium = chromium

    def new_page(self, **options):
        """A page with its own cookies, as on another device."""
        # `page.route` does not see what a service worker fetches, and starting one takes time.
        page = self._chromium.new_page(**{"service_workers": "block"} | options)
        page.context.set_default_timeout(PATIENCE * 1000)
        if options.get("java_script_enabled", True):
            page.add_init_script(_NOTE_LOAD)
            page.add_init_script(_NOTE_TAPS)
            # Playwright waits for a handled locator to go before each action.
            page.add_locator_handler(page.locator(_BUSY), lambda: None)
        return page


def settle(page):
    """Wait until a page with JavaScript is ready."""
    page.locator(_BUSY).wait_for(state="detached")


def sign_in_as_owner(page, site):
    """Follow the owner's link, and give the name that a new game or event would ask for."""
    page.goto(site.owner_link)
    page.get_by_label("Your name").fill("Olive")
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()


def is_my_turn(page):
    """Wait for the player's next turn, or for the end of the game."""
    shown = page.wait_for_selector("#turn, #result").get_attribute("id")
    settle(page)
    return shown == "turn"


def tap(control, *, twice=False):
    """A finger's tap, or a click with no touch screen. `twice` is a double tap."""
    page = control.page
    if not page.evaluate("navigator.maxTouchPoints"):
        control.click(click_count=1 + twice)
        return
    if control.evaluate(_MIGHT_BE_A_SLIP):
        page.locator("html[data-guarded]").wait_for(state="detached")
    control.tap(trial=twice)
    if twice:
        box = control.bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def send(button, *, twice=False):
    """Tap a button that sends orders, and wait for the table that answers them."""
    before = button.evaluate(_POSITION)
    tap(button, twice=twice)
    # A finished game keeps its last phase, and is at revision 0 again.
    button.page.wait_for_selector(f"#table:not({before}), #result")
    settle(button.page)


def press(page, line, *, twice=False):
    """Play the step with this line, from its piece's tray if that is where it is."""
    steps = page.locator(f'button[form=orders][value="{line}"]')
    steps.first.wait_for(state="attached")
    if not steps.locator("visible=true").count():
        tray = steps.first.evaluate("step => step.closest('[popover]').id")
        tap(page.locator(f'[popovertarget="{tray}"]:visible').first, twice=twice)
    send(steps.locator("visible=true").first, twice=twice)


def open_sheet(page, name):
    if not page.locator(f"#tab-{name}").count():
        open_sheet(page, "menu")
        tap(page.locator(f'.shortcuts [href="?sheet={name}"]'))
    elif not page.locator(f"#sheet-{name}").is_visible():
        tap(page.locator(f"#tab-{name}"))
    page.wait_for_selector(f"#sheet-{name}")
    settle(page)


def fits_the_screen(page):
    return page.evaluate(
        """() => {
          const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
          return scrollWidth <= clientWidth && scrollHeight <= clientHeight && !scrollY;
        }"""
    )


def reload_until(page, selector, text):
    """For a page that does not poll."""

    def shown():
        page.wait_for_load_state()
        if text in page.inner_text(selector):
            return True
        page.reload()
        return False

    wait_for(shown, f"the page to show {text!r}")


def launch(playwright):
    # The shell is the same engine without a browser's windows, which take seconds to draw unseen.
    programs = ("chromium-headless-shell", "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, programs)), None)
    if not program:
        pytest.skip("Chromium is not installed (no chromium on the PATH)")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    names = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(
        executable_path=program, args=["--disable-gpu", "--disable-quic", *quiet, *names]
    )


@pytest.fixture
def browser():
    """One for each test: Django refuses its database while Playwright's event loop runs."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield Browser(chromium)
        chromium.close()
