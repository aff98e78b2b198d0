"""`rally serve --share`, with friends in Chromium. Every `.test` name leads to loopback."""

import re
import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from accounts.auth import codes
from tests.support.proxy import Tunnel
from tests.support.racing import hand_in
from tests.support.servers import free_port


@pytest.fixture
def behind_tunnel(migrated_site, tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("OpenSSL is not installed (no openssl on the PATH)")
    with ExitStack() as cleanup:

        def start(*, keep_host, **env):
            site = migrated_site(**env)
            tunnel = Tunnel(tmp_path, int(site.env["RALLY_PORT"]), keep_host=keep_host)
            cleanup.enter_context(closing(tunnel))
            url = f"https://tunnel.test:{tunnel.port}"
            return site.start("--share", url), url

        yield start


@pytest.fixture
def device(browser):
    return lambda **options: browser.new_page(ignore_https_errors=True, **options)


def host_a_game(site, page):
    """The owner makes a game with one open seat, and copies its link."""
    page.goto(site.owner_link)
    page.get_by_role("link", name="Profile").click()
    page.get_by_role("button", name="Make a token").click()
    seats = [{"player": "owner@rally.invalid"}, {}]
    site.api(page.inner_text("#new-token"), "POST", "games", {"seats": seats, "public": False})
    page.get_by_role("link", name="My games").click()
    page.locator(".game-line").click()
    return page.input_value("#link")


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join the game").click()
    expect(page.locator("#turn")).to_be_visible()


def test_through_a_tunnel_with_no_mail_a_friend_joins_plays_and_changes_device(
    behind_tunnel, device
):
    site, url = behind_tunnel(keep_host=False)
    owner, phone, laptop = device(), device(timezone_id="Asia/Tokyo"), device()
    link = host_a_game(site, owner)
    assert link.startswith(f"{url}/join/")
    join(phone, link, "Bea")
    expect(owner.locator("#turn")).to_be_visible()
    for page, inventor in ((phone, "curie"), (owner, "tesla")):
        hand_in(page, f"inventor {inventor}")
    expect(phone.locator("h1")).to_contain_text("pick 1")
    assert next(c for c in phone.context.cookies() if c["name"] == "sessionid")["secure"]

    # The site sees a loopback peer and a local Host header for both of them.
    assert [page.goto(f"{url}/mailbox/").status for page in (owner, phone)] == [200, 403]

    phone.goto(f"{url}/notifications/")
    expect(phone.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    phone.goto(f"{url}/profile/")
    laptop.goto(link)
    laptop.get_by_role("main").get_by_role("link", name="Sign in").click()
    laptop.get_by_label("Your private link").fill(phone.inner_text("#private-link"))
    laptop.get_by_role("button", name="Continue").click()
    laptop.get_by_role("button", name="Sign in as Bea").click()
    expect(laptop.locator("h1")).to_contain_text("pick 1")


def test_through_a_tunnel_a_guest_adds_an_address_and_mail_links_to_the_tunnel(
    behind_tunnel, device, mail_sink
):
    site, url = behind_tunnel(keep_host=True, EMAIL_URL=mail_sink.url)
    friend = device(java_script_enabled=False)
    join(friend, host_a_game(site, device()), "Bea")
    friend.get_by_role("link", name="My games").click()
    friend.get_by_role("link", name="Profile").click()
    friend.get_by_label("Add an address").fill("bea@example.org")
    friend.get_by_role("button", name="Mail it a code").click()
    mail = mail_sink.next(to="bea@example.org", kind="account").get_body("plain").get_content()
    friend.get_by_label("Code").fill(re.search(r"\b[A-Z]{4}-[A-Z]{4}\b", mail)[0])
    friend.get_by_role("button", name="Add address").click()
    friend.get_by_role("link", name="Notifications", exact=True).click()
    friend.get_by_label("Time zone").fill("lisbon")
    friend.get_by_role("button", name="Save times").click()
    expect(friend.get_by_label("Time zone")).to_have_value("Europe/Lisbon")

    seats = [{"player": "ada@example.org"}, {"player": "bea@example.org"}]
    site.api(site.add_player("ada@example.org", "Ada"), "POST", "games", {"seats": seats})
    invitation = mail_sink.next(to="bea@example.org", kind="invitation")
    friend.goto(re.search(rf"{url}/join/\w+/", invitation.get_body("plain").get_content())[0])
    expect(friend.get_by_role("button", name="Join as Bea")).to_be_visible()


def test_behind_a_proxy_each_visitor_has_a_limit_of_their_own(migrated_site):
    site = migrated_site().start("--share", "http://proxy.test")
    assert f"must lead to {site.url}" in site.log()
    proxy, token = site.visitor(), "a" * 32
    # The owner's visit shows the site that this proxy names its callers.
    link = site.owner_link.removeprefix("http://proxy.test")
    site.visitor().request("GET", link, headers={"X-Forwarded-For": "127.0.0.9"})

    def ask_for_code(number, forwarded_for):
        headers = {"X-Forwarded-For": forwarded_for, "Cookie": f"csrftoken={token}"}
        body = f"csrfmiddlewaretoken={token}&email={number}@example.org".encode()
        return proxy.request("POST", "/sign-in/", body, headers).status

    # A proxy adds the real address after whatever the visitor claimed.
    asked = [ask_for_code(n, f"127.0.1.{n}, 127.0.0.2") for n in range(codes.CODES_PER_VISITOR + 1)]
    assert asked[-2:] == [200, 429]
    assert ask_for_code(0, "127.0.0.3") == 200


def test_on_a_network_the_pages_open_to_friends_and_the_mail_receiver_does_not(
    migrated_site, device
):
    port = free_port()
    site = migrated_site(RALLY_PORT=None).start("--share", f"laptop.test:{port}")
    site.url = f"http://127.0.0.1:{port}"
    link = host_a_game(site, device())
    assert link.startswith(f"http://laptop.test:{port}/join/")
    join(device(), link, "Bea")
    assert "SMTP on 127.0.0.1" in site.log()
    assert site.visitor().request("GET", "/", headers={"Host": "other.test"}).status == 400
    second_copy = site.rally("serve", "--share", f"laptop.test:{port}")
    assert "set the port in --share to a free port" in second_copy.stderr
