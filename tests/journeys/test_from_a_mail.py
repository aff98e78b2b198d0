"""The links in mail, followed on a phone."""

import re

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 720}
CLEO = "cleo@example.org"


def test_an_invitee_joins_by_link_and_comes_back_by_code(migrated_site, browser, mail_sink):
    site = migrated_site(EMAIL_URL=mail_sink.url)
    site.env["RALLY_BASE_URL"] = site.url.replace("127.0.0.1", "rally.test")
    site.start()

    def found_in(kind, pattern):
        mail = mail_sink.next(to=CLEO, kind=kind)
        return re.search(pattern, mail.get_body("plain").get_content())[0]

    seats = [{"player": "ada@example.org"}, {"player": CLEO}]
    site.api(site.add_player("ada@example.org", "Ada"), "POST", "games", {"seats": seats})
    phone = browser.new_page(viewport=PHONE)
    phone.goto(found_in("invitation", r"http\S+/join/\w+/"))
    phone.get_by_label("Your name").fill("Cleo")
    phone.get_by_role("button", name="Join the game").click()
    expect(phone.locator("#turn")).to_be_visible()

    other = browser.new_page(viewport=PHONE)
    other.goto(found_in("turn", r"http\S+/g/[\w-]+/"))
    expect(other.get_by_label("Email address")).to_have_value(CLEO)
    other.get_by_role("button", name="Mail me a code").click()
    other.get_by_label("Code").fill(found_in("account", r"\b[A-Z]{4}-[A-Z]{4}\b"))
    other.get_by_role("button", name="Sign in").click()
    expect(other.locator("#turn")).to_be_visible()
    assert other.url == phone.url
