import re

import pytest
from django.test import Client

from mailroom import links
from mailroom.consent import opt_outs
from mailroom.inbound import inbox
from mailroom.outbound import outbox
from mailroom.outbound.letters import Letter
from tests.mailroom.mails import ADA, delivered, post, raw_mail


@pytest.fixture
def send(worker):
    def send(cause, topic="games"):
        post(cause, facts={"topic": topic, "subject": cause})
        worker.run()
        return delivered()[-1]

    return send


@pytest.fixture(autouse=True)
def https(settings):
    settings.RALLY_BASE_URL = "https://testserver"


def ways_out(mail):
    return re.findall(r"<(?:mailto:)?([^?>]+)", mail["List-Unsubscribe"])


def subjects():
    return [mail["Subject"] for mail in delivered()]


def test_one_click_stops_that_topic_only_and_finishes_its_mail_unsent(send):
    first = send("first")
    assert first["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    mail_client = Client(enforce_csrf_checks=True)
    answer = mail_client.post(ways_out(first)[0], {"List-Unsubscribe": "One-Click"})
    assert answer.status_code == 200
    send("second")
    send("invited", "invitations")
    code = send("code", "")
    assert subjects() == ["first", "invited", "code"]
    assert outbox.finished_at("second") is not None
    assert code["List-Unsubscribe"] is None


def test_one_click_is_not_offered_over_plain_http(send, settings):
    settings.RALLY_BASE_URL = "http://play.test"
    mail = send("first")
    assert (mail["List-Unsubscribe-Post"], "http" in mail["List-Unsubscribe"]) == (None, False)
    assert "http://play.test/unsubscribe/" in mail.get_body(["plain"]).get_content()


def test_opening_the_link_changes_nothing_and_the_page_leads_back(send, client):
    url = ways_out(send("first"))[0]
    client.head(url)
    assert ">Unsubscribe</button>" in client.get(url).text
    assert not opt_outs.is_stopped(ADA, "games")
    assert 'name="resume"' in client.post(url).text
    client.get(url, {"resume": "yes"})
    assert opt_outs.is_stopped(ADA.upper(), "games")
    client.post(url, {"resume": "yes"})
    assert send("second")["Subject"] == "second"


def test_a_link_that_was_cut_short_says_so(send, client):
    url = ways_out(send("first"))[0]
    answer = client.post(f"{url[:-3]}/")
    assert (answer.status_code, opt_outs.is_stopped(ADA, "games")) == (404, False)
    assert "latest mail" in answer.text


def test_both_parts_end_with_the_link(worker):
    letter = Letter(subject="Turn", template="mailroom/notice", context={"text": ""}, topic="games")
    outbox.register("note", lambda row: letter)
    post()
    worker.run()
    (mail,) = delivered()
    for part in ("plain", "html"):
        assert ways_out(mail)[0] in mail.get_body([part]).get_content()


def test_a_site_that_nobody_can_reach_is_left_and_rejoined_by_mail(send, worker, monkeypatch):
    def write(body, **headers):
        inbox.receive(raw_mail(body, **headers), recipients=[address], sender=ADA)
        worker.run()

    monkeypatch.setattr(links, "base_url", lambda: "")
    first = send("first")
    (address,) = ways_out(first)
    assert f"write to {address}" in first.get_body(["plain"]).get_content()
    write("", Subject="unsubscribe", Auto_Submitted="auto-replied")
    write("I am away, and will\nresume\non Monday", Subject="Automatic reply")
    assert opt_outs.is_stopped(ADA, "games")
    assert delivered()[-1]["Reply-To"] == address
    write("Resume.")
    send("second")
    assert subjects() == ["first", "No more mail about your games", "Mail is back on", "second"]


@pytest.mark.parametrize("topic", ["", "news"])
def test_only_a_known_topic_can_be_stopped(db, topic):
    with pytest.raises(ValueError, match="games, invitations"):
        opt_outs.stop(ADA, topic)
