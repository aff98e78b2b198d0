"""Real mail from a site that only its own machine can open."""

import re

import pytest
from django.conf import settings as django_settings

from mailroom import links
from tests.support.replying import html_of, text_of


@pytest.mark.parametrize(
    ("url", "kept"),
    [
        ("http://127.0.0.1:8000", False),
        ("http://localhost:8000", False),
        ("http://[::1]:8000", False),
        ("http://rally.localhost", False),
        ("http://192.168.1.20:8000", True),
    ],
)
def test_a_loopback_address_is_kept_only_for_the_mailbox_page(settings, url, kept):
    settings.RALLY_BASE_URL = url
    assert links.base_url() == url
    settings.RALLY_LOCAL_MAILBOX = False
    assert links.base_url() == (url if kept else "")


def test_invitations_turns_and_digests_then_link_only_to_replies(ada, bea, monkeypatch):
    monkeypatch.setattr(links, "base_url", lambda: "")
    ada.host(bea)
    for _ in range(2):
        ada.host("random")
    ada.reply("games")
    mails = [*ada.mails(), *bea.mails()]
    assert {"invitation", "turn", "digest"} <= {mail["X-Rally-Kind"] for mail in mails}
    for mail in mails:
        assert set(re.findall(r'href="([^:"]*)', html_of(mail))) == {"mailto"}
        assert not re.search(r"http|/g/|/join/|on the site", text_of(mail), re.IGNORECASE)


def test_every_template_checks_that_there_is_an_address_before_it_links():
    for path in django_settings.TEMPLATES[0]["DIRS"][0].rglob("*.*"):
        text = path.read_text()
        assert text.count("{{ base_url }}") <= text.count("{% if base_url %}"), path
