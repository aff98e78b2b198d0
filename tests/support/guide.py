"""Play in a browser by tapping only what the guide points at."""

from tests.support.browser import settle, tap

_MOMENT = """() => {
  const { phase, revision } = document.getElementById("table").dataset;
  const lesson = document.querySelector("#guide [name=lesson]")?.value;
  return [phase, revision, lesson, document.querySelector(".w-bench")?.dataset.sketch].join();
}"""


def follow_pointer(page):
    """Tap it, and wait for whatever that asks of the site."""
    pointed = page.locator(".pointed")
    before, was = page.evaluate(_MOMENT), pointed.element_handle()
    page.evaluate("delete document.documentElement.dataset.guarded")  # It is no double tap.
    tap(pointed)
    page.wait_for_function(
        f"([was, before]) => !was.matches('#table .pointed') || ({_MOMENT})() !== before",
        arg=[was, before],
    )
    settle(page)
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
