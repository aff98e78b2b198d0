import pytest
from django.urls import reverse

from mailroom import tokens
from mailroom.inbound import inbox
from mailroom.local import views
from mailroom.models import IncomingMail, LocalMail
from tests.mailroom.mails import ADA, issue, post

POLL = {"HX-Request": "true"}


@pytest.fixture
def owner(client, worker):
    session = client.session
    session["rally_owner"] = True
    session.save()
    return client


@pytest.fixture
def turn(worker):
    post("turn", facts={"reply_token": issue(), "subject": "Your pick", "words": "sell c"})
    worker.run()
    return reverse("mailbox_mail", args=[LocalMail.objects.get().pk])


def subjects(response):
    return [mail.subject for mail in response.context["page"]]


def test_without_the_owners_link_even_staff_are_told_how_to_get_in(client, turn, django_user_model):
    client.force_login(django_user_model.objects.create(is_staff=True, is_superuser=True))
    for url in (reverse("mailbox"), turn, reverse("mailbox_answer", args=[1, 1])):
        response = client.get(url)
        assert response.status_code == 403
        assert "rally serve" in response.text
        assert "Your pick" not in response.text
    assert client.post(turn, {"words": "attach b"}).status_code == 403
    assert client.get(turn, headers=POLL)["HX-Refresh"] == "true"
    assert not IncomingMail.objects.exists()


def test_there_is_no_mailbox_when_a_mail_server_is_set(owner, turn, settings):
    settings.RALLY_LOCAL_MAILBOX = False
    assert [owner.get(url).status_code for url in (reverse("mailbox"), turn)] == [404, 404]


def test_mail_is_listed_newest_first_in_pages_and_by_recipient(owner, worker, monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 2)
    for subject, to in [("1", ADA), ("2", "bob+games@example.com"), ("3", ADA)]:
        post(subject, to, facts={"subject": subject})
    worker.run()
    url = reverse("mailbox")
    assert subjects(owner.get(url)) == ["3", "2"]
    assert subjects(owner.get(url, {"page": 2})) == ["1"]
    assert subjects(owner.get(url, {"to": "Bob+games@example.com"})) == ["2"]
    assert subjects(owner.get(url, {"to": "\0nobody", "page": "x"})) == []


@pytest.mark.parametrize("page", ["list", "mail"])
def test_a_poll_changes_the_page_only_when_mail_has_come(owner, worker, turn, page):
    url = reverse("mailbox") if page == "list" else turn
    seen = {"count": owner.get(url).context["count"]}
    assert owner.get(url, seen, headers=POLL).status_code == 204
    post("next", facts={"subject": "Round 2"})
    worker.run()
    fragment = owner.get(url, seen, headers=POLL).text
    assert "Round 2" in fragment
    assert "<html" not in fragment


def test_a_mails_html_stays_inside_a_frame_that_runs_no_script(owner, turn):
    page = owner.get(turn).text
    assert 'sandbox="allow-top-navigation-by-user-activation"' in page
    assert "&lt;p&gt;sell c&lt;/p&gt;" in page
    assert "<p>sell c" not in page


def test_a_reply_goes_through_the_reader_as_the_recipient(owner, worker, turn, replies):
    owner.post(turn, {"words": "attach b\r\nsay café"})
    assert b"> sell c" in bytes(IncomingMail.objects.get().raw)
    worker.run()
    assert [(reply.sender, reply.text) for reply in replies] == [(ADA, "attach b\nsay café")]


def test_after_a_reply_the_answer_opens_by_itself(owner, worker, turn):
    def answer(reply):
        post("rival", "bob@example.com")
        post("receipt", facts={"subject": "Got it"})

    inbox.register("note", answer)
    waiting = owner.post(turn, {"words": "attach b"}).url
    assert "Waiting for the answer" in owner.get(waiting).text
    worker.run()
    assert "<h1>Got it</h1>" in owner.get(owner.get(waiting, headers=POLL)["HX-Redirect"]).text


def test_the_wait_says_so_when_a_reply_was_read_but_not_answered(owner, turn, replies, sweep_after):
    waiting = owner.post(turn, {"words": "attach b"}).url
    sweep_after(minutes=1)
    assert "no answer has been sent" in owner.get(waiting, headers=POLL).text


def test_an_empty_reply_is_not_sent(owner, turn):
    assert "The reply is empty" in owner.post(turn, {"words": " "}).text
    assert not IncomingMail.objects.exists()


def test_a_reply_to_a_dead_address_says_so_and_keeps_the_words(owner, turn):
    tokens.revoke(kind="note", target="seat:1")
    page = owner.post(turn, {"words": "attach b"}).text
    assert "no longer in use" in page
    assert "attach b</textarea>" in page
