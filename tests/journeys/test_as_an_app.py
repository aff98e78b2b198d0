"""The site as an app: turning notifications on, showing and opening one, and being offline.

Two parts of the browser are stood in for. Its push subscription is one with the service on
loopback, so that Chromium never calls a real one. And `chromium-headless-shell` has nowhere to
show a notification, so there the worker is given a list to show them in.
"""

import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, fits_the_screen, is_my_turn, settle, tap
from tests.support.push_service import PushService, encoded
from tests.support.racing import hand_in
from tests.support.servers import wait_for

_SUBSCRIPTIONS = """
Object.defineProperty(Notification, "permission", { get: () => "granted" });
PushManager.prototype.getSubscription = async () => {
  const held = JSON.parse(localStorage.getItem("held"));
  const unsubscribe = async () => localStorage.removeItem("held");
  return held && { ...held, toJSON: () => held, unsubscribe };
};
PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
  localStorage.setItem("held", JSON.stringify(await newSubscription([...applicationServerKey])));
  return this.getSubscription();
};
"""
_TRAY = """() => {
  navigator.setAppBadge = async (count) => (self.badge = count);
  if (Notification.permission === "granted") return;
  const shown = new Set();
  registration.showNotification = async (title, options) => {
    const one = { title, ...options, close: () => shown.delete(one) };
    shown.add(one);
  };
  registration.getNotifications = async ({ tag } = {}) =>
    [...shown].filter((one) => !tag || one.tag === tag);
}"""
_SHOWN = "async () => (await registration.getNotifications()).map((one) => one.title)"
# No protocol can tap a notification, so the worker is sent the event that a tap would send.
_TAP = """async () => {
  const [notification] = await registration.getNotifications();
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
}"""
_CACHED = """async () => {
  const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(stores.map((store) => store.keys()));
  return requests.flat().map(({ url }) => new URL(url).pathname).sort();
}"""


@pytest.fixture
def service():
    running = PushService()
    yield running
    running.stop()


def test_a_guest_is_notified_opens_the_game_goes_offline_and_signs_out(
    start_site, service, browser
):
    site = start_site(RALLY_WEBHOOK_HOSTS="127.0.0.1")
    host, devices, faults = site.visitor(), [], []
    host.get(site.owner_link)
    host.get("/new/")
    lobby = host.post("/new/", open_seats="1", bots="0", bot="random")
    table, path = lobby.url, urlsplit(lobby.url).path

    def new_subscription(site_key):
        devices.append(service.device(encoded(bytes(site_key))))
        return {"endpoint": devices[-1].endpoint, "keys": devices[-1].keys}

    page = browser.new_page(**PHONE, service_workers="allow", permissions=["notifications"])
    page.expose_function("newSubscription", new_subscription)
    page.add_init_script(_SUBSCRIPTIONS)
    page.on("pageerror", faults.append)
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", registrations.append)
    devtools.send("ServiceWorker.enable")

    page.goto(re.search(r"http\S+/join/\w+/", lobby.text)[0])
    page.get_by_label("Your name").fill("Gus")
    page.get_by_label("Your name").press("Enter")
    assert is_my_turn(page)
    tap(page.locator("#feedback .notice"))
    hand_in(page, "inventor tesla")
    tap(page.get_by_role("button", name="Notify me"))
    expect(page.locator(".push-offer")).to_contain_text("Notifications are on")
    assert fits_the_screen(page)

    # The browser loses its subscription, and the next page makes another.
    page.evaluate("localStorage.clear()")
    with page.expect_response("**/push/subscribe/"):
        page.goto(f"{site.url}/notifications/")
    tap(page.get_by_role("button", name="Test Chrome"))
    [test] = wait_for(lambda: devices[1].messages, "the push")
    assert not devices[0].accepted

    [worker] = page.context.service_workers
    worker.evaluate(_TRAY)
    target = {
        "origin": site.url,
        "registrationId": registrations[-1]["registrations"][0]["registrationId"],
    }
    for count, title in enumerate([test["title"], "Your move"], 1):
        about_game = {"title": title, "path": path, "tag": "a", "waiting": count}
        data = json.dumps(test | about_game)
        devtools.send("ServiceWorker.deliverPushMessage", target | {"data": data})
        wait_for(lambda count=count: worker.evaluate("self.badge") == count, "the badge")
        assert worker.evaluate(_SHOWN) == [title]
    worker.evaluate(_TAP)
    page.wait_for_url(table)
    settle(page)
    assert (worker.evaluate(_SHOWN), page.context.pages) == ([], [page])

    page.goto(f"{site.url}/sign-out/")
    tap(page.get_by_role("button", name="Sign out"))
    page.wait_for_url(f"{site.url}/")
    wait_for(lambda: page.evaluate("localStorage.length") == 0, "the subscription to end")

    site.kill()
    page.goto(table)
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.locator(".masthead")).to_have_css("display", "flex")
    assert worker.evaluate(_CACHED) == ["/offline/", "/static/cog.svg", "/static/css/site.css"]
    assert not faults
