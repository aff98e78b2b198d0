"""Whom the sign-in limit counts, behind each kind of way in."""

import pytest
from django.test import Client

from accounts import client_ip
from accounts.auth import owner
from operations.identity.models import Identity

pytestmark = pytest.mark.django_db
HOST = "play.test"
VISITOR, FORGED, CDN = "203.0.113.7", "198.51.100.1", "192.0.2.9"


@pytest.fixture(autouse=True)
def proxied(db, settings):
    Identity.objects.create()
    settings.RALLY_BASE_URL, settings.ALLOWED_HOSTS = f"https://{HOST}", [HOST, "localhost"]
    settings.RALLY_PROXIES, settings.RALLY_COUNT_PROXIES = 0, True


def counted_as(forwarded, caller="127.0.0.1"):
    headers = {"Host": HOST, "X-Forwarded-For": forwarded}
    page = Client().get("/sign-in/", headers=headers, REMOTE_ADDR=caller)
    return client_ip.network(page.wsgi_request)


def owner_visits(forwarded, **headers):
    headers = {"Host": HOST, "X-Forwarded-For": forwarded} | headers
    assert Client().get(owner.link().partition(HOST)[2], headers=headers).status_code == 302


def test_a_shared_tunnel_is_believed_once_the_owner_has_seen_it_add_an_entry():
    assert counted_as(FORGED) == "127.0.0.1"
    assert counted_as(FORGED) == "127.0.0.1"  # A visitor's own request teaches nothing.
    owner_visits("203.0.113.1")
    assert counted_as(f"{FORGED}, {VISITOR}") == VISITOR


@pytest.mark.parametrize("headers", [{}, {"Host": "localhost", "Referer": f"https://{HOST}/"}])
def test_a_way_in_that_adds_no_entry_stops_being_believed(settings, headers):
    settings.RALLY_PROXIES = 1
    assert counted_as(VISITOR) == VISITOR
    owner_visits("", **headers)
    assert counted_as(FORGED) == "127.0.0.1"


def test_two_proxies_are_counted_and_a_visit_on_localhost_changes_nothing():
    owner_visits(f"203.0.113.1, {CDN}")
    owner_visits("", Host="localhost")
    assert counted_as(f"{FORGED}, {VISITOR}, {CDN}") == VISITOR
    assert counted_as(FORGED) == "127.0.0.1"


def test_a_count_holds_only_for_its_address_and_for_a_proxy_nearby(settings):
    owner_visits("203.0.113.1")
    assert counted_as(VISITOR, caller="172.18.0.1") == VISITOR
    assert counted_as(FORGED, caller="::ffff:1.2.3.4") == "1.2.3.4"
    settings.RALLY_BASE_URL = "https://another.test"
    assert counted_as(FORGED) == "127.0.0.1"


@pytest.mark.parametrize(
    ("entry", "network"),
    [(f"{VISITOR}:443", VISITOR), ("[2001:db8::1]:443", "2001:db8::/64"), ("unknown", "127.0.0.1")],
)
def test_a_number_that_was_given_stands_whatever_form_an_entry_has(settings, entry, network):
    settings.RALLY_PROXIES, settings.RALLY_COUNT_PROXIES = 1, False
    owner_visits("")
    assert counted_as(entry) == network
