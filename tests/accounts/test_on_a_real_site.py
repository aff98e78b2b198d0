import re

from playwright.sync_api import expect

from tests.support.servers import wait_for

CODE = re.compile(r"\b[A-Z]{4}-[A-Z]{4}\b")


def test_a_newcomer_joins_with_a_code_that_came_over_smtp(start_site, mail_sink, browser):
    site = start_site(EMAIL_URL=mail_sink.url)
    page = browser.new_page()
    page.goto(f"{site.url}/profile/")
    page.get_by_label("Email address").fill("Ada@example.org")
    page.get_by_role("button", name="Mail me a code").click()

    mail = mail_sink.next(to="ada@example.org", kind="account")
    code = CODE.search(mail.get_body("plain").get_content())[0]
    assert code in mail.get_body("html").get_content()
    page.get_by_label("Code").fill(code.lower())
    page.get_by_role("button", name="Sign in").click()
    page.get_by_label("Name").fill("Countess")
    page.get_by_role("button", name="Continue").click()

    expect(page).to_have_url(f"{site.url}/profile/")
    expect(page.get_by_label("Name")).to_have_value("Countess")


def test_the_owner_takes_a_second_seat_with_a_code_from_the_local_mailbox(site):
    owner = site.visitor()
    owner.get(site.owner_link)
    owner.post("/sign-out/", keep_mailbox="")
    code_page = owner.post("/sign-in/", email="bob@example.org").text
    mailbox = re.search(r'<a href="([^"]+)" target="_blank">your local mailbox', code_page)[1]

    letter = wait_for(lambda: re.search(rf"{mailbox}\d+/", owner.get(mailbox).text), "the mail")[0]
    owner.post("/sign-in/code/", code=CODE.search(owner.get(letter).text)[0])

    assert "bob@example.org" in owner.get("/profile/").text
    assert owner.get(letter).status == 200
    assert site.visitor().get(letter).status != 200
