"""Chromium, and ways to act on a page. A pytest plugin."""

import shutil

import pytest

BUTTONS = "#turn button[form=orders]:visible:not(#guide button)"


def press(page, line):
    table = page.locator("#table")
    phase, revision = (table.get_attribute(f"data-{name}") for name in ("phase", "revision"))
    page.locator(f'{BUTTONS}[value="{line}"]').first.click()
    page.wait_for_selector(f'#table:not([data-phase="{phase}"][data-revision="{revision}"])')


@pytest.fixture
def browser():
    """One for each test: Django refuses its database while Playwright's event loop runs."""
    from playwright.sync_api import sync_playwright

    # The shell is the same engine without a browser's windows, which take seconds to draw unseen.
    programs = ("chromium-headless-shell", "chromium", "chromium-browser")
    chromium = next(filter(None, map(shutil.which, programs)), None)
    if not chromium:
        pytest.skip("Chromium is not installed (no chromium on the PATH)")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    names = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic", *quiet, *names]
        )
        yield browser
        browser.close()
