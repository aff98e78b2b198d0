"""Names are looked up in a stub, and nothing but the test's own servers can be connected to."""

import logging
import ssl
import threading
import traceback
from datetime import UTC, datetime

import pytest
from django.core.exceptions import ImproperlyConfigured

from notifications import guard
from notifications.guard import Cause, tls_context
from rally.config import environment
from tests.support.internet import DRIP, HANG, Reply

pytestmark = pytest.mark.usefixtures("internet")
URL = "https://hooks.example/Sesame?x=Sesame"


@pytest.fixture
def server(internet):
    return internet.host("hooks.example")


def fails(url, kind):
    with pytest.raises(kind) as caught:
        guard.post(url, b"{}", {})
    assert caught.value.__context__ is None
    assert "Sesame" not in "".join(traceback.format_exception(caught.value))
    return caught.value.cause


def test_a_public_https_host_is_reached_with_one_lookup_and_no_log(
    internet, server, caplog, monkeypatch
):
    proxy = internet.local()
    for name in ("https_proxy", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.origin)
    caplog.set_level(logging.DEBUG)
    server.script.append(Reply(201, b"ok"))
    assert guard.post(URL + "é#top", b"{}", {"TTL": "60"}) == guard.Answer(201, None, b"ok")
    [request] = server.requests
    assert (request.path, request.body) == ("/Sesame?x=Sesame%C3%A9", b"{}")
    assert (request.headers["Host"], request.headers["TTL"]) == ("hooks.example", "60")
    assert (internet.lookups, proxy.requests, caplog.text) == (["hooks.example"], [], "")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1"),
        *("100.64.0.1", "192.0.0.8", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
        *("::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff02::1", "2001::1", "::10.0.0.1"),
        *("::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::"),
    ],
)
def test_a_private_address_is_refused_by_number_by_name_and_among_public_ones(internet, address):
    internet.names = {"one.example": [address], "mixed.example": ["11.0.0.1", address]}
    for host in (f"[{address}]" if ":" in address else address, *internet.names):
        assert fails(f"https://{host}/Sesame", guard.Refused) == Cause.PRIVATE
        with pytest.raises(guard.Refused, match=r"private network.*RALLY_WEBHOOK_HOSTS"):
            guard.check(f"https://{host}/")


def test_public_addresses_of_both_families_are_known():
    assert all(map(guard.is_public, ["11.0.0.1", "2a00::1", "64:ff9b::11.0.0.1"]))


@pytest.mark.parametrize(
    ("cause", "urls"),
    [
        (Cause.PRIVATE, ["https://LOCALHOST./", "http://a.localhost/", "https://2130706433/"]),
        (Cause.PRIVATE, ["https://0x7f.1/", "https://0177.0.0.1/", "https://１２７。0。0。1/"]),
        (Cause.NOT_HTTPS, ["http://hooks.example/"]),
        (Cause.HAS_LOGIN, ["https://a:Sesame@hooks.example/", "https://@hooks.example/"]),
        (Cause.MALFORMED, ["", "Sesame", "file:///Sesame", "https://", "https://a..b/"]),
        (Cause.MALFORMED, ["https://a:Sesame/", "https://a:0/", "https://[Sesame/", URL * 99]),
        (Cause.MALFORMED, [URL + "\r\nX: y", URL + " x", URL + "\0", "https://a\\@b/"]),
    ],
)
def test_a_refusal_names_its_cause(cause, urls):
    assert [fails(url, guard.Refused) for url in urls] == [cause] * len(urls)


def test_a_name_that_turns_private_is_refused_at_the_next_connection(internet, server):
    guard.check(URL)
    guard.post(URL, b"", {})
    internet.names["hooks.example"] = ["127.0.0.1"]
    assert fails(URL, guard.Refused) == Cause.PRIVATE
    assert len(server.requests) == 1


def test_a_redirect_is_not_followed(internet, server):
    other = internet.host("other.example")
    server.script.append(Reply(307, headers={"Location": other.origin}))
    assert fails(URL, guard.Refused) == Cause.REDIRECT
    assert not other.requests


def test_the_setting_exempts_a_host_or_one_of_its_ports(internet, settings, monkeypatch):
    first, second = internet.local(), internet.local()
    internet.names["club.lan"] = ["127.0.0.1"]
    assert fails(first.origin, guard.Refused) == Cause.PRIVATE
    monkeypatch.setenv("HOSTS", f" Club.LAN. ,127.0.0.1:{first.port}, ::1,[fd00::1]:80,")
    settings.RALLY_WEBHOOK_HOSTS = environment.hosts("HOSTS")
    assert {("::1", None), ("fd00::1", 80)} < settings.RALLY_WEBHOOK_HOSTS
    assert guard.post(first.origin, b"", {}).status == 200
    assert guard.post(f"http://club.lan:{second.port}", b"", {}).status == 200
    assert fails(second.origin, guard.Refused) == Cause.PRIVATE
    assert fails("http://sub.club.lan", guard.Refused) == Cause.NOT_HTTPS


@pytest.mark.parametrize("value", ["https://club.lan/Sesame", "*.lan", "a b", "club.lan:x"])
def test_a_bad_setting_says_how_to_write_it(monkeypatch, value):
    monkeypatch.setenv("HOSTS", value)
    with pytest.raises(ImproperlyConfigured, match="separated by commas") as caught:
        environment.hosts("HOSTS")
    assert "Sesame" not in str(caught.value)


def test_a_certificate_must_be_for_the_host(internet):
    server = internet.host("hooks.example", certified_as="other.example")
    assert fails(URL, guard.Unreachable) == Cause.BAD_CERTIFICATE
    assert not server.requests
    assert (tls_context().verify_mode, tls_context().check_hostname) == (ssl.CERT_REQUIRED, True)


def test_a_host_that_is_not_found_may_be_saved_and_fails_when_used():
    guard.check(URL)
    assert fails(URL, guard.Unreachable) == Cause.NOT_FOUND


def test_a_hosts_next_address_is_tried(internet, server):
    dead = internet.host("dead.example")
    dead.stop()
    internet.names["hooks.example"][:0] = internet.names["dead.example"]
    assert guard.post(URL, b"", {}).status == 200
    assert fails(dead.origin, guard.Unreachable) == Cause.NO_CONNECTION


@pytest.mark.parametrize("slowness", [HANG, DRIP, "lookup"])
def test_the_whole_request_has_a_time_limit(internet, server, monkeypatch, slowness):
    monkeypatch.setattr(guard, "SECONDS", 0.2)
    server.always, over = slowness, threading.Event()
    if slowness == "lookup":
        internet.names["hooks.example"] = lambda: over.wait() and []
    assert fails(URL, guard.Unreachable) == Cause.TIMED_OUT
    over.set()


def test_only_the_start_of_an_answer_is_read(server):
    chunked = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n-1\r\n"
    server.script += [Reply(200, b"x" * 10**6), chunked + b"x" * 10**6, b"Sesame\r\n"]
    assert len(guard.post(URL, b"", {}).body) == guard.LONGEST_ANSWER
    assert len(guard.post(URL, b"", {}).body) <= guard.LONGEST_ANSWER
    assert fails(URL, guard.Unreachable) == Cause.NO_CONNECTION


def test_retry_after_is_seconds_or_a_date(server, time_machine):
    time_machine.move_to(datetime(2030, 1, 1, tzinfo=UTC), tick=False)
    waits = {"7": 7, "0.5": 0.5, "Tue, 01 Jan 2030 00:02:00 GMT": 120, "inf": guard.LONGEST_WAIT}
    for header, seconds in (waits | dict.fromkeys(["soon", "nan", "-1"])).items():
        server.script.append(Reply(429, headers={"Retry-After": header}))
        assert guard.post(URL, b"", {}).retry_after == seconds
