"""A subscription belongs to one browser, and to the sign-in that made it."""

import pytest
from django.test import Client

from accounts import players
from accounts.auth import guests, private_links
from notifications import destinations
from notifications.models import Destination
from notifications.push import subscriptions


def endpoints():
    return list(Destination.objects.values_list("address", flat=True))


def another_browser(player):
    browser = Client()
    browser.force_login(player)
    return browser


def sign_in(browser, player):
    assert browser.post(private_links.link(player)).status_code == 302


def test_a_page_names_its_own_subscription_and_never_shows_the_endpoint(ada, push_service):
    phone = push_service.subscribe(ada.browser)
    assert f'data-device="{phone.digest}"' in ada.browser.get("/").text
    assert 'data-device=""' in another_browser(ada.player).get("/").text
    for path in ("/", "/notifications/", "/push/", "/profile/export.json"):
        text = ada.browser.get(path).text
        assert not any(secret in text for secret in phone.fields.values())


@pytest.mark.parametrize("path", ["/sign-out/", "/push/unsubscribe/"])
def test_leaving_ends_that_devices_subscription_and_no_other(ada, push_service, path):
    push_service.subscribe(ada.browser)
    laptop = push_service.subscribe(another_browser(ada.player))
    ada.browser.post(path)
    assert endpoints() == [laptop.endpoint]
    assert 'data-device=""' in ada.browser.get("/").text


@pytest.mark.parametrize("session_lost", [False, True])
def test_the_next_player_in_a_browser_ends_the_last_ones(ada, bea, push_service, session_lost):
    push_service.subscribe(ada.browser)
    if session_lost:
        del ada.browser.cookies["sessionid"]
    sign_in(ada.browser, bea.player)
    assert endpoints() == []
    assert ada.browser.get("/push/").json()["device"] == ""


def test_one_subscription_never_serves_two_players(ada, bea, push_service):
    shared = push_service.subscribe(ada.browser)
    bea.browser.post("/push/subscribe/", shared.fields)
    assert Destination.objects.get().owner == bea.player


def test_a_guest_subscribes_and_keeps_it_on_joining_an_account(ada, push_service):
    guest = players.get_or_create_verified("someone@guest.invalid", "Gus")
    browser = another_browser(guest)
    phone = push_service.subscribe(browser)
    guests.merge(guest, ada.player)
    sign_in(browser, ada.player)
    assert Destination.objects.get().owner == ada.player
    assert browser.get("/push/").json()["device"] == phone.digest


def test_a_new_private_link_ends_the_other_devices(ada, push_service):
    phone = push_service.subscribe(ada.browser)
    push_service.subscribe(another_browser(ada.player))
    ada.browser.post("/profile/", {"action": "replace_link"})
    assert endpoints() == [phone.endpoint]


def test_a_renewal_replaces_a_dead_subscription_and_keeps_its_choices(ada, push_service):
    push_service.subscribe(ada.browser)
    old = Destination.objects.get()
    Destination.objects.update(address="", keys={}, stopped_at=old.created_at, muted=["chat"])
    phone = push_service.subscribe(ada.browser, renewal="1")
    new = Destination.objects.get()
    assert (new.address, new.keys) == (phone.endpoint, phone.keys)
    assert (new.muted, new.stopped_at) == (["chat"], None)


def test_a_removed_device_is_not_renewed(ada, push_service):
    push_service.subscribe(ada.browser)
    destinations.remove(Destination.objects.all())
    push_service.subscribe(ada.browser, renewal="1")
    assert endpoints() == []
    assert ada.browser.get("/push/").json()["device"] == ""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"endpoint": "http://push.example/x"}, "not encrypted"),
        ({"endpoint": "https://inside.example/x"}, "private network"),
        ({"endpoint": "https://push.example/\0"}, "not a web address"),
        ({"endpoint": ""}, "not a web address"),
        ({"p256dh": "B" + "A" * 86}, "cannot read"),
        ({"auth": "c2hvcnQ"}, "cannot read"),
        ({"auth": "é"}, "cannot read"),
    ],
)
def test_a_bad_subscription_is_refused_with_its_cause(ada, push_service, internet, change, cause):
    internet.names["inside.example"] = ["192.168.1.9"]
    answer = ada.browser.post("/push/subscribe/", push_service.device("").fields | change)
    assert (answer.status_code, endpoints()) == (422, [])
    assert cause in answer.json()["error"]


@pytest.mark.parametrize(
    ("agent", "label"),
    [
        (
            "Mozilla/5.0 (Linux; Android 10; K) Chrome/130.0 Mobile Safari/537.36",
            "Chrome on Android",
        ),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/130.0 Safari/537.36 Edg/130.0", "Edge on Windows"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1", "iPhone"),
        ("", "A browser"),
    ],
)
def test_a_device_is_named_for_its_browser(agent, label):
    assert subscriptions.label(agent) == label
